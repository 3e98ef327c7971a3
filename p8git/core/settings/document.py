"""A parsed settings file, and ways to look into values of any shape."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from p8git.core.problems import Problem

Location = tuple[str | int, ...]


class Document(NamedTuple):
    """JSON-like data: every key is a string."""

    data: Any
    lines: dict[Location, int]
    text: str
    duplicates: Sequence[Problem] = ()

    def line(self, location: Location, part: str = "") -> int:
        """Where a value starts or, if it has many lines, the one that holds `part`."""
        while location and location not in self.lines:
            location = location[:-1]
        start = self.lines.get(location, 1)
        starts = _line_starts(self.text)
        found = self.text.find(part, starts[start - 1]) if part and start <= len(starts) else -1
        return bisect_right(starts, found) if found >= 0 else start


@lru_cache(maxsize=8)
def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n")[:-1])]


def line_at(text: str, number: int) -> str:
    return "".join(text.split("\n", number)[number - 1 : number])


def as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def children(value: Any) -> Iterator[tuple[Any, Any]]:
    return enumerate(value) if isinstance(value, list) else iter(as_map(value).items())


def leaves(value: Any, location: Location = ()) -> Iterator[tuple[Location, Any]]:
    """Every value that is neither a map nor a list."""
    if not isinstance(value, dict | list):
        yield location, value
    for key, child in children(value):
        yield from leaves(child, (*location, key))


def find(value: Any, keys: str, location: Location = ()) -> Iterator[tuple[Location, Any]]:
    """The values at dotted `keys`, in which `*` is every key of a map or item of a list."""
    if not keys:
        yield location, value
        return
    wanted, _, rest = keys.partition(".")
    for key, child in children(value):
        if wanted in ("*", key):
            yield from find(child, rest, (*location, key))
