"""What detectors are given, and what they return."""

from typing import NamedTuple

from p8git.findings import Rule


class Source(NamedTuple):
    text: str
    path: str = ""  # empty for text that is no file's


class Secret(NamedTuple):
    rule: Rule
    what: str  # such as "GitHub token"; never any part of the value
    start: int
    end: int
    value: str  # what identifies it, however the text wraps or encodes it
