"""The commits of a period, by the time at which they were committed."""

from datetime import datetime

from p8git.core.git.repo import Repo


def commits_between(
    repo: Repo, head: str, since: datetime, until: datetime | None = None, *, line: bool = False
) -> dict[str, datetime]:
    """Newest first, with their times. `line` follows first parents only.

    Git's own `--since` stops at the first older commit, so one wrong clock would hide the rest.
    """
    options = ["--first-parent"] if line else []
    rows = (row.split() for row in repo.lines("rev-list", "--timestamp", *options, head, "--"))
    now = datetime.now().timestamp()
    times = ((commit, min(int(seconds), now)) for seconds, commit in rows)
    start, end = since.timestamp(), until.timestamp() if until else now + 1
    return {c: datetime.fromtimestamp(at).astimezone() for c, at in times if start <= at < end}
