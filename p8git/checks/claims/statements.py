"""What a sentence says was done to each thing that it names. A mention is not a claim.

A name is claimed in one of five roles: as a verb's object, its place, a leading place, a passive's
subject, or an entry in a list of files.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from p8git.checks.claims import references
from p8git.checks.claims.references import ANY, FILE, Reference
from p8git.checks.claims.verbs import SUBORDINATE, VERB, Action, Verb, action_of, own_verbs
from p8git.core.prose.moods import PLANNED
from p8git.core.prose.sentences import Sentence
from p8git.core.regexes import compiled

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
    rf"(?:{ANY}(?: {_NOUN})?(?: ?\([^()]*\))?(?:, and |, | and | & | ?[、和与及] ?)(?:the )?)*"
)
_DIRECT = compiled(rf"[:：]? ?(?:(?:{_ADJECTIVE}|{_NOUN}):? |文件 ?|函数 ?|方法 ?|类 ?)*{_OTHERS}")
_DESCRIBED = compiled(
    r" (?:an?|the|new) (?:(?!(?:to|for|in|of|on|from|with|and|that)\b)[\w-]+ ){1,3}"
    r"(?:file|module|script|function|method|class|helper) "
)
_PLACE = compiled(rf"(.{{0,90}}?) (?:in|to|into|from) (?:the |both )?(?:file )?{_OTHERS}")
# What may follow a name that is the object itself, unlike that in "add `x.json` support".
_PHRASE_END = compiled(
    rf"(?:(?:,|,? and) {ANY})*+"
    rf"(?: {_NOUN})?(?: ?(?:[.,;:!(|–—&→]|- |->|$)| ?(?!{ANY})[^\x00-\x7f]"
    r"| (?:and|to|in|into|for|with|from|that|which|so|as|since|because|by|entirely|completely"
    r"|accordingly|too|(?!warning|handling|string|setting)[a-z]{3,}ing \w+)\b)"
)
_PASSIVE = compiled(
    rf"(?: {_NOUN})?(?:(?:,| and) {ANY})*(?: (?:was|were|has been|have been) (?:also )?| ?已被?)"
)
_LISTED = compiled(r"(?: ?\([^()]*\))?(?:$| ?[:：|–—] ?| - )")
_STATE = compiled(r"[ (:|–—-]+(?:(new|added|created)|removed|deleted)(?: file)? ?(?:[).|]|$)")
_LIST_HEADING = compiled(
    r"[\W\d]*(?:(?:files?|key|code|what|main) )?"
    r"(?:changes?|changed|modified|updated|touched|added|created|new|removed|deleted)"
    r"(?: (?:files?|made))?\W*|.{0,4}(?:修改|变更|改动|新增|删除).{0,5}"
)
# Each way to set a name apart from the change, by the words that come before it.
_SET_APART = {
    "comparison": r"as (?:in|with|for|does|(?:\w+ ){1,3}(?:in|by))|(?:un)?like|similar(?:ly)? to"
    r"|same \w* ?as|mirror(?:s|ing)?|matching|to match|follow(?:s|ing) the"
    r"|(?:consistent|line|compared?) with",
    "origin": r"(?:based|modell?ed) on|inspired by|(?:copied|borrowed|taken) from",
    "pointer": r"see|cf|such as|e\.g|for (?:example|instance)",
    "command": r"ran|^run|(?:tested|verified|checked) (?:with|by|using|against)",
    "denial": r"(?:no|without) (?:\w+ )?(?:chang|edit|modif|touch|updat|need)\w*"
    r"|nothing in|left|kept|(?:not|never|\w+n't)(?: \w+){0,2} "
    r"(?:chang|touch|modif|updat|edit|add|remov|delet|alter)\w*",
}
_MENTION_BEFORE = compiled(
    rf"\b(?:{'|'.join(_SET_APART.values())})\b[^;]{{0,80}}$"
    r"|(?:参考|参见|类似|没有?|未|不|无需)[^，；]{0,30}$"
)
_CHECKING = compiled(
    r"\W*(?:verifi|validat(?:ion|ed)\b|test(?:ing|ed| plan| results)|checks|evidence|验证)"
)
_MENTION_AFTER = compiled(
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


class Reading(NamedTuple):
    """A sentence taken apart."""

    sentence: Sentence
    shape: str
    verbs: list[Verb]  # those that say what this change does
    statements: list[Statement]
    unreal: bool  # it is quoted, or is about other or future work


def read(sentence: Sentence) -> Reading:
    shape, found = references.read(sentence.text)
    unreal = sentence.aside or shape.endswith("?") or bool(compiled(PLANNED).search(shape))
    verbs = [] if unreal else list(own_verbs(shape))
    statements = []
    for reference, place in zip(found, compiled(ANY).finditer(shape), strict=True):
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


def _action(statement: Statement, verbs: list[Verb]) -> Action | None:
    before = statement.before
    if verb := next((verb for verb in reversed(verbs) if verb.end <= len(before)), None):
        if not _PHRASE_END.match(statement.after):
            return None
        return _as_object(verb, before[verb.end :]) or _as_place(statement, verb)
    if statement.reference.kind == "file" and re.fullmatch(r"(?:in|在) ?", before):
        return _as_leading_place(statement.after)
    if not compiled(rf"\W*?(?:the )?(?:{_NOUN} )?{_OTHERS}").fullmatch(before):
        return None
    passive = _PASSIVE.match(statement.after)
    done = passive and VERB.match(statement.after, passive.end())
    return _as_passive_subject(done) if done else _as_entry(statement, verbs)


def _as_object(verb: Verb, gap: str) -> Action | None:
    """As in "add the helper `x`"."""
    is_object = _DIRECT.fullmatch(gap) or (_DESCRIBED.fullmatch(gap) and verb.action != "fixed")
    return verb.action if is_object else None


def _as_place(statement: Statement, verb: Verb) -> Action | None:
    """As in "add a cache to x.py"."""
    gap = statement.before[verb.end :]
    place = _PLACE.fullmatch(gap)
    if place is None or statement.reference.kind != "file" or _is_mention(gap, ""):
        return None
    if gap.rstrip().endswith(" from") and verb.action not in ("removed", "renamed"):
        return None
    if verb.action == "renamed" and compiled(rf"{FILE} to $").search(gap):
        return "renamed"
    # In "the helper defined in x.py", the file only says which helper.
    described = SUBORDINATE.search(place[1]) or compiled(
        r"(?:ed|(?:liv|occurr|happen|appear|fail)ing|links?|references?|already|only)$|[;(–—]"
        r"|\b(?:tests?|coverage|docs|documentation)\b.* (?:for|of|covering)\b"
    ).search(place[1])
    return None if described else "edited"


def _as_leading_place(after: str) -> Action | None:
    """As in "in x.py, added a cache"."""
    opens = compiled(r",? (?:(?:i|we) )?(?=\w+ed\b)| ?[中里]").match(after)
    return "edited" if opens and VERB.match(after, opens.end()) else None


def _as_passive_subject(verb: re.Match[str]) -> Action | None:
    """As in "`x` was removed", unless it goes on to say when or by whom."""
    history = r" (?:in|by|at|back|when|before|earlier|previously|recently)\b"
    return None if re.match(history, verb.string[verb.end() :]) else action_of(verb)


def _as_entry(statement: Statement, verbs: list[Verb]) -> Action | None:
    """As in "x.py (new)", "x.py: add a cache", or under "Files changed"."""
    after, sentence = statement.after, statement.sentence
    is_entry = statement.reference.kind == "file" and _LISTED.match(after)
    if not is_entry or _MENTION_AFTER.match(after):
        return None
    if state := _STATE.match(after):
        return "added" if state[1] else "removed"
    if sentence.item and sentence.heading == "summary" and after.startswith(": "):
        return "edited"
    if sentence.item and _LIST_HEADING.fullmatch(sentence.heading):
        named = VERB.search(sentence.heading)
        whole = named and re.search("file|文件", sentence.heading)
        return action_of(named) if named and whole else "edited"
    return "edited" if verbs else None
