"""One waiver, wherever it is written."""

from typing import NamedTuple


class Waiver(NamedTuple):
    rule: str
    reason: str
    file: str | None = None  # where it is written; None in a commit message or a report
    line: int | None = None
    path: str | None = None  # what a waiver file covers; None for the whole change
    is_new: bool = True
    stands_alone: bool = True  # whether a comment has its line to itself
    fault: str | None = None  # why it excuses nothing

    @property
    def identity(self) -> tuple[str, str | None, int | None]:
        return self.rule, self.file, self.line
