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

    @property
    def branch(self) -> str | None:
        """None for a tag or any other kind of ref."""
        return self.ref.removeprefix("refs/heads/") if self.ref.startswith("refs/heads/") else None


def object_id(text: str) -> str | None:
    """Git writes "no object" as zeros, as many as its hash is long."""
    return text if text.strip("0") else None


def outgoing(repo: Repo, remote: str, update: Update) -> Change | None:
    """What pushing to `remote` (a name or a URL) would add to its protected branches."""
    branches = Branches(repo)
    # A fork or a bare URL holds no tracking refs of its own; what others hold is public too.
    tips = {name: tip for known in branches.remotes.values() for name, tip in known.items()}
    tips |= branches.remotes.get("origin", {}) | branches.remotes.get(remote, {})
    return change_of(repo, update, tips, branches.default(remote))


def incoming(repo: Repo, update: Update) -> Change | None:
    """What a push would add to this repository's own protected branches."""
    tips = Branches(repo).local
    default = [repo.branch] if repo.branch and repo.branch in tips else USUAL_DEFAULTS
    return change_of(repo, update, tips, default)


def protected_patterns(
    repo: Repo, update: Update, tips: dict[str, str], default: Sequence[str]
) -> list[str]:
    """What the default branch's law protects; until it has one, what the pushed ref's does."""
    trusted = [Tree(repo, commit) for commit in protected(tips, default).values()]
    old, new = (Tree(repo, repo.find_commit(end or "")) for end in (update.old, update.new))
    # The push that adopts p8 may protect more branches, but cannot free the one it rewrites.
    before = modes.protected_names(repo, default, *trusted, old)
    return [*before, *modes.protected_names(repo, default, *trusted, new)]


def change_of(
    repo: Repo, update: Update, tips: dict[str, str], default: Sequence[str]
) -> Change | None:
    """`tips` are the branches before the push. Return None where there is nothing to judge."""
    head = repo.find_commit(update.new or "")
    patterns = protected_patterns(repo, update, tips, default)
    held = protected(tips, patterns)
    default_tips = list(protected(tips, default).values())
    name = update.branch or update.ref

    if update.old and update.branch and is_protected(name, patterns):
        old = repo.find_commit(update.old)
        if old is None:
            raise CannotJudge(
                f"the remote's {name} has commits that are not here. Run `git fetch`."
            )
        others = [tip for branch, tip in held.items() if branch != name]
        # Only the default branch can vouch for a deletion: two others could go in one push.
        if head is None and name not in default and merge_base(repo, old, default_tips) == old:
            return None
        # Measured from the old tip itself, so that a forced push answers for what it drops.
        change = modes.commit_range(repo, old, head, law=old, excluded=[old, *others])
    elif head:
        published = list(held.values())
        law = next(iter(default_tips or published), None)
        base = merge_base(repo, head, published)
        # Nothing is merged yet, so the branch need not fit with what the target has gained.
        change = modes.commit_range(repo, base, head, law=law, excluded=published)
        change = change._replace(tip=None)
    else:
        return None
    return change._replace(scope=f"{name} {change.scope}", branch=name)
