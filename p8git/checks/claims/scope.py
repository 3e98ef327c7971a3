"""Claims about the kind of change: "added tests", "docs only", "no code changes"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from p8git.checks.claims import rules
from p8git.checks.claims.diff import Diff, Edit
from p8git.checks.claims.kinds import is_data
from p8git.checks.claims.references import FILE
from p8git.checks.claims.statements import Reading
from p8git.core.findings import Finding
from p8git.core.kinds import is_among_docs, is_doc, is_source, is_test
from p8git.core.regexes import compiled

_TESTS = r"(?:(?:unit|doc)?tests?(?: ?cases?| coverage| suite)?|specs)"
_QUALIFIER = r"(?!(?:to|for|in|of|on|from|with|the|no|that|when|by|as|so)\b)[\w/+-]+,? "
_TESTS_AS_OBJECT = (
    rf":? (?:the )?(?:{_QUALIFIER}){{0,5}}?{_TESTS}"
    r"(?: ?(?:[.,;:!(–—]|$)| (?:for|to|that|which|in|and|of|with|as|so|accordingly|[a-z]+ing)\b)"
    r"|[^，；]{0,12}测试(?:用例|[，。；]|$)"
)
_TESTS_AS_SUBJECT = (
    rf"\W*(?:{_QUALIFIER}){{0,4}}?{_TESTS}:? (?:(?:was|were|has been|have been|is|are) )?(?:also )?"
    rf"(?:added|updated|included|written)\b(?! (?:in url|by)\b)"
    r"|\W*(?:this \w+ )?(?:includes|comes with) "
    rf"(?:{_QUALIFIER}){{0,3}}?{_TESTS}(?:[.,]|$| (?:for|that|covering)\b)"
)
_INLINE_TEST = (
    r"#\[[\w:]*test|cfg\(test\)|\bmod tests?\b|\bdef test|\bfn test|>>> |@Test|\bTEST\w*\(|_TEST\b"
    r"""|^\s*tests? ["{]|\b(?:it|test|describe)\(['"`]|\bassert\w*!|//[/!] ```"""
)

_DOCS = r"(?:docs?|documentation|comments?)"
_THIS = r"(?:this|it)(?: (?:pr|commit|change|patch))?"
_DOCS_ONLY = (
    rf"(?:^\W*|[:;,(–—] ?|\b{_THIS}(?: is|'s) (?:an? )?|^(?:the|all) changes? (?:is|are) )"
    rf"(?:{_DOCS}(?: changes?| updates?)?[- ]only|(?:purely|only|just)(?: an?)? {_DOCS})"
    r"(?: (?:change|update|pr|commit|fix|edit)[sd]?| (?:was|were) changed)?(?: ?[.,;:!()–—]| -|$)"
    rf"|^\W*{_THIS}(?: is|'s) (?:an? )?{_DOCS}[- ]only\b"
    rf"|(?:^\W*|\b{_THIS} )only (?:updat|chang|touch|affect|edit)(?:e?s|ed) (?:the )?{_DOCS}\W*$"
    r"|[仅只](?:修改|更新|改动|涉及|改)?了?文档"
)
_NO_CODE = (
    r"(?:^\W*|[:;,(–—-] ?|\b(?:there (?:are|were|is)|makes?|contains?|with|and) )"
    r"no (?:(?:source|production|actual|functional) )?code(?: (?:is|was|has been))? "
    r"(?:change[sd]?|modifi(?:ed|cations)|touched)"
    r"(?: (?:were made|made|here|in this \w+))?(?: ?[.,;:!()–—]| -|$)(?! ?(?:except|other|apart))"
    rf"|(?:^\W*|\b{_THIS} |\bi )(?:does|did) ?n[o']t (?:change|touch|modify) (?:any )?code\W*$"
    r"|(?:没有|无|未|不涉及)(?:任何)?(?:代码(?:改动|变更|修改)|(?:修改|改动)(?:任何)?代码)"
)

_END = (
    r"(?: (?:here|at all|in this \w+|to (?:the (?:repo\w*|code ?base|project)"
    r"|any files?)))?[.!*]*$"
)
_NOTHING_DONE = (
    r"(?:^\W*|, (?:so|and) )(?:no (?:changes?|edits|modifications) (?:were|was|have been|has been) "
    r"(?:made|applied)|(?:nothing (?:was|has been)|no files? (?:were |was |have been )?|0 files )"
    r" ?(?:changed|modified|edited|touched)|(?:i |we |this \w+ )?ma(?:de|kes) no (?:changes|edits)"
    r"|(?:i|we) (?:did ?n[o']t|have ?n[o']t) (?:(?:chang|modif|edit|touch)\w* any(?:thing| files)"
    rf"|ma[dk]e any (?:changes|edits))){_END}"
    r"|^(?:没有|未)(?:做|作|进行)?(?:任何(?:修改|改动|更改)"
    r"|(?:修改|改动)任何(?:文件|内容))。?$"
)
# After an account of what was done, these speak of the last thing named.
_NOTHING_NEEDED = (
    r"(?:^\W*|, (?:so|and) )no changes?(?: (?:were|was|are|is))? "
    rf"(?:needed|required|necessary){_END}"
)
_WHOLE_TEXT = (
    r"\W*(?:|summary|results?|outcome|conclusion|(?:what |files )?change[sd]|fix|.*report)\W*"
)

_LONG_STRING = r"""(?s:"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
_STRING = _LONG_STRING + r"""|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'"""
_HASH_COMMENT = rf"(?m:^[ \t]*[rR]?{_LONG_STRING})|#.*"  # with docstrings
_SLASH_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_SCRIPTS = "py pyi pyx rb pl pm sh bash zsh fish ps1 tf tcl ex exs jl"
_COMMENTS = dict.fromkeys(_SCRIPTS.split(), _HASH_COMMENT)
_COMMENTS |= dict.fromkeys(("sql", "lua", "hs"), r"--.*")


def scope_claims(readings: Sequence[Reading], diff: Diff) -> Iterator[Finding]:
    own = [reading for reading in readings if not reading.unreal]
    if (claim := _claims_no_change(own)) and diff.edits:
        first, more = diff.edits[0].path, len(diff.edits) - 1
        message = f"the text says that nothing changed, but {first}"
        message += f" and {more} more did" if more else " did"
        yield rules.NO_CHANGE.finding(message, excerpt=claim.sentence.text)
    if (claim := next(filter(_claims_tests, own), None)) and not _tests_changed(diff):
        message = "tests are said to be added or updated, but the diff changes no test"
        yield rules.TESTS.finding(message, excerpt=claim.sentence.text)

    # In a longer list item, "no code change" speaks of that item alone, as it does after a file.
    own = [r for r in own if not (r.sentence.item and len(r.shape.split()) > 6)]
    own = [reading for reading in own if not reading.shape.startswith(FILE)]
    docs_only = _first(own, _DOCS_ONLY, ("only", "purely", "just", "文档"))
    if claim := docs_only or _first(own, _NO_CODE, ("code", "代码")):
        # To many, "code" leaves out the tests.
        paths = [path for path in _changed_code(diff) if docs_only or not is_test(path)]
        if paths:
            others = f" and {len(paths) - 1} more" if paths[1:] else ""
            message = f"the text says that no code changed, but it did in {paths[0]}{others}"
            yield rules.NO_CODE.finding(message, path=paths[0], excerpt=claim.sentence.text)


def is_release(subject: Reading, diff: Diff) -> bool:
    """Whether the diff sets the version in the subject, so that the body tells of earlier work."""
    version = compiled(r"\d+\.\d+[\w.-]*\w|\d+\.\d").search(subject.sentence.text)
    if not version or not compiled(r"\b(?:release|version)\b|^\W*$").search(subject.shape):
        return False
    return any(version[0] in line for edit in diff.edits for line in edit.added)


def _first(readings: Sequence[Reading], pattern: str, signs: Sequence[str]) -> Reading | None:
    likely = (reading for reading in readings if any(sign in reading.shape for sign in signs))
    return next((reading for reading in likely if re.search(pattern, reading.shape)), None)


def _claims_no_change(readings: Sequence[Reading]) -> Reading | None:
    """Under a heading such as "Database", it would be said of that part alone."""
    title = readings[0].shape if readings and readings[0].shape.count(" ") > 1 else ""
    general = [
        reading
        for reading in readings
        if reading.sentence.heading == title
        or compiled(_WHOLE_TEXT).fullmatch(reading.sentence.heading)
    ]
    tells_of_work = any(reading.verbs for reading in readings[1:])
    is_bare = not any(reading.verbs for reading in readings)
    forms = f"{_NOTHING_DONE}|{_NOTHING_NEEDED}" if is_bare else _NOTHING_DONE
    return None if tells_of_work else _first(general, forms, ("no", "n't", "0 ", "任何"))


def _claims_tests(reading: Reading) -> bool:
    shape = reading.shape
    if not any(sign in shape for sign in ("test", "specs", "测试")):
        return False
    if compiled(r"\b(?:ci|workflow|job|pipeline|matrix|none|n/a)\b|: no\b").search(shape):
        return False
    # The test that one tweaks is as often a condition in the code.
    verbs = [verb for verb in reading.verbs if not shape.startswith("tweak", verb.start)]
    ends = [verb.end for verb in verbs if verb.action in ("added", "changed")]
    as_object = any(compiled(_TESTS_AS_OBJECT).match(shape[end:]) for end in ends)
    return as_object or bool(compiled(_TESTS_AS_SUBJECT).match(shape))


def _tests_changed(diff: Diff) -> bool:
    rarer = r"(?:^|/)t/|(?<!\bla)tests?/|\.(?:t|snap|bats|feature)$"
    if any(is_test(file.path) or re.search(rarer, file.path) for file in diff.files):
        return True
    code = [edit for edit in diff.edits if not is_doc(edit.path) and not is_data(edit.path)]
    lines = (line for edit in code for line in (*edit.added, *edit.enclosing))
    return any(compiled(_INLINE_TEST).search(line[:300]) for line in lines)


def _changed_code(diff: Diff) -> list[str]:
    """The files whose code differs. Comments, docstrings, layout and moves do not count."""
    edits = [edit for edit in diff.edits if is_source(edit.path) and not is_among_docs(edit.path)]
    codes = {edit.path: (_bare(edit, edit.old), _bare(edit, edit.new)) for edit in edits}
    before, after = (Counter(sides[side] for sides in codes.values()) for side in (0, 1))
    return [
        path
        for path, (old, new) in codes.items()
        if old != new and not ((not old or old in after) and (not new or new in before))
    ]


def _bare(edit: Edit, text: str) -> str:
    comment = _COMMENTS.get(edit.path.rpartition(".")[2], _SLASH_COMMENT)
    code = re.sub(f"{comment}|({_STRING})", lambda match: match[1] or "", text)
    return "".join(code.split())
