"""Finding the few places in a text that are worth a detector's time.

`str.find` needs no start-up, which suits a commit. Hyperscan takes tens of milliseconds to start
and is then many times faster, so it takes over once a process has seen enough text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from p8git.secrets.cues import CUES, SHAPES, Cue

if TYPE_CHECKING:
    from hyperscan import Database

Hits = Iterator[tuple[Cue, list[int]]]

_WORTH_HYPERSCAN = 400_000  # characters
_SHAPE_CUES = tuple(Cue(detector, "") for detector in SHAPES)
_ASCII_CUES = tuple(cue for cue in CUES if cue.anchor.isascii())
_OTHER_CUES = tuple(cue for cue in CUES if not cue.anchor.isascii())
_compiled = cache(re.compile)
_seen = 0


def hits(text: str) -> Hits:
    """Yield each cue that `text` has, with the places where its anchor starts, in order."""
    global _seen
    _seen += len(text)
    search = with_hyperscan if _seen > _WORTH_HYPERSCAN and _databases() else with_find
    for cue, places in search(text):
        if cue.follow:
            follows, length = _compiled(cue.follow).match, len(cue.anchor)
            places = [place for place in places if follows(text, place + length)]
        if places:
            yield cue, places


def with_find(text: str) -> Hits:
    # One byte for each character, so that lowering the case moves nothing.
    lowered = text.encode("ascii", "replace").lower().decode()
    for cue in CUES:
        haystack = lowered if cue.any_case and cue.anchor.isascii() else text
        if cue.anchor in haystack:
            yield cue, _find_all(cue.anchor, haystack)
    for cue in _SHAPE_CUES:
        pattern = _compiled(f"(?={SHAPES[cue.detector][0]})")
        if places := [match.start() for match in pattern.finditer(text)]:
            yield cue, places


def with_hyperscan(text: str) -> Hits:
    data = text.encode("ascii", "replace")
    kinds = (_ASCII_CUES, _SHAPE_CUES)
    for database, cues in zip(_databases(), kinds, strict=True):
        for index, ends in _match_ends(database, data).items():
            cue = cues[index]
            length = len(cue.anchor) or SHAPES[cue.detector][1]
            yield cue, [end - length for end in ends]
    if not text.isascii():
        yield from ((cue, _find_all(cue.anchor, text)) for cue in _OTHER_CUES if cue.anchor in text)


def _find_all(anchor: str, text: str) -> list[int]:
    places = []
    place = text.find(anchor)
    while place >= 0:
        places.append(place)
        place = text.find(anchor, place + 1)
    return places


def _match_ends(database: "Database", data: bytes) -> dict[int, list[int]]:
    ends: dict[int, list[int]] = defaultdict(list)
    database.scan(data, lambda index, start, end, flags, context: ends[index].append(end))
    return ends


@cache
def _databases() -> "tuple[Database, ...]":
    """One for the anchors and one for the shapes; none where Hyperscan has no build."""
    try:
        import hyperscan
    except ImportError:
        return ()
    anchors, shapes = hyperscan.Database(), hyperscan.Database()
    anchors.compile(
        [cue.anchor.encode() for cue in _ASCII_CUES],
        ids=list(range(len(_ASCII_CUES))),
        flags=[hyperscan.HS_FLAG_CASELESS if cue.any_case else 0 for cue in _ASCII_CUES],
        literal=True,
    )
    shapes.compile([shape.encode() for shape, _ in SHAPES.values()], ids=list(range(len(SHAPES))))
    return anchors, shapes
