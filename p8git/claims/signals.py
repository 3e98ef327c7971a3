"""Measures of how well a description and a diff agree, in both directions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log1p, sqrt
from typing import NamedTuple

from p8git.claims.diff import Diff, names_in, stems_in
from p8git.claims.kinds import is_code, is_prose
from p8git.claims.references import Reference
from p8git.claims.statements import Reading

_NEARBY, _SAME_FILE = 0.5, 0.2  # how much of a hit it is to be near an edit, or just in its file
_LARGEST_VOCABULARY = 600  # stems; beyond this, a diff holds every ordinary word anyway
_MOST_FILES = 30
_MOST_MISSES = 12  # beyond this, the text is listing things, as a benchmark or a changelog does
_COMMON_WORDS = """
    add after all already also and any are avoid because before behavior both build but call can
    case cause change check chore close code command commit config configure context correct create
    current default directory document does each else enable error every existing explicit fail
    false feat file fix follow for from function generate get git handle has have help how http
    implement import improve include install instead into issue its like list long make match minor
    more move name need new non not now one only open other our out output pass path previous read
    reference remove replace report request require result return run same self server set should
    since single some source specific still str support test than that the their them then there
    these they this time tool true two type update use used user using valid value version via was
    were when where which while will with without work would write you
"""
_KINDS = {
    "tests": r"\btest|\bflak[ey]|\bspecs?\b",
    "documents": r"\bdocs?\b|\bdocument|readme|changelog|\.md\b|\bguide|\bexample",
    "settings": r"\b(?:ci|gha|deps|bump|chore|build|workflows?|dependenc\w+|release|cmake)\b",
}
_COMMON = frozenset(stems_in(_COMMON_WORDS))


class Named(NamedTuple):
    """A reference, over all its uses."""

    reference: Reference
    closeness: float  # 1 if the diff touches it, down to 0 if it is in no changed file
    in_subject: bool
    sentence: str | None  # the first that does more than mention it
    claimed: bool = False


def named_things(readings: Sequence[Reading], diff: Diff) -> list[Named]:
    found: dict[str, Named] = {}
    for reading in readings:
        for statement in reading.statements:
            reference = statement.reference
            if reference.text not in found:
                in_subject = reading is _subject(readings)
                named = Named(reference, _closeness(reference, diff), in_subject, None)
                found[reference.text] = named
            if not statement.mention and found[reference.text].sentence is None:
                named = found[reference.text]._replace(sentence=reading.sentence.text)
                found[reference.text] = named
            if statement.action:
                found[reference.text] = found[reference.text]._replace(claimed=True)
    return list(found.values())


def signals(readings: Sequence[Reading], things: Sequence[Named], diff: Diff) -> dict[str, float]:
    """Counts are on a log scale, since the tenth miss says less than the first."""
    return _of_references(things, diff) | _of_words(readings, diff) | _of_kind(readings, diff)


def _of_kind(readings: Sequence[Reading], diff: Diff) -> dict[str, float]:
    """Whether the subject and the diff agree on being about tests, documents or settings."""
    subject = _subject(readings).sentence.text.lower()
    said = {kind for kind, words in _KINDS.items() if re.search(words, subject)}
    kinds = {_kind(file.path, diff) for file in diff.files}
    return {
        "kind agrees": bool(said) and kinds <= said,
        "kind disagrees": bool(said) and said.isdisjoint(kinds),
        "only documents changed": all(is_prose(file.path) for file in diff.files),
    }


def _kind(path: str, diff: Diff) -> str:
    if diff.is_test(path):
        return "tests"
    return "documents" if is_prose(path) else "code" if is_code(path) else "settings"


def _of_references(things: Sequence[Named], diff: Diff) -> dict[str, float]:
    def misses(group: Iterable[Named]) -> float:
        return log1p(min(sum(1 - named.closeness for named in group), _MOST_MISSES))

    own = [named for named in things if named.sentence]
    files = [named for named in things if named.reference.kind == "file"]
    names = {name for named in things for name in _telling(named.reference)}
    return {
        "share of references hit": sum(named.closeness for named in own) / (len(own) + 0.5),
        "no reference hit": all(named.closeness < 1 for named in things),
        "specific references missed": misses(n for n in own if _is_specific(n.reference)),
        "vague references missed": misses(n for n in own if not _is_specific(n.reference)),
        "subject's references missed": misses(n for n in own if n.in_subject),
        "claims missed": log1p(sum(n.claimed and n.closeness < _NEARBY for n in things)),
        "mentions missed": misses(named for named in things if not named.sentence),
        "files hit": log1p(sum(named.closeness for named in files)),
        "names that come or go": log1p(sum((n in diff.before) != (n in diff.after) for n in names)),
    }


def _of_words(readings: Sequence[Reading], diff: Diff) -> dict[str, float]:
    def misses(stems: Iterable[str]) -> float:
        return log1p(sum(1 - _stem_closeness(stem, diff) for stem in stems))

    first = _subject(readings).sentence
    words = {r.sentence: stems_in(re.sub(r"://\S+", "", r.sentence.text)) for r in readings}
    said = {word for stems in words.values() for word in stems}
    body = {word for s, stems in words.items() if s != first and not s.aside for word in stems}
    pairs = {pair for stems in words.values() for pair in pairwise(stems)} & diff.pairs
    scope = re.match(r"(?:\w+\(([^)]+)\)!?|([\w/.,{}+-]+)): ", first.text)
    area = set(stems_in(scope[1] or scope[2])[-1:]) if scope else set()

    frequent = Counter(word for word in diff.words if word not in _COMMON).most_common(15)
    emphasis = {word: sqrt(count) for word, count in frequent}
    names = [set(stems_in(file.path.rpartition("/")[2].rsplit(".", 1)[0])) for file in diff.files]
    # A word on both sides of an edit only happens to be on its line.
    turned = diff.added.stems ^ diff.removed.stems
    return {
        "number of files": log1p(min(len(diff.files), _MOST_FILES)),
        "share of words that come or go said": len(turned & said) / (len(turned) + 3),
        "size of the diff": log1p(min(len(set(diff.words)) + 10, _LARGEST_VOCABULARY)),
        "word pairs shared": log1p(sum(not _COMMON.issuperset(pair) for pair in pairs)),
        "subject's words missed": misses(set(words[first])),
        "topic words missed": misses(body.intersection(words[first]) - _COMMON),
        "scope missed": len(area - _COMMON - diff.paths.stems),
        "share of the diff's words said": (
            sum(emphasis[word] for word in said & emphasis.keys()) / (1 + sum(emphasis.values()))
        ),
        "share of file names said": (
            sum(len(name & said) / len(name) for name in names if name) / max(len(names), 1)
        ),
    }


def _subject(readings: Sequence[Reading]) -> Reading:
    """The first sentence, passing over a bare heading such as "Summary"."""
    return next((reading for reading in readings[:4] if " " in reading.shape), readings[0])


def _telling(reference: Reference) -> list[str]:
    """The names in a reference that could not be ordinary words or numbers."""
    ordinary = r".{1,2}|\d+|[A-Za-z][a-z]+|[A-Z]+"
    return [name for name in names_in(reference.text) if not re.fullmatch(ordinary, name)]


def _is_specific(reference: Reference) -> bool:
    """Whether a reference is more than a word, a command or a product's name."""
    if reference.kind == "file":
        return True
    is_product = not reference.marked and re.fullmatch(r"[A-Za-z][a-z]*[A-Z]{2,}", reference.text)
    return bool(_telling(reference)) and " " not in reference.text and not is_product


def _closeness(reference: Reference, diff: Diff) -> float:
    text = reference.text
    if diff.named(text) or diff.has_folder(text):
        return 1
    if reference.kind == "file":
        return 1 if diff.named(text.rpartition("/")[2]) else _NEARBY * diff.writes_about(text)
    if telling := _telling(reference):
        return max(_name_closeness(name, diff) for name in telling)
    words = [_name_closeness(word, diff) for word in names_in(text)] or [1]
    # Many types have a `poll`, so `Wheel::poll` needs both its parts.
    return sum(words[-2:]) / len(words[-2:]) if reference.kind == "symbol" else min(words)


def _name_closeness(name: str, diff: Diff) -> float:
    if diff.touches(name):
        return 1
    return _NEARBY if name in diff.nearby else _SAME_FILE * (name in diff.after)


def _stem_closeness(stem: str, diff: Diff) -> float:
    if any(stem in words.stems for words in diff.touched):
        return 1
    return _NEARBY if stem in diff.nearby.stems else _SAME_FILE * (stem in diff.after.stems)
