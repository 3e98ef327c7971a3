"""Building the change that a push makes to one ref, on either side of the connection."""

from collections.abc import Sequence
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.git import diff
from p8git.core.git.branches import (
    USUAL_DEFAULTS,
    Branches,
    is_protected,
    protected,
    usual_defaults,
)
from p8git.core.git.change import Change, FileChange, Step
from p8git.core.git.history import merge_base
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import REGULAR, Blob, Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.text import decode
from p8git.judge import modes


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


def outgoing(repo: Repo, branches: Branches, remote: str, update: Update) -> Change | None:
    """What pushing to `remote` (a name or a URL) would add to its protected branches."""
    # A fork or a bare URL holds no tracking refs of its own; what others hold is public too.
    tips = {name: tip for known in branches.remotes.values() for name, tip in known.items()}
    tips |= branches.remotes.get("origin", {}) | branches.remotes.get(remote, {})
    default = branches.default(remote)
    if update.branch and update.old and update.branch not in tips:
        # This clone does not track the branch, but git has just said where it stands.
        if update.branch in USUAL_DEFAULTS:
            default = [update.branch, *default]
        if known := repo.find_commit(update.old):
            tips[update.branch] = known
    # A fork lags behind its upstream, whose commits are not the pusher's to answer for.
    upstream = (
        []
        if remote == "upstream"
        else protected(branches.remotes.get("upstream", {}), default).values()
    )
    if tips and not protected(tips, default) and not (update.old and update.branch in default):
        return _among_equals(repo, update, tips, "git remote set-head")
    change = change_of(repo, update, tips, default, list(upstream))
    return change and modes.unless_adopting(change, lambda: branches.tips(default))


def incoming(repo: Repo, branches: Branches, update: Update) -> Change | None:
    """What a push would add to this repository's own protected branches."""
    tips = branches.local
    default = [repo.branch] if repo.branch and repo.branch in tips else usual_defaults(tips)
    if tips and not protected(tips, default):
        return _among_equals(repo, update, tips, "git symbolic-ref HEAD")
    return change_of(repo, update, tips, default)


def _among_equals(repo: Repo, update: Update, tips: dict[str, str], remedy: str) -> Change | None:
    """Any of `tips` could be the default branch, so each is protected, by its own last law."""
    if update.new is None:
        return None
    if update.branch and update.old:
        start = _fetched(repo, update.branch, update.old)
        # What another branch let in under another law has not passed this one.
        law = Tree(repo, start).blob(CONFIG_PATH)
        tips = {n: tip for n, tip in tips.items() if Tree(repo, tip).blob(CONFIG_PATH) == law}
        tips[update.branch] = start
    if not (change := change_of(repo, update, tips, list(tips))):
        return None
    scope = f"{change.scope}; no default branch is known, see `{remedy}`"
    if change.base.blob(CONFIG_PATH):
        change = change._replace(law=change.base)
    return change._replace(scope=scope, tip=change.base)


def _fetched(repo: Repo, branch: str, commit: str) -> str:
    if found := repo.find_commit(commit):
        return found
    raise CannotJudge(
        f"the remote's {branch} has commits that are not here. Run `git fetch`; in a clone of "
        f"one branch, `git fetch REMOTE {branch}`."
    )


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
    repo: Repo,
    update: Update,
    tips: dict[str, str],
    default: Sequence[str],
    upstream: Sequence[str] = (),
) -> Change | None:
    """`tips` are the branches before the push. Return None where there is nothing to judge."""
    head = repo.find_commit(update.new or "")
    patterns = protected_patterns(repo, update, tips, default)
    held = protected(tips, patterns)
    default_tips = list(protected(tips, default).values())
    name = update.branch or update.ref

    if update.old and update.branch and is_protected(name, patterns):
        old = _fetched(repo, name, update.old)
        others = [tip for branch, tip in held.items() if branch != name]
        # Only the default branch can vouch for a deletion: two others could go in one push.
        if head is None and name not in default and merge_base(repo, old, default_tips) == old:
            return None
        # Measured from the old tip itself, so that a forced push answers for what it drops.
        base: str | None = old
        if head and upstream and merge_base(repo, head, [old]) == old:
            base = merge_base(repo, head, [old, *upstream])
        change = modes.commit_range(repo, base, head, law=base, excluded=[old, *others, *upstream])
        if head is None:
            return change._replace(scope=f"deleting the protected branch {name}", branch=name)
    elif update.new:
        published = [*upstream, *held.values()]
        law = next(iter([*upstream, *default_tips, *published]), None)
        base = merge_base(repo, head, published) if head else None
        # Nothing is merged yet, so the branch need not fit with what the target has gained.
        change = modes.commit_range(repo, base, head, law=law, excluded=published)
        change = with_tag(change._replace(tip=None), name, update.new)
    else:
        return None
    change = change._replace(scope=f"{name} {change.scope}", branch=name, peers=held.values)
    return modes.unless_adopting(change, lambda: [*upstream, *default_tips, *held.values()])


def with_tag(change: Change, name: str, target: str) -> Change:
    """Add what a ref brings besides commits: a tag's own message, or a tagged tree or blob."""
    repo, extra = change.repo, []
    while (found := repo.find_object(f"{target}^{{tag}}")) is not None:
        headers, _, message = found.data.partition(b"\n\n")
        extra.append(Step((), message=decode(message)))
        target = headers.split()[1].decode()
    if change.head.commit is None:
        if repo.find_object(f"{target}^{{tree}}"):
            extra.append(Step(diff.between(repo, None, target)))
        else:
            extra.append(Step([FileChange(name, None, Blob(REGULAR, target, repo))]))
    return change._replace(steps=lambda: [*change.steps(), *extra]) if extra else change
