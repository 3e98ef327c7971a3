"""New lines that are left over from merging, debugging, abridging or one person's machine."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice

from p8git.checks.leftovers import documents, places, shapes
from p8git.checks.leftovers.rules import DEBRIS
from p8git.checks.leftovers.work import Work, is_product, is_sample
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.prose.lines import CODE, voiced
from p8git.core.regexes import compiled

_MOST_IN_A_FILE = 3  # of each kind
_HABIT = 5  # prints
_SWITCH = r"(?i)debug|verbose|trace|dbg|log_?level|\bdev\b|diag"
_LOGGED = r"\b(?i:log|logger|logging)\.(?i:debug|info|warn|warning|error)\("
_PLAIN_PRINT = r"\s*(?:console\.log|print|System\.(?:out|err)\.println|fmt\.Println)\("
_COMPLAINT = r"""(?i)["'`]\W*(?:error|fatal|warning|usage)\b"""  # meant for the user
_TALKS = r"(?i)\b(?:cli|cmd|commands?|scripts?)[/.]|__main__|\bmain\(|argparse|\bstdout\b"
_PERSONAL = r"(?i)/(?:\.local|projects?|repos?\w*|code|src|dev|git\w*|work\w*|do[cw]\w+|desktop)/"
# A line of a log or of a stack trace.
_PRINTED = r"""\d\d:\d\d:\d\d|\.\w+(?::\d|", line \d)"""
_OPENS = r"""(?i)open|read|load|require|import|from |spawn|exec|chdir|sys\.path|= ?[\w(]*["']?$"""
_ANYONE = (
    r"(?i).*(?:user|name|you|example|test|runner|admin|\.\.|xx).*|me|my\w*|dev\w*|foo|bar|alice|bob"
    r"|carol|j(?:ohn|ane)?[._]?(?:doe|smith)|john|jane|joe|shared|public|default|some\w*|other|app"
    r"|node|ubuntu|vscode|linuxbrew|vagrant|circleci|travis|jenkins|git\w*|docker|agent|build\w*"
)


class _Hit:
    """A line that fits a signal's pattern."""

    def __init__(self, work: Work, path: str, number: int, match: re.Match[str]) -> None:
        self.work, self.path, self.number, self.match = work, path, number, match
        self.text = work.all_texts[path]

    @cached_property
    def nodes(self) -> places.Nodes:
        start = places.start_of(self.text, self.number)
        return places.around(self.path, self.text, start) if kinds.is_source(self.path) else []

    @property
    def is_code(self) -> bool:
        quoted = places.is_string(self.nodes) or places.is_comment(self.nodes)
        return kinds.is_source(self.path) and not quoted


def find(work: Work) -> Iterator[Finding]:
    for path, text in work.all_texts.items():
        # A merge can break what a program wrote; nothing else is left in it by hand.
        signals = _SIGNALS if path in work.texts else _SIGNALS[:1]
        if path not in work.texts and "<<<<<<< " not in text:
            continue
        gained = "\n".join(work.gained(path)).encode(errors="replace")
        suspects = [line.decode() for line in shapes.lines_with_a_sign(gained)]
        for what, pattern, holds in signals:
            fits = partial(shapes.match, pattern)
            lines = work.new(path, fits).items() if any(map(fits, suspects)) else ()
            hits = (_Hit(work, path, n, match) for n, line in lines if (match := fits(line)))
            for hit in islice(filter(holds, hits), _MOST_IN_A_FILE):
                yield DEBRIS.finding(what, path=path, line=hit.number, excerpt=hit.match.string)
        if work.change.stage != "commit" and path in work.texts:  # any print would wake it
            yield from _beside_a_log(work, path)


def _is_conflict(hit: _Hit) -> bool:
    if hit.match[0][0] == ">" and "<<<<<<< " in hit.text:
        return False  # its opening is reported
    if hit.path.endswith(".md"):
        return list(voiced(hit.text))[hit.number - 1][1] != CODE
    is_input = kinds.is_test(hit.path) and not hit.nodes
    if kinds.is_prose(hit.path) and not is_input:
        return "conflict" not in hit.text.lower()  # else it may be showing one
    return not is_input and not places.is_string(hit.nodes)


def _is_shipped(hit: _Hit) -> bool:
    """Whether it is code that runs, in a file that is no sample and no debugger."""
    return hit.is_code and not is_sample(hit.path) and "debug" not in hit.path.lower()


def _is_unswitched(hit: _Hit) -> bool:
    """Whether a print runs for everyone: no condition or function around it is about debugging."""
    if not _is_shipped(hit):
        return False
    line = hit.match.string
    openers = [node.text().partition("\n")[0] for node in hit.nodes[:-1]]
    above = hit.text.split("\n")[max(hit.number - 3, 0) : hit.number - 1]
    guards = [text for text in above if re.search(r"\bif|unless", text)]
    heads = [
        text
        for text in openers
        if text.strip() not in line and not compiled(shapes.PRINT).match(text)
    ]
    after = re.split(r"""["'`]""", line)[-1]
    return not compiled(_SWITCH).search(" ".join([*heads, *guards, after]))


def _is_out_of_habit(hit: _Hit) -> bool:
    """Whether a labelled print is not simply how its file has always logged."""
    comparison = hit.work.lines.of(hit.path)
    old = comparison.before if comparison else ()
    earlier = sum(bool(shapes.match(shapes.LABELLED, line)) for line in old)
    is_in_ci = hit.path.startswith((".github/", ".ci/"))  # whose log is read only to debug
    return earlier < _HABIT and not is_in_ci and _is_unswitched(hit)


def _is_tracing(hit: _Hit) -> bool:
    """Whether a print opens with the name of its own function, as several others there do."""
    name, tag = hit.match["name"], hit.match[0].strip()
    if hit.text.count(tag) < 3 or kinds.is_test(hit.path):
        return False
    function = places.function(hit.nodes)
    named = function and function.field("name")
    return bool(named and named.text() == name) and _is_unswitched(hit)


def _is_forced(hit: _Hit) -> bool:
    return _is_shipped(hit) and not kinds.is_test(hit.path) and kinds.language(hit.path) != "shell"


def _beside_a_log(work: Work, path: str) -> Iterator[Finding]:
    """Plain prints in a file that had none, and that says everything else through a logger."""
    comparison = work.lines.of(path)
    if not comparison or not is_product(path) or len(re.findall(_LOGGED, comparison.old)) < 3:
        return
    fits = partial(shapes.match, _PLAIN_PRINT)
    if any(map(fits, comparison.before)) or re.search(_TALKS, f"{path} {comparison.new}"):
        return
    lines = work.new(path, fits).items()
    hits = (_Hit(work, path, n, match) for n, line in lines if (match := fits(line)))
    chatter = (hit for hit in hits if not re.search(_COMPLAINT, hit.match.string))
    for hit in islice(filter(_is_unswitched, chatter), 1):
        what = "a print in a file that otherwise logs"
        yield DEBRIS.finding(what, path=path, line=hit.number, excerpt=hit.match.string)


def _is_elision(hit: _Hit) -> bool:
    is_page = kinds.is_doc(hit.path) or documents.is_instructions(hit.path)
    is_shown = is_page or is_sample(hit.path) or places.is_string(hit.nodes)
    # With no dots and no lines lost, it only remarks on the code below it.
    comparison = hit.work.lines.of(hit.path)
    is_whole = comparison and 0 < len(comparison.old) <= len(comparison.new)
    return not is_shown and not (is_whole and not re.search(r"\.{3}|…", hit.match.string))


def _is_someones_home(hit: _Hit) -> bool:
    name = hit.match["name"]
    comparison = hit.work.lines.of(hit.path)
    if compiled(_ANYONE).fullmatch(name) or (comparison and hit.match["home"] in comparison.old):
        return False
    is_example = "e.g." in hit.match[0] or places.is_comment(hit.nodes)
    if is_example or places.is_test_code(hit.nodes):
        return False
    if kinds.is_prose(hit.path) and not _is_to_be_followed(hit):
        return False
    if kinds.is_doc(hit.path) or kinds.is_test(hit.path) or hit.match["top"] == "home":
        # These are full of made-up people, containers' users and web routes.
        is_followed = re.match(r"[\s$`]*cd ", hit.match.string) and hit.match["top"] != "home"
        rest = hit.match.string[hit.match.end() :]
        is_personal = (
            hit.is_code and not kinds.is_test(hit.path) and compiled(_PERSONAL).match(rest)
        )
        is_a_sample = kinds.is_test(hit.path) and (rest.count("/") < 3 or not _is_opened(hit))
        return bool(is_followed or is_personal) or (
            not is_a_sample and _is_an_author(name, hit.work)
        )
    return True


def _is_to_be_followed(hit: _Hit) -> bool:
    """Whether a page's line is for its reader to act on, and no account of one machine."""
    if re.search(_PRINTED, hit.match.string) or documents.is_dated(hit.path):
        return False
    is_guide = documents.is_followed(hit.path) or "readme" in hit.path.lower()
    return is_guide or list(voiced(hit.text))[hit.number - 1][1] == CODE


def _is_opened(hit: _Hit) -> bool:
    """Whether a test goes to the path, which would fail elsewhere, or only handles it as text."""
    return bool(re.search(_OPENS, hit.match.string[: hit.match.start("home")]))


def _is_an_author(name: str, work: Work) -> bool:
    repo = work.change.repo
    authors = [step.author for step in work.change.steps() if step.author]
    known = authors or [repo.config("user.name") or "", repo.config("user.email") or ""]
    letters = re.sub(r"[\W_]", "", " ".join(author.partition("@")[0] for author in known).lower())
    return len(name) > 2 and re.sub(r"[\W_]", "", name.lower()) in letters


_SIGNALS: tuple[tuple[str, str, Callable[[_Hit], bool]], ...] = (
    ("a conflict marker", shapes.CONFLICT, _is_conflict),
    ("a breakpoint, or a dump for debugging", shapes.BREAKPOINT, _is_shipped),
    ("a print for debugging", shapes.LABELLED, _is_out_of_habit),
    ("a print of a variable under its own name", shapes.DUMP, _is_unswitched),
    ("a switch for debugging that is on", shapes.LEFT_ON, _is_shipped),
    ("a condition that is forced", shapes.FORCED, _is_forced),
    ("a print that traces its function", shapes.TRACE, _is_tracing),
    ("a comment in place of code that was left out", shapes.ELISION, _is_elision),
    ("a path in one person's home folder", shapes.HOME, _is_someones_home),
)
