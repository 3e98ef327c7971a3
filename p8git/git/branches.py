"""Protected branches, and where the current work left them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from p8git.git.history import merge_base
from p8git.git.repo import Repo

USUAL_DEFAULTS = ("main", "master")


class Branches:
    """The local and remote-tracking branches, each a map from name to commit."""

    def __init__(self, repo: Repo) -> None:
        self.local: dict[str, str] = {}
        self.remotes: dict[str, dict[str, str]] = {}
        self._remote_heads: dict[str, str] = {}
        listing = "--format=%(objectname) %(refname) %(symref)"
        for line in repo.lines("for-each-ref", listing, "refs/heads", "refs/remotes"):
            commit, ref, target = line.split(" ")
            _, kind, name = ref.split("/", 2)
            remote, _, branch = name.partition("/")
            if kind == "heads":
                self.local[name] = commit
            elif branch == "HEAD" and target:
                self._remote_heads[remote] = target.removeprefix(f"refs/remotes/{remote}/")
            elif branch:
                self.remotes.setdefault(remote, {})[branch] = commit

    def default(self, remote: str | None = None) -> list[str]:
        """The remote's HEAD, else `main` or `master`."""
        heads = self._remote_heads
        name = heads.get(remote or "origin") or next(iter(heads.values()), None)
        return [name] if name else list(USUAL_DEFAULTS)

    def tips(self, patterns: Sequence[str]) -> list[str]:
        """Where each protected branch stands, preferring its remote-tracking refs."""
        remote = [
            item for tips in self.remotes.values() for item in protected(tips, patterns).items()
        ]
        tracked = {name for name, _ in remote}
        local = [item for item in protected(self.local, patterns).items() if item[0] not in tracked]
        return [commit for _, commit in remote + local]


def is_protected(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def protected(tips: dict[str, str], patterns: Sequence[str]) -> dict[str, str]:
    """The entries of `tips` that `patterns` name, in the patterns' order."""
    return {n: c for pattern in patterns for n, c in tips.items() if fnmatchcase(n, pattern)}


def fork_point(repo: Repo, heads: Sequence[str], tips: Sequence[str]) -> str | None:
    """The newest commit that `heads` (HEAD, then any being merged) share with `tips`."""
    bases = [base for head in heads if (base := merge_base(repo, head, tips))]
    if len(bases) > 1:
        bases = repo.lines("merge-base", "--independent", *bases)
    return next(iter(bases or heads), None)
