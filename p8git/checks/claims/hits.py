"""Which of a description's references the diff bears out."""

import re
from collections.abc import Iterable, Sequence
from math import log1p
from typing import NamedTuple

from p8git.checks.claims.diff import NEARBY, Diff
from p8git.checks.claims.references import Reference
from p8git.checks.claims.spelling import names_in
from p8git.checks.claims.statements import Reading, subject
from p8git.core.regexes import compiled

_MOST_MISSES = 12  # beyond this, the text is listing things, as a benchmark or a changelog does


class Named(NamedTuple):
    """A reference, over all its uses."""

    reference: Reference
    closeness: float  # 1 if the diff touches it, down to 0 if it is in no changed file
    in_subject: bool
    sentence: str | None = None  # the first that does more than mention it
    claimed: bool = False


def named_things(readings: Sequence[Reading], diff: Diff) -> list[Named]:
    found: dict[str, Named] = {}
    for reading in readings:
        for statement in reading.statements:
            reference, sentence = statement.reference, reading.sentence
            named = found.get(reference.text)
            if named is None:
                named = Named(reference, _closeness(reference, diff), reading is subject(readings))
            found[reference.text] = named._replace(
                sentence=named.sentence or (None if statement.mention else sentence.text),
                claimed=named.claimed or bool(statement.action),
            )
    return list(found.values())


def signals(things: Sequence[Named], diff: Diff) -> dict[str, float]:
    def misses(group: Iterable[Named]) -> float:
        return log1p(min(sum(1 - named.closeness for named in group), _MOST_MISSES))

    own = [named for named in things if named.sentence]
    files = [named for named in things if named.reference.kind == "file"]
    names = {name for named in things for name in _telling(named.reference)}
    return {
        "no reference hit": all(named.closeness < 1 for named in things),
        "specific references missed": misses(n for n in own if _is_specific(n.reference)),
        "vague references missed": misses(n for n in own if not _is_specific(n.reference)),
        "subject's references missed": misses(n for n in own if n.in_subject),
        "claims missed": log1p(sum(n.claimed and n.closeness < NEARBY for n in things)),
        "mentions missed": misses(named for named in things if not named.sentence),
        "files hit": log1p(sum(named.closeness for named in files)),
        "names peculiar to the diff": log1p(sum(_peculiarity(name, diff) for name in names)),
    }


def _peculiarity(name: str, diff: Diff) -> float:
    """The share of a name's uses that the diff touches. Any edit meets one that is everywhere."""
    touched = diff.added.uses[name] + diff.removed.uses[name]
    return touched and touched / (diff.added.uses[name] + diff.before.uses[name])


def _telling(reference: Reference) -> list[str]:
    """The names in a reference that could not be ordinary words or numbers."""
    ordinary = r".{1,2}|\d+|[A-Za-z][a-z]+|[A-Z]+"
    return [name for name in names_in(reference.text) if not re.fullmatch(ordinary, name)]


def _is_specific(reference: Reference) -> bool:
    """Whether a reference is more than a word, a command or a product's name."""
    if reference.kind == "file":
        return True
    is_product = not reference.marked and compiled(r"[A-Za-z][a-z]*[A-Z]{2,}").fullmatch(
        reference.text
    )
    return bool(_telling(reference)) and " " not in reference.text and not is_product


def _closeness(reference: Reference, diff: Diff) -> float:
    text = reference.text
    if diff.named(text) or diff.has_folder(text):
        return 1
    if reference.kind == "file":
        return 1 if diff.named(text.rpartition("/")[2]) else NEARBY * diff.writes_about(text)
    if telling := _telling(reference):
        return max(map(diff.closeness_of_name, telling))
    words = [diff.closeness_of_name(word) for word in names_in(text)] or [1]
    # Many types have a `poll`, so `Wheel::poll` needs both its parts.
    return sum(words[-2:]) / len(words[-2:]) if reference.kind == "symbol" else min(words)
