"""What a new version of the law loses against an old one, by meaning and not by text."""

from typing import NamedTuple


class Loss(NamedTuple):
    path: str
    what: str  # never quotes a hidden rule
    location: tuple[str | int, ...] = ()  # the keys that lead to it in the file
