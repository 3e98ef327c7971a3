"""Gitignore patterns in which the last match wins, whether it names the file or a folder of it.

pathspec lets a file's pattern beat a later one for its folder, and takes longer to load than a
hook has.
"""

import re
import string
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

_NAME, _FOLDERS = "[^/]*", "(?:.*/)?"
_PIECE = r"(?s)\\.|\[[!^]?\]?[^]/]*\]|(?<![^/])\*\*/|\*+|."
_MAX_STATES = 20_000


class Glob(NamedTuple):
    pieces: tuple[str, ...]  # regular expressions: _NAME, _FOLDERS, or one for one character
    negated: bool
    folders_only: bool


def among(patterns: Sequence[str], paths: Iterable[str]) -> list[str]:
    """The files that `patterns` take in. No patterns, or exclusions alone, start from all."""
    globs = [_parse(pattern) for pattern in reversed(patterns)]
    tests = [(_compiled(glob.pieces).match, glob) for glob in globs]
    otherwise = all(glob.negated for glob in globs)

    def is_in(path: str) -> bool:
        for match, glob in tests:
            if match(path if glob.folders_only else f"{path}/"):
                return not glob.negated
        return otherwise

    return list(filter(is_in, paths))


def fits(patterns: Sequence[str], path: str) -> bool:
    return bool(among(patterns, [path]))


def literal(text: str) -> str:
    """A pattern's way to spell `text`."""
    return re.sub(r"[\\*?\[\]!# ]", r"\\\g<0>", text)


def from_root(folder: str, patterns: Sequence[str]) -> list[str]:
    """Patterns that start at `folder`, as patterns that start at the root."""
    if not folder:
        return list(patterns)
    start = f"/{literal(folder)}/"
    rooted = [] if any(pattern[0] != "!" for pattern in patterns) else [start]
    for pattern in patterns:
        negation, body = _split(pattern)
        rooted.append(negation + start + body)
    return rooted


def lost_path(old: Sequence[str], new: Sequence[str]) -> str | None:
    """A path that `old` takes in and `new` does not, if there can be one.

    All the patterns read every possible path side by side, so the first found is a shortest.
    """
    if list(old) == list(new):
        return None
    globs = [_parse(pattern) for pattern in (*old, *new)]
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


def _split(pattern: str) -> tuple[str, str]:
    """Its `!`, and the rest as a pattern from the start of the path."""
    negation = "!" if pattern.startswith("!") else ""
    body = re.sub(r"(?<!\\) +$", "", pattern.removeprefix(negation))
    anchored = "/" in body.rstrip("/")
    return negation, body.removeprefix("./").lstrip("/") if anchored else f"**/{body}"


@cache
def _parse(pattern: str) -> Glob:
    negation, body = _split(pattern)
    pieces = [_translate(piece) for piece in re.findall(_PIECE, (body.rstrip("/") or "*") + "/")]
    if pieces[-1] == _FOLDERS:
        pieces[-1:] = ["[^/]", _NAME, "/"]
    return Glob(tuple(pieces), bool(negation), body.endswith("/"))


def _translate(piece: str) -> str:
    if piece.startswith("*"):
        return _FOLDERS if piece == "**/" else _NAME
    if piece.startswith("[") and len(piece) > 2:
        members = re.sub(r"[\\\[\]&~|^]", r"\\\g<0>", re.sub("^[!^]", "", piece[1:-1]))
        return f"[^/{members}]" if piece[1] in "!^" else f"[{members}]"
    return "[^/]" if piece == "?" else re.escape(piece[-1])


@cache
def _compiled(pieces: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("".join(pieces), re.DOTALL)


def _alphabet(globs: Sequence[Glob], text: str) -> list[str]:
    """One character for each kind that the patterns can tell apart."""
    tests = {piece for glob in globs for piece in glob.pieces} - {_NAME, _FOLDERS}
    kinds: dict[frozenset[str], str] = {}
    for character in f"x{string.ascii_letters}{string.digits}_~{text}".replace("/", ""):
        kinds.setdefault(frozenset(t for t in tests if re.match(t, character)), character)
    return list(kinds.values())


@cache
def _step(glob: Glob, places: frozenset[int], character: str) -> frozenset[int]:
    """The places in a pattern that one more character leads to. Its end takes in all below."""
    reached = set()
    for place in places:
        piece = glob.pieces[place] if place < len(glob.pieces) else _FOLDERS
        if piece == _FOLDERS or (piece == _NAME and character != "/"):
            reached.add(place)
        elif piece != _NAME and re.match(piece, character):
            reached.add(place + 1)
    return _skip(glob, reached, at_name=character == "/")


def _skip(glob: Glob, places: set[int], *, at_name: bool) -> frozenset[int]:
    """Add the places beyond each wildcard that may end here."""
    if len(glob.pieces) in places:
        return frozenset([len(glob.pieces)])
    for place, piece in enumerate(glob.pieces):
        if place in places and (piece == _NAME or (piece == _FOLDERS and at_name)):
            places.add(place + 1)
    return frozenset(places)
