"""What happened under the law in a period, from git alone.

`landings` judges each thing that reached the branch by the law of its day, `exceptions` finds the
ways round the law that it took, and `tallies` adds them up.
"""

from collections.abc import Iterable
from datetime import datetime

from p8git.core.errors import CannotJudge
from p8git.core.git import history
from p8git.core.git.change import Step
from p8git.core.git.periods import commits_between
from p8git.core.git.repo import Repo
from p8git.judge.digest.landings import Landing, judged
from p8git.judge.digest.tallies import Digest, rules_in_force
from p8git.judge.modes import Progress


def digest(
    repo: Repo,
    since: datetime,
    until: datetime | None = None,
    *,
    head: str = "HEAD",
    progress: Progress | None = None,
) -> Digest:
    """Judge what landed on `head` from `since` up to, and not including, `until`."""
    if head == "HEAD" and repo.head is None:
        raise CannotJudge("this branch has no commits yet, so there is nothing to sum up.")
    tip = repo.commit(head)
    times = commits_between(repo, tip, since, until, line=True)
    steps: Iterable[Step] = history.steps(repo, list(times))
    if progress:
        steps = progress(steps, len(times))
    cut_off = history.shallow_commits(repo)
    landings: list[Landing] = [
        judged(repo, step, times[commit], is_cut_off=commit in cut_off)
        for commit, step in zip(times, steps, strict=True)
    ]
    name = (repo.branch or tip[:8]) if head == "HEAD" else head
    in_force = rules_in_force(repo, next(iter(times), tip))
    return Digest(name, since, until or datetime.now().astimezone(), landings, in_force)
