"""Faults in a law file or a settings file."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from p8git.core.errors import CannotJudge

Kind = Literal["yaml", "duplicate-key", "schema", "rule-type", "pattern", "unused-key", "too-new"]


class Problem(NamedTuple):
    """One fault. Its message never quotes a value, as some law files are hidden from agents."""

    path: str
    line: int
    kind: Kind
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class InvalidFile(CannotJudge):
    def __init__(self, problems: Sequence[Problem]) -> None:
        more = f" ({len(problems) - 1} more in this file.)" if len(problems) > 1 else ""
        super().__init__(f"{problems[0]}{more}")
        self.problems = problems
