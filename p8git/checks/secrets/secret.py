"""What detectors are given, and what they return."""

from typing import NamedTuple

from p8git.core.findings import Rule


class Source(NamedTuple):
    text: str
    path: str = ""  # empty for text that is no file's

    def before(self, place: int, limit: int = 100) -> str:
        """The line up to `place`. It is cut short, since a minified line has no useful bound."""
        return self.text[max(place - limit, 0) : place].rpartition("\n")[2]

    def after(self, place: int, limit: int = 100) -> str:
        """The line from `place` on, cut short likewise."""
        return self.text[place : place + limit].partition("\n")[0]


class Secret(NamedTuple):
    rule: Rule
    what: str  # such as "GitHub token"; never any part of the value
    start: int
    end: int
    value: str  # what identifies it, however the text wraps it
