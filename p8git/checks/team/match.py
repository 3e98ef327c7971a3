"""What a rule's `forbid` finds, before its `unless` has had its say."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from p8git.checks.team.edits import Edits, Unreadable


class Match(NamedTuple):
    path: str | None  # None for one about the whole change
    line: int | None = None
    excerpt: str | None = None
    what: str = ""  # where the excerpt does not say it
    identity: str = ""  # tells it from the file's other matches, wherever it stands


def readable(paths: Iterable[str], edits: Edits, test: Callable[[str], object]) -> list[str]:
    """Those of `paths` that pass a test of their text. One that cannot be read is skipped."""
    passed = []
    for path in paths:
        try:
            if test(path):
                passed.append(path)
        except Unreadable as error:
            edits.skipped[path] = str(error)
    return passed
