"""CODEOWNERS, as GitHub reads it: the first file found, and in it the last line that matches."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from p8git.checks.guardrails.rules import OWNERS
from p8git.checks.guardrails.sides import Side, Sides, listed
from p8git.core.findings import Finding
from p8git.core.law.patterns import path_matcher

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_OWNER = r"@[\w./-]+|[^@\s]+@[^@\s]+"
_MOST_TRIED = 100  # files for each line that changed


class _Line(NamedTuple):
    pattern: str
    owners: frozenset[str]
    number: int
    fits: Callable[[str], bool]


def loosened(sides: Sides) -> Iterator[Finding]:
    changed = [path for path in _PLACES if path in sides.paths]
    return sides.each(changed[:1], lambda path: _loosened(sides, path))


def _loosened(sides: Sides, changed: str) -> Iterator[Finding]:
    (_, old), (path, new) = _read(sides.old), _read(sides.new)
    freed: dict[int | None, dict[str, None]] = {}
    shared: dict[int, tuple[frozenset[str], str]] = {}  # by line: the new owners, and of what
    for sample in _samples(sides, old, new) if old else ():
        was, now = (
            next((x for x in reversed(side) if x.fits(sample)), None) for side in (old, new)
        )
        if was and was.owners and not (now and now.owners):
            freed.setdefault(now and now.number, {})[now.pattern if now else was.pattern] = None
        elif was and was.owners and now and now.owners - was.owners:
            shared[now.number] = now.owners - was.owners, now.pattern
    is_here = path in sides.paths
    place = path if is_here else changed
    for number, unowned in freed.items():
        message = f"nobody has to approve changes to {listed(unowned)} any more"
        yield sides.finding(OWNERS, message, place, number if is_here else None)
    if shared:
        owners = listed(sorted(frozenset().union(*(gained for gained, _ in shared.values()))))
        patterns = listed(pattern for _, pattern in shared.values())
        message = f"now {owners} can approve changes to {patterns}"
        yield sides.finding(OWNERS, message, place, min(shared) if is_here else None)


def _read(side: Side) -> tuple[str, list[_Line]]:
    path = next(filter(side.has, _PLACES), "")
    lines = []
    for number, text in enumerate(side.text(path).split("\n") if path else (), 1):
        pattern, *owners = re.findall(r"(?:\\.|\S)+", re.sub(r"(?:^|\s)#.*", "", text)) or ["!"]
        # GitHub skips a line that it cannot read.
        if not re.search(r"^!|(?<!\\)\[", pattern) and all(re.fullmatch(_OWNER, o) for o in owners):
            with suppress(ValueError):
                lines.append(
                    _Line(pattern, frozenset(map(str.lower, owners)), number, _fits(pattern))
                )
    return path, lines


def _fits(pattern: str) -> Callable[[str], bool]:
    """As in gitignore, but that `docs/*` leaves out the folders in `docs`."""
    spec = path_matcher([pattern])
    # Hundreds of lines may be tried on every file, so most are ruled out by a plain search.
    literal = max(re.split(r"[*?/]|\\.", pattern), key=len)

    def matches(path: str) -> bool:
        return literal in path and spec(path)

    if pattern.endswith("/*") and "**" not in pattern:
        return lambda path: path.count("/") == pattern.lstrip("/").count("/") and matches(path)
    return matches


def _samples(sides: Sides, old: list[_Line], new: list[_Line]) -> Iterator[str]:
    """Files on which the two could differ. A line with no files stands for those to come."""
    same = {line[:2] for line in old} & {line[:2] for line in new}
    is_reordered = [x[:2] for x in old if x[:2] in same] != [x[:2] for x in new if x[:2] in same]
    for line in (*old, *new):
        imagined = re.sub(r"\*+|\?", "x", re.sub(r"/$", "/*", line.pattern)).lstrip("/")
        if line[:2] not in same:
            found = list(islice(filter(line.fits, sides.new.paths), _MOST_TRIED))
            yield from found or ([] if any(map(line.fits, sides.old.paths)) else [imagined])
        elif is_reordered:
            yield imagined
