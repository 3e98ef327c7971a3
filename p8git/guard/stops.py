"""Reading the guard's log back. It lies apart from `log`, which every refused call loads."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.git.repo import Repo


class Stop(NamedTuple):
    """One line of the log."""

    time: datetime
    source: str  # the agent, or the command that asked
    decision: str
    rule: str
    subject: str


def logged(repo: Repo, since: datetime, until: datetime | None) -> list[Stop] | None:
    """What was logged in a period, in any worktree of this clone. None if there is no log."""
    places = ("p8/guard.log*", "worktrees/*/p8/guard.log*")
    paths = sorted(path for place in places for path in Path(repo.common_dir).glob(place))
    # Masked again: today's p8 may know a secret that the one which wrote the line did not.
    found = [
        stop._replace(subject=mask(stop.subject))
        for path in paths
        for stop in _read(path)
        if since <= stop.time and (until is None or stop.time < until)
    ]
    return found if paths else None


def _read(path: Path) -> Iterator[Stop]:
    for line in path.read_bytes().splitlines():
        with suppress(ValueError, KeyError, TypeError):  # a line that a crash cut short
            entry = json.loads(line)
            when = datetime.fromisoformat(entry["time"]).astimezone()
            yield Stop(when, *(str(entry[key]) for key in Stop._fields[1:]))
