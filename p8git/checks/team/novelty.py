"""Telling new matches from old ones that were moved, re-indented or edited.

Each old match accounts for one match at most, so a copy is always new. The surest pairs are
made first.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from p8git.checks.team.edits import Edits
from p8git.core.lines import Comparison

_MOST_PAIRS = 40_000  # that are weighed for likeness at a time


class Spot(NamedTuple):
    """One match in one version of a file."""

    path: str
    line: int
    text: str  # what matched
    source: str  # the whole line that it starts on

    @property
    def height(self) -> int:
        return self.text.rstrip().count("\n") + 1

    @property
    def identity(self) -> str:
        """Its text, however a formatter lays that out."""
        return _unspaced(self.text)


Spots = Mapping[str, Sequence[Spot]]  # by path


def new_spots(old: Spots, new: Spots, edits: Edits, *, by_line: bool) -> list[Spot]:
    """With `by_line`, a match's text says too little, so its line has to be recognised too."""
    spare = {path: list(spots) for path, spots in old.items()}
    left = {path: list(spots) for path, spots in new.items() if spots}
    for path, spots in left.items():
        if own := spare.get(edits.origin(path)):
            if Counter(map(_exactly, spots)) != Counter(map(_exactly, own)):
                # Of several equal matches, the new one is the one whose line is new.
                places = _Places(edits.comparison(path))
                _pair(own, spots, places.old_key, places.new_key)
            _pair(own, spots, _exactly)

    gone, come = _flat(spare), _flat(left)
    _pair(gone, come, _exactly)
    spare, left = _by_path(gone), _by_path(come)
    for path, spots in left.items():
        if own := spare.get(edits.origin(path)):
            _pair_edited(own, spots, _Places(edits.comparison(path)), by_line=by_line)

    gone, come = _flat(spare), _flat(left)
    _pair_alike(gone, come, _moved_and_edited)
    return come


class _Places:
    """A line's place is the number of unchanged lines above it, the same in both versions."""

    def __init__(self, comparison: Comparison) -> None:
        self.old, self.new = (
            [0, *accumulate(line.mark == " " for line in comparison.aligned if line.mark != other)]
            for other in "+-"
        )

    def old_key(self, spot: Spot) -> Hashable:
        return _place(self.old, spot.line), _exactly(spot)

    def new_key(self, spot: Spot) -> Hashable:
        return _place(self.new, spot.line), _exactly(spot)

    def start_alike(self, old: Spot, new: Spot) -> bool:
        return _place(self.old, old.line) == _place(self.new, new.line)

    def overlap(self, old: Spot, new: Spot) -> bool:
        first = max(_place(self.old, old.line), _place(self.new, new.line))
        ends = (self.old, old.line + old.height - 1), (self.new, new.line + new.height - 1)
        return first <= min(_place(*end) for end in ends)


def _place(kept: Sequence[int], line: int) -> int:
    """Odd for an unchanged line, and even for the changed ones between two such."""
    line = min(line, len(kept) - 1)  # a merge's other parent may be longer
    return kept[line] + kept[line - 1]


def _pair_edited(old: list[Spot], new: list[Spot], places: _Places, *, by_line: bool) -> None:
    """Within one file: a match on a line that was edited, and a match that was edited inside."""
    _pair(
        old,
        new,
        lambda spot: (_place(places.old, spot.line), spot.identity),
        lambda spot: (_place(places.new, spot.line), spot.identity),
    )
    if by_line:
        _pair_alike(
            old, new, lambda a, b: a.identity == b.identity and _likeness(a.source, b.source)
        )
        return
    _pair(old, new, lambda spot: spot.identity)

    def edited_inside(before: Spot, after: Spot) -> float:
        if before.height == 1 or not places.overlap(before, after):
            return 0
        same_start = places.start_alike(before, after) and _same_start(before, after)
        return same_start + _likeness(before.text, after.text)

    _pair_alike(old, new, edited_inside)


def _moved_and_edited(old: Spot, new: Spot) -> float:
    return old.height > 1 and _same_start(old, new) and _likeness(old.text, new.text)


def _same_start(old: Spot, new: Spot) -> bool:
    return _unspaced(old.source) == _unspaced(new.source)


def _pair(
    old: list[Spot],
    new: list[Spot],
    key: Callable[[Spot], Hashable],
    new_key: Callable[[Spot], Hashable] | None = None,
) -> None:
    """Take out of both lists the pairs whose keys are equal."""
    waiting = defaultdict(list)
    for index, spot in reversed(list(enumerate(old))):
        waiting[key(spot)].append(index)
    partners = (waiting.get((new_key or key)(spot)) for spot in new)
    _remove(old, new, {index: found.pop() for index, found in enumerate(partners) if found})


def _pair_alike(old: list[Spot], new: list[Spot], score: Callable[[Spot, Spot], float]) -> None:
    """Take out of both lists the pairs that score above 0, the highest first."""
    reach = max(_MOST_PAIRS // max(len(new), 1), 10)
    scored = []
    for index, spot in enumerate(new):
        first = max(index * len(old) // len(new) - reach, 0)
        for other, earlier in enumerate(old[first : first + 2 * reach], first):
            if points := score(earlier, spot):
                scored.append((-points, index, other))
    pairs: dict[int, int] = {}
    taken = set()
    for _, index, other in sorted(scored):
        if index not in pairs and other not in taken:
            pairs[index] = other
            taken.add(other)
    _remove(old, new, pairs)


def _remove(old: list[Spot], new: list[Spot], pairs: Mapping[int, int]) -> None:
    taken = set(pairs.values())
    old[:] = [spot for index, spot in enumerate(old) if index not in taken]
    new[:] = [spot for index, spot in enumerate(new) if index not in pairs]


def _exactly(spot: Spot) -> tuple[str, str]:
    return spot.identity, _unspaced(spot.source)


def _likeness(one: str, other: str) -> float:
    """The share of their words that two texts have in common; 0 unless that is most of them."""
    words, others = _words(one), _words(other)
    share = 2 * (words & others).total() / max(words.total() + others.total(), 1)
    return share if share > 0.5 else 0


@lru_cache(maxsize=4096)
def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


@lru_cache(maxsize=4096)
def _unspaced(text: str) -> str:
    return "".join(text.split()).replace(",)", ")").replace(",]", "]").replace(",}", "}")


def _flat(spots: Spots) -> list[Spot]:
    return [spot for found in spots.values() for spot in found]


def _by_path(spots: Sequence[Spot]) -> dict[str, list[Spot]]:
    found = defaultdict(list)
    for spot in spots:
        found[spot.path].append(spot)
    return found
