"""Gitignore patterns in which the last match wins, whether it names the file or a folder of it.

pathspec lets a file's pattern beat a later one for its folder, and takes longer to load than a
hook has.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from p8git.core.regexes import compiled

NAME, FOLDERS = "[^/]*", "(?:.*/)?"
_PIECE = r"(?s)\\.|\[[!^]?\]?[^]/]*\]|(?<![^/])\*\*/|\*+|."


class Glob(NamedTuple):
    pieces: tuple[str, ...]  # regular expressions: NAME, FOLDERS, or one for one character
    negated: bool
    folders_only: bool


def among(patterns: Sequence[str], paths: Iterable[str]) -> list[str]:
    """The files that `patterns` take in. No patterns, or exclusions alone, start from all."""
    paths = list(paths)
    listing = "\n".join(paths)
    # Compiling a pattern costs more than all the rest, and most cannot fit any of a commit's paths.
    globs = [parse(pattern) for pattern in reversed(patterns) if _may_fit(pattern, listing)]
    tests = [(_compiled(glob.pieces).match, glob) for glob in globs]
    otherwise = all(pattern.startswith("!") for pattern in patterns)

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
    return "".join(f"\\{letter}" if letter in "\\*?[]!# " else letter for letter in text)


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


def _may_fit(pattern: str, listing: str) -> bool:
    plain = pattern.removeprefix("!").removeprefix("./").partition("[")[0].partition("\\")[0]
    parts = plain.replace("?", "*").replace("/", "*").rstrip(" ").split("*")
    return all(part in listing for part in parts)


def _split(pattern: str) -> tuple[str, str]:
    """Its `!`, and the rest as a pattern from the start of the path."""
    negation = "!" if pattern.startswith("!") else ""
    body = compiled(r"(?<!\\) +$").sub("", pattern.removeprefix(negation))
    anchored = "/" in body.rstrip("/")
    return negation, body.removeprefix("./").lstrip("/") if anchored else f"**/{body}"


@cache
def parse(pattern: str) -> Glob:
    negation, body = _split(pattern)
    pieces = [
        _translate(piece) for piece in compiled(_PIECE).findall((body.rstrip("/") or "*") + "/")
    ]
    if pieces[-1] == FOLDERS:
        pieces[-1:] = ["[^/]", NAME, "/"]
    return Glob(tuple(pieces), bool(negation), body.endswith("/"))


def _translate(piece: str) -> str:
    if piece.startswith("*"):
        return FOLDERS if piece == "**/" else NAME
    if piece.startswith("[") and len(piece) > 2:
        members = re.sub(r"[\\\[\]&~|^]", r"\\\g<0>", re.sub("^[!^]", "", piece[1:-1]))
        return f"[^/{members}]" if piece[1] in "!^" else f"[{members}]"
    return "[^/]" if piece == "?" else re.escape(piece[-1])


@cache
def _compiled(pieces: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("".join(pieces), re.DOTALL)
