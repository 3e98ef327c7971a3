"""What a sentence says was done to each thing that it names. A mention is not a claim."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from p8git.checks.claims import references
from p8git.checks.claims.prose import Sentence
from p8git.checks.claims.references import FILE, LITERAL, SYMBOL, Reference

# "edited": something was done in it. "fixed": it works better, for a cause that may lie elsewhere.
Action = Literal["added", "removed", "changed", "renamed", "edited", "fixed"]

_ANY = f"[{FILE}{SYMBOL}{LITERAL}]"
_VERBS: dict[Action, str] = {
    "added": r"add(?:s|ed)?|(?:creat|introduc|implement)(?:e|e?s|ed)?|wrote|new"
    r"|新增|添加|增加|新建|创建|实现|补充|补上|编写",
    "removed": r"(?:remov|delet)(?:es?|ed)|drop(?:s|ped)?|删除|移除|删掉|去掉",
    "renamed": r"(?:renam|mov)(?:es?|ed)|重命名|移动",
    "changed": r"(?:updat|chang|revis|rewrit)(?:es?|ed)|(?:modif|simplif)(?:y|ies|ied)"
    r"|rewr(?:ote|itten)"
    r"|(?:edit|refactor|rework|extend|adjust|tweak)(?:s|ed)?|修改|更新|重构|调整|重写|改写",
    "fixed": r"(?:fix|patch|correct)(?:e?s|ed)?|(?:improv|optimi[sz]|enhanc|replac)(?:es?|ed)"
    r"|(?:bump|document|harden|extract)(?:s|ed)?|clean(?:s|ed)? up|修复|优化|修正",
}
_VERB = re.compile(
    rf"(?<![a-z-])(?:{'|'.join(f'(?P<{name}>{verbs})' for name, verbs in _VERBS.items())})"
    r"(?![a-z-])了?"
)
# What may come before a verb that speaks for this change.
_OPENING = re.compile(
    rf"[^\w{FILE}-{LITERAL}]*(?:(?:[^:：|(]|\([^()]*\)){{1,40}}(?:: |：| \| )|"
    rf"{_ANY}(?: \([^()]*\))? [-–—] )?"
    r"(?:(?:also|additionally|finally|then|so|instead|to fix (?:this|it)),? "
    r"|(?:另外|此外|最后|然后)，?)?"
    r"(?:(?:this|the) (?:pr|mr|cl|commit|change|patch|pull request|fix) |let's |files? "
    r"|(?P<person>(?:i|we)(?:'ve| have)? )|本次|本 ?pr ?|我们?)?"
    r"(?:also |now |went ahead and |已经?|同时|并且?|还|也)?(?:(?:为|给|针对)[^，；了]{1,20})?"
)
_FIRST_PERSON = re.compile(r"(?:^to [^,]+,|, (?:so|and)|;) (?:i|we)(?:'ve| have)? (?:also )?$")
_SUBORDINATE = re.compile(
    r"(?<!-)\b(?:that|which|who|whose|where|when(?:ever)?|while|if|unless|so|because|since|after|before"
    r"|until|can|could|should|would|must|may|not|by|like|as|than|instead|without)\b(?!-)|\bto [a-z]"
)
_NOUN = (
    r"(?:file|module|script|function|method|class|helper|struct|type|interface|component|field"
    r"|constant|variable|macro|trait|enum|property|parameter|argument|workflow|test|hook)(?:e?s)?"
)
_ADJECTIVE = (
    r"(?:the|an?|both|new|old|unused|dead|obsolete|legacy|deprecated|redundant|duplicate|stale"
    r"|existing|missing|small|private|public|internal|shared|dedicated|utility|unit|regression"
    r"|called|named|two|three)"
)
_OTHERS = (
    rf"(?:{_ANY}(?: {_NOUN})?(?: ?\([^()]*\))?(?:, and |, | and | & | ?[、和与及] ?)(?:the )?)*"
)
_DIRECT = re.compile(
    rf"[:：]? ?(?:(?:{_ADJECTIVE}|{_NOUN}):? |文件 ?|函数 ?|方法 ?|类 ?)*{_OTHERS}"
)
_DESCRIBED = re.compile(
    r" (?:an?|the|new) (?:(?!(?:to|for|in|of|on|from|with|and|that)\b)[\w-]+ ){1,3}"
    r"(?:file|module|script|function|method|class|helper) "
)
_PLACE = re.compile(rf"(.{{0,90}}?) (?:in|to|into|from) (?:the |both )?(?:file )?{_OTHERS}")
# What may follow a name that is the object itself, unlike that in "add `x.json` support".
_PHRASE_END = re.compile(
    rf"(?:(?:,|,? and) {_ANY})*+"
    rf"(?: {_NOUN})?(?: ?(?:[.,;:!(|–—&→]|- |->|$)| ?(?!{_ANY})[^\x00-\x7f]"
    r"| (?:and|to|in|into|for|with|from|that|which|so|as|since|because|by|entirely|completely"
    r"|accordingly|too|(?!warning|handling|string|setting)[a-z]{3,}ing \w+)\b)"
)
_PASSIVE = re.compile(
    rf"(?: {_NOUN})?(?:(?:,| and) {_ANY})*(?: (?:was|were|has been|have been) (?:also )?| ?已被?)"
)
_LISTED = re.compile(r"(?: ?\([^()]*\))?(?:$| ?[:：|–—] ?| - )")
_LIST_HEADING = re.compile(
    r"[\W\d]*(?:(?:files?|key|code|what|main) )?"
    r"(?:changes?|changed|modified|updated|touched|added|created|new|removed|deleted)"
    r"(?: (?:files?|made))?\W*|.{0,4}(?:修改|变更|改动|新增|删除).{0,5}"
)

_UNREAL = re.compile(
    r"\b(?:follow[- ]?ups?(?! to)|future|later(?=[.:,;)]|$)|todo|next (?:steps?|pr|commit|patch)"
    r"|(?:separate|another|subsequent|upcoming|previous|earlier|later) (?:pr|commit|patch|change)"
    r"|(?<=\()(?:pending|planned|deferred)(?=\))"
    r"|happy to|if you(?:'d)? (?:want|like|prefer)|let me know"
    r"|out of scope|eventually|separately|(?:if|where) (?:relevant|applicable|appropriate)"
    r"|(?:we|i)(?:'ll| will| could| might| may| should| plan| considered| tried| intend)"
    r"|considered|still needs?|not yet|will be (?:added|updated|removed|changed|done))\b"
    r"|后续|以后|将来|未来|计划|下一步|暂未"
)
_MENTION_BEFORE = re.compile(
    r"\b(?:as (?:in|with|for|does|(?:\w+ ){1,3}(?:in|by))|(?:un)?like|similar(?:ly)? to"
    r"|same \w* ?as|mirror(?:s|ing)?|(?:matching|to match)|follow(?:s|ing) the"
    r"|(?:consistent|line|compared?) with"
    r"|(?:based|modell?ed) on|(?:inspired by|(?:copied|borrowed|taken) from)|see|cf|such as|e\.g"
    r"|for (?:example|instance)|ran|^run|(?:tested|verified|checked) (?:with|by|using|against)"
    r"|(?:no|without) (?:\w+ )?(?:chang|edit|modif|touch|updat|need)\w*|nothing in|left|kept"
    r"|(?:not|never|\w+n't)(?: \w+){0,2} "
    r"(?:chang|touch|modif|updat|edit|add|remov|delet|alter)\w*)\b"
    r"[^;]{0,80}$|(?:参考|参见|类似|没有?|未|不|无需)[^，；]{0,30}$"
)
_CHECKING = re.compile(
    r"\W*(?:verifi|validat(?:ion|ed)\b|test(?:ing|ed| plan| results)|checks|evidence|验证)"
)
_MENTION_AFTER = re.compile(
    r" already |[^;]{0,60}?(?:\b(?:unchanged|untouched|unaffected|unmodified|as[- ]is|no changes?"
    r"|(?:not|\w+n't)(?: been)? (?:changed|touched|modified|affected|updated)|stays? the same"
    r"|pass(?:es|ed)?\W*$)|不变|未修改|未改动|没有改)"
)


class Statement(NamedTuple):
    """One reference, and what its sentence does with it."""

    reference: Reference
    sentence: Sentence
    action: Action | None = None
    mention: bool = False  # the sentence sets it apart from this change
    before: str = ""  # the sentence's shape up to the reference
    after: str = ""


class Verb(NamedTuple):
    action: Action
    start: int
    end: int


class Reading(NamedTuple):
    """A sentence taken apart."""

    sentence: Sentence
    shape: str
    verbs: list[Verb]  # those that say what this change does
    statements: list[Statement]
    unreal: bool  # it is quoted, or is about other or future work


def read(sentence: Sentence) -> Reading:
    shape, found = references.read(sentence.text)
    unreal = sentence.aside or shape.endswith("?") or bool(_UNREAL.search(shape))
    verbs = [] if unreal else list(_own_verbs(shape))
    statements = []
    for reference, place in zip(found, re.finditer(_ANY, shape), strict=True):
        before, after = shape[: place.start()], shape[place.end() :]
        statement = Statement(reference, sentence, None, unreal, before, after)
        if not unreal:
            action = _action(statement, verbs)
            checking = _CHECKING.match(sentence.heading)
            mention = not action and (bool(checking) or _is_mention(before, after))
            statement = statement._replace(action=action, mention=mention)
        statements.append(statement)
    return Reading(sentence, shape, verbs, statements, unreal)


def subject(readings: Sequence[Reading]) -> Reading:
    """The first sentence, passing over a bare heading such as "Summary"."""
    return next((reading for reading in readings[:4] if " " in reading.shape), readings[0])


def _is_mention(before: str, after: str) -> bool:
    return bool(_MENTION_BEFORE.search(before[-120:]) or _MENTION_AFTER.match(after))


def _verb(match: re.Match[str]) -> Verb:
    action = next(name for name in _VERBS if match[name])
    return Verb(action, match.start(), match.end())


def _own_verbs(shape: str) -> Iterator[Verb]:
    """The verb that opens the sentence, and those joined on to it."""
    last = None
    for match in _VERB.finditer(shape):
        if opening := _OPENING.fullmatch(shape, 0, match.start()):
            # "We update the cache" tells how the program works; "we updated" tells what was done.
            speaks = not opening["person"] or match[0].endswith(("ed", "wrote"))
        else:
            gap = shape[last.end() : match.start()] if last else ""
            joined = re.search(r"(?:[,;]| and| then| also) $|[，；并]$", gap)
            same_tense = last and last[0].endswith("ed") and match[0].endswith("ed")
            speaks = bool(joined and (same_tense or not _SUBORDINATE.search(gap))) or bool(
                match[0].endswith("ed") and _FIRST_PERSON.search(shape, 0, match.start())
            )
        if speaks:
            last = match
            yield _verb(match)


def _action(statement: Statement, verbs: list[Verb]) -> Action | None:
    before, after = statement.before, statement.after
    verb = next((verb for verb in reversed(verbs) if verb.end <= len(before)), None)
    if verb is None:
        return _as_subject(statement, verbs)
    gap = before[verb.end :]
    if not _PHRASE_END.match(after):
        return None
    if _DIRECT.fullmatch(gap) or (_DESCRIBED.fullmatch(gap) and verb.action != "fixed"):
        return verb.action
    place = _PLACE.fullmatch(gap)
    if place is None or statement.reference.kind != "file" or _is_mention(gap, ""):
        return None
    if gap.rstrip().endswith(" from") and verb.action not in ("removed", "renamed"):
        return None
    if verb.action == "renamed" and re.search(rf"{FILE} to $", gap):
        return "renamed"
    # In "the helper defined in x.py", the file only says which helper.
    described = _SUBORDINATE.search(place[1]) or re.search(
        r"(?:ed|(?:liv|occurr|happen|appear|fail)ing|links?|references?|already|only)$|[;(–—]"
        r"|\b(?:tests?|coverage|docs|documentation)\b.* (?:for|of|covering)\b",
        place[1],
    )
    return None if described else "edited"


def _as_subject(statement: Statement, verbs: list[Verb]) -> Action | None:
    """The action where the name comes first: "x was removed", "x: add y", or in a list of files."""
    before, after, sentence = statement.before, statement.after, statement.sentence
    is_file = statement.reference.kind == "file"
    if is_file and re.fullmatch(r"(?:in|在) ?", before):
        opens = re.match(r",? (?:(?:i|we) )?(?=\w+ed\b)| ?[中里]", after)
        return "edited" if opens and _VERB.match(after, opens.end()) else None
    if not re.fullmatch(rf"\W*?(?:the )?(?:{_NOUN} )?{_OTHERS}", before):
        return None
    if (passive := _PASSIVE.match(after)) and (verb := _VERB.match(after, passive.end())):
        history = re.match(
            r" (?:in|by|at|back|when|before|earlier|previously|recently)\b", after[verb.end() :]
        )
        return None if history else _verb(verb).action
    if not is_file or not _LISTED.match(after) or _MENTION_AFTER.match(after):
        return None
    state = re.match(
        r"[ (:|–—-]+(?:(new|added|created)|removed|deleted)(?: file)? ?(?:[).|]|$)", after
    )
    if state:
        return "added" if state[1] else "removed"
    if sentence.item and sentence.heading == "summary" and after.startswith(": "):
        return "edited"
    if sentence.item and _LIST_HEADING.fullmatch(sentence.heading):
        named = _VERB.search(sentence.heading)
        whole = named and re.search("file|文件", sentence.heading)
        return _verb(named).action if named and whole else "edited"
    return "edited" if verbs else None
