"""Finding the few places in a text that are worth a detector's time.

`str.find` needs no start-up, which suits a commit. Hyperscan is slow to start and then many times
faster, so it takes over once a process has seen enough text. Both give the same places.
"""

from collections.abc import Iterator
from functools import cache

from p8git.checks.secrets.cues import CUES, REACH, SHAPES, Cue, Hits, find_all
from p8git.core.regexes import compiled

_WORTH_HYPERSCAN = 200_000  # characters
_COST_OF_A_CALL = 500  # likewise
_LONGEST_STRETCH = 12
_SHORTEST_TOKEN = 16
_CROWD = 100
_NO_ROOM = 7  # characters
_seen = 0


def hits(text: str) -> Hits:
    """Yield each cue that `text` has, with the places where its anchor starts, in order."""
    global _seen
    _seen += len(text) + _COST_OF_A_CALL
    if _seen > _WORTH_HYPERSCAN and _has_hyperscan():
        from p8git.checks.secrets.bulk import with_hyperscan

        return confirmed(text, with_hyperscan(text))
    return confirmed(text, with_find(text))


def expect(characters: int) -> None:
    """Say that this much text is coming, so that none of it need take the slow way."""
    global _seen
    _seen += characters


@cache
def _has_hyperscan() -> bool:
    from importlib.util import find_spec

    return find_spec("hyperscan") is not None  # it has no build for Windows on Arm


def confirmed(text: str, candidates: Hits) -> Hits:
    for cue, places in candidates:
        if len(places) > _CROWD and cue.anchor:
            places = _uncrowded(places)
        if cue.follow:
            follows, length = compiled(cue.follow).match, len(cue.anchor)
            places = [place for place in places if follows(text, place + length)]
        if cue.near and places:
            places = list(_with_neighbour(cue, text, places))
        if places:
            yield cue, places


def _uncrowded(places: list[int]) -> list[int]:
    """Drop each place in a crowd that has the next so close behind it that no secret fits."""
    ahead = zip(places, places[1:], places[_CROWD:], strict=False)
    return [
        place
        for place, following, later in ahead
        if following - place > _NO_ROOM or later - place > _NO_ROOM * _CROWD
    ] + places[-_CROWD:]


def _with_neighbour(cue: Cue, text: str, places: list[int]) -> Iterator[int]:
    """The places that `cue.near` comes soon after. No stretch of text is searched twice."""
    search = compiled(cue.near).search
    neighbour = searched = -1
    for place in places:
        start = place + len(cue.anchor)
        if neighbour < start:
            match = search(text, max(start, searched), start + REACH + _LONGEST_STRETCH)
            neighbour = match.start() if match else -1
            searched = neighbour if match else start + REACH
        if start <= neighbour <= start + REACH:
            yield place


def with_find(text: str) -> Hits:
    # One byte for each character, so that lowering the case moves nothing.
    lowered = text.encode("ascii", "replace").lower().decode()
    # Most anchors are in no word at all, and the distinct words are a fraction of the text.
    words = set(text.split())
    long_words = " ".join([word for word in words if len(word) >= _SHORTEST_TOKEN])
    any_words = " ".join(words).encode("ascii", "replace").lower().decode()
    for cue in CUES:
        detector, anchor, _, any_case, _ = cue
        if any_case and anchor.isascii():
            if anchor in (lowered if " " in anchor else any_words):
                yield cue, find_all(anchor, lowered)
        elif anchor in (long_words if detector == "tokens" else text):
            yield cue, find_all(anchor, text)
    for cue, (shape, _) in SHAPES.items():
        if compiled(shape).search(f" {long_words}"):
            matches = compiled(f"(?={shape})").finditer(text)
            yield cue, [match.start() for match in matches]
