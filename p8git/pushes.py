"""Building the change that a push makes to one ref, on either side of the connection."""

from collections.abc import Sequence
from typing import NamedTuple

from p8git import modes
from p8git.errors import CannotJudge
from p8git.git.branches import USUAL_DEFAULTS, Branches, is_protected, protected
from p8git.git.change import Change
from p8git.git.history import merge_base
from p8git.git.repo import Repo
from p8git.git.snapshot import Tree


class Update(NamedTuple):
    """A ref moving from `old` to `new`. None stands for a ref that does not exist."""

    ref: str
    old: str | None
    new: str | None


def object_id(text: str) -> str | None:
    """Git writes "no object" as zeros, as many as its hash is long."""
    return text if text.strip("0") else None


def outgoing(repo: Repo, remote: str, update: Update) -> Change | None:
    """What pushing to `remote` (a name or a URL) would add to its protected branches."""
    branches = Branches(repo)
    # A fork or a bare URL holds no tracking refs of its own; what others hold is public too.
    tips = {name: tip for known in branches.remotes.values() for name, tip in known.items()}
    tips |= branches.remotes.get("origin", {}) | branches.remotes.get(remote, {})
    return _change(repo, update, tips, branches.default(remote))


def incoming(repo: Repo, update: Update) -> Change | None:
    """What a push would add to this repository's own protected branches."""
    tips = Branches(repo).local
    default = [repo.branch] if repo.branch and repo.branch in tips else USUAL_DEFAULTS
    return _change(repo, update, tips, default)


def _change(
    repo: Repo, update: Update, tips: dict[str, str], default: Sequence[str]
) -> Change | None:
    """Return None where there is nothing to judge, as when a feature branch is deleted."""
    head = update.new and repo.find_commit(update.new)
    default_tips = list(protected(tips, default).values())
    sources = [Tree(repo, commit) for commit in (*default_tips, head)]
    names = modes.protected_names(repo, default, *sources)
    held = list(protected(tips, names).values())
    name = update.ref.removeprefix("refs/heads/")

    if update.old and name != update.ref and is_protected(name, names):
        old = repo.find_commit(update.old)
        if old is None:
            raise CannotJudge(
                f"the remote's {name} has commits that are not here. Run `git fetch`."
            )
        # Measured from the old tip itself, so that a forced push answers for what it drops.
        change = modes.commit_range(repo, old, head, law=old, excluded=[old, *held])
    elif head:
        law = next(iter(default_tips or held), None)
        base = merge_base(repo, head, held)
        change = modes.commit_range(repo, base, head, law=law, excluded=held)
    else:
        return None
    return change._replace(scope=f"{name} {change.scope}", branch=name)
