"""The change that an event stands for, whatever the job has checked out."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from p8git.core.errors import CannotJudge
from p8git.core.git.branches import USUAL_DEFAULTS, Branches, is_protected, protected
from p8git.core.git.change import Change
from p8git.core.git.history import merge_base, shallow_commits
from p8git.core.git.remote import Remote
from p8git.core.git.repo import Repo
from p8git.judge import modes, pushes
from p8git.surfaces.github.event import Event, PullRequest, Push
from p8git.surfaces.github.job import Job

_HOW_TO_FETCH = (
    "p8 needs the whole range. Give the job `contents: read`, or set `fetch-depth: 0` on "
    "actions/checkout."
)


def change_for(repo: Repo, event: Event, job: Job) -> Change | None:
    """Fetch what is missing. Return None if there is nothing to judge."""
    remote = _own_remote(repo, job)
    default = [event.default_branch] if event.default_branch else USUAL_DEFAULTS
    if isinstance(event, Push):
        return _push(repo, remote, event.update, default, job)
    if isinstance(event, PullRequest):
        change = _pull_request(repo, remote, event, job)
    else:
        _fetch(remote, event.base, event.head)
        change = modes.pull_request(repo, event.base, event.head)

    def peers() -> Iterable[str]:
        patterns = modes.protected_names(repo, default, change.law)
        tips = protected(_branches(repo, remote, job), patterns).values()
        _fetch(remote, *tips)
        return tips

    return change._replace(peers=peers)


def _pull_request(repo: Repo, remote: Remote, pull: PullRequest, job: Job) -> Change:
    tip = _target_tip(repo, remote, pull, job)
    _fetch(remote, tip, pull.head)
    if merge_base(repo, pull.head, [tip]) == pull.head:
        # Merged since the event. Against today's tip the range would be empty, and pass.
        if not pull.base:
            raise CannotJudge(
                f"'{pull.target}' already holds this pull request, and the event has no "
                "`pull_request.base.sha` to measure from. Use the runner's own event."
            )
        tip = pull.base
        _fetch(remote, tip)
    change = modes.pull_request(repo, tip, pull.head)
    return change._replace(title=pull.title, report=pull.body, branch=pull.branch or None)


def _target_tip(repo: Repo, remote: Remote, pull: PullRequest, job: Job) -> str:
    if pull.base and (pull.closed or not pull.target):
        return pull.base
    # The payload's base and the test merge can both be stale, so the remote is asked.
    if tip := _branches(repo, remote, job).get(pull.target):
        return tip
    if pull.base and _stands_alone(repo):
        return pull.base
    raise CannotJudge(
        f"the target branch '{pull.target}' is gone. Point the pull request at another."
    )


def _push(
    repo: Repo, remote: Remote, update: pushes.Update, default: Sequence[str], job: Job
) -> Change | None:
    # The push has happened, so the branches are put back as they stood before it.
    tips = {
        name: tip for name, tip in _branches(repo, remote, job).items() if name != update.branch
    }
    _fetch(remote, *protected(tips, default).values(), update.new)
    if update.branch and update.old:
        with contextlib.suppress(CannotJudge):  # after a forced push it may be gone for good
            remote.fetch([update.old])
            tips[update.branch] = update.old

    patterns = pushes.protected_patterns(repo, update, tips, default)
    if not (update.branch and is_protected(update.branch, patterns)):
        _fetch(remote, *protected(tips, patterns).values())
        return pushes.change_of(repo, update, tips, default)
    if update.old and update.branch not in tips:
        raise CannotJudge(
            f"the push replaced {update.old[:8]} on the protected branch {update.branch}, and "
            "that commit cannot be fetched, so p8 cannot tell what was dropped. Push it to a "
            "branch from a clone that has it and re-run; forbid force pushes in the branch rule."
        )
    held = protected(tips, patterns)
    _fetch(remote, *held.values())
    if head := repo.find_commit(update.new or ""):
        # Two protected branches pushed together must not each vouch for the other's commits.
        for name, tip in held.items():
            if name not in (update.branch, *default) and merge_base(repo, head, [tip]) == head:
                del tips[name]
    return pushes.change_of(repo, update, tips, default)


def _fetch(remote: Remote, *commits: str | None) -> None:
    try:
        remote.fetch(filter(None, commits))
    except CannotJudge as error:
        raise CannotJudge(f"{error} {_HOW_TO_FETCH}") from None


def _branches(repo: Repo, remote: Remote, job: Job) -> dict[str, str]:
    """Where the branches stand now; failing that, where a full checkout found them."""
    if _stands_alone(repo):
        job.say("warning", "the checkout has no `origin`. Using its own branches.")
        return Branches(repo).local
    try:
        return remote.branches()
    except CannotJudge as error:
        known = Branches(repo).remotes.get(remote.address)
        if not known or shallow_commits(repo):
            raise CannotJudge(f"{error} {_HOW_TO_FETCH}") from None
        job.say("warning", f"{error} Using the branches as the checkout fetched them.")
        return known


def _stands_alone(repo: Repo) -> bool:
    """Whether the checkout is a whole repository, with no remote that could know better."""
    return not (repo.config("remote.origin.url") or shallow_commits(repo))


def _own_remote(repo: Repo, job: Job) -> Remote:
    """`origin`, unless the job checked out a fork, whose branches must not supply the law."""
    if job.home is None:
        return Remote(repo, "origin", {})
    tokens = dict.fromkeys((job.home, f"{job.home}.git"), job.token) if job.token else {}
    host = re.escape(urlsplit(job.server).hostname or "")
    origin = (repo.config("remote.origin.url") or "").lower()
    hosted = re.search(rf"[/@]{host}[:/](?:.*/)?([^/]+/[^/]+?)(?:\.git)?/?$", origin)
    foreign = hosted and hosted[1] != job.repository.lower()
    return Remote(repo, job.home if foreign else "origin", tokens)
