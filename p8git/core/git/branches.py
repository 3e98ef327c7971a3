"""Protected branches, and where the current work left them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from p8git.core.git.history import merge_base
from p8git.core.git.repo import Repo

USUAL_DEFAULTS = ("main", "master")
_TEAM_REMOTES = ("upstream", "origin")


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

    def published(self, patterns: Sequence[str]) -> list[tuple[str, str]]:
        """(name, commit) of each protected branch on the team's remotes, not on someone's fork."""
        team = [self.remotes[name] for name in _TEAM_REMOTES if name in self.remotes]
        remotes = team or self.remotes.values()
        return [item for tips in remotes for item in protected(tips, patterns).items()]

    def tips(self, patterns: Sequence[str]) -> list[str]:
        """Where each protected branch stands, preferring its remote-tracking refs."""
        remote = self.published(patterns)
        tracked = {name for name, _ in remote}
        # Anyone can make a local branch that fits a wildcard, so beside a remote it is no proof.
        local = [
            (name, commit)
            for name, commit in protected(self.local, patterns).items()
            if name not in tracked and (name in patterns or not remote)
        ]
        return [commit for _, commit in remote + local]


def with_default(default: Sequence[str], listed: Sequence[str]) -> list[str]:
    """The default branch is protected whatever the law lists, so no list can protect nothing."""
    return list(dict.fromkeys([*listed, *default]))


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
