"""Whether one list of gitignore patterns takes in every path that another does."""

import re
import string
from collections import deque
from collections.abc import Sequence
from functools import cache

from p8git.checks.team.globs import FOLDERS, NAME, Glob, fits, parse

_MAX_STATES = 20_000


def lost_path(old: Sequence[str], new: Sequence[str]) -> str | None:
    """A path that `old` takes in and `new` does not, if there can be one.

    All the patterns read every possible path side by side, so the first found is a shortest.
    """
    if list(old) == list(new):
        return None
    globs = [parse(pattern) for pattern in (*old, *new)]
    start = tuple(_skip(glob, {0}, at_name=True) for glob in globs)
    queue = deque([("", start)])
    seen: set[object] = set()
    alphabet = _alphabet(globs, "".join([*old, *new]))
    while queue and len(seen) < _MAX_STATES:
        path, states = queue.popleft()
        in_name = path[-1:] not in ("", "/")
        if in_name and fits(old, path) and not fits(new, path):
            return path
        for character in [*alphabet, "/"] if in_name else alphabet:
            after = tuple(_step(g, s, character) for g, s in zip(globs, states, strict=True))
            if (after, character == "/") not in seen:
                seen.add((after, character == "/"))
                queue.append((path + character, after))
    return queue[0][0] if queue else None  # too intricate to clear


def _alphabet(globs: Sequence[Glob], text: str) -> list[str]:
    """One character for each kind that the patterns can tell apart."""
    tests = {piece for glob in globs for piece in glob.pieces} - {NAME, FOLDERS}
    kinds: dict[frozenset[str], str] = {}
    for character in f"x{string.ascii_letters}{string.digits}_~{text}".replace("/", ""):
        kinds.setdefault(frozenset(t for t in tests if re.match(t, character)), character)
    return list(kinds.values())


@cache
def _step(glob: Glob, places: frozenset[int], character: str) -> frozenset[int]:
    """The places in a pattern that one more character leads to. Its end takes in all below."""
    reached = set()
    for place in places:
        piece = glob.pieces[place] if place < len(glob.pieces) else FOLDERS
        if piece == FOLDERS or (piece == NAME and character != "/"):
            reached.add(place)
        elif piece != NAME and re.match(piece, character):
            reached.add(place + 1)
    return _skip(glob, reached, at_name=character == "/")


def _skip(glob: Glob, places: set[int], *, at_name: bool) -> frozenset[int]:
    """Add the places beyond each wildcard that may end here."""
    if len(glob.pieces) in places:
        return frozenset([len(glob.pieces)])
    for place, piece in enumerate(glob.pieces):
        if place in places and (piece == NAME or (piece == FOLDERS and at_name)):
            places.add(place + 1)
    return frozenset(places)
