"""Matching a change's paths against globs, on every commit."""

import re
from collections.abc import Iterable, Sequence

from p8git.core.law.patterns import path_matcher

_NOT_FIXED = r"[*?\[\\\s]"


class PathIndex:
    """Paths that many sets of globs are tried on. Each set meets only the paths that could fit."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._listing = "\n".join(paths)
        self._by_name: dict[str, list[int]] = {}
        for number, path in enumerate(paths):
            for name in path.split("/"):
                self._by_name.setdefault(name, []).append(number)

    def matching(self, globs: Sequence[str]) -> list[str]:
        """Malformed globs match nothing."""
        # Loading the glob library costs more than the rest of the check, so rule out what we can.
        numbers = {n for glob in globs if not glob.startswith("!") for n in self._candidates(glob)}
        if not numbers or not is_valid(globs):
            return []
        return list(filter(path_matcher(globs), (self._paths[n] for n in sorted(numbers))))

    def _candidates(self, glob: str) -> Iterable[int]:
        """The paths that hold all of a glob's fixed text."""
        start, bracket, _ = glob.partition("[")
        names = [n for n in (start + bracket).split("/") if n and not re.search(_NOT_FIXED, n)]
        parts = re.split(rf"/|{_NOT_FIXED}", start)
        numbers: Sequence[int] = range(len(self._paths))
        if names:
            numbers = min((self._by_name.get(name, []) for name in names), key=len)
        elif not all(part in self._listing for part in parts):
            return ()
        longest = max(parts, key=len)
        return (number for number in numbers if longest in self._paths[number])


def matching(globs: Sequence[str], paths: Sequence[str]) -> list[str]:
    return PathIndex(paths).matching(globs)


def is_valid(globs: Sequence[str]) -> bool:
    try:
        path_matcher(globs)
    except (ValueError, re.error):
        return False
    return True


def first_of(paths: Sequence[str]) -> str:
    return paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
