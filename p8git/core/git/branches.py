"""Protected branches, and where the current work left them."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from p8git.core.git.history import merge_bases
from p8git.core.git.repo import Repo

USUAL_DEFAULTS = ("main", "master")
_NEW_NAMES = ("main", "trunk")  # what default branches get renamed to
_TEAM_REMOTES = ("upstream", "origin")


class Branches:
    """The local and remote-tracking branches, each a map from name to commit."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self.local: dict[str, str] = {}
        self.remotes: dict[str, dict[str, str]] = {}
        self._remote_heads: dict[str, str] = {}
        listing = "--format=%(objectname) %(refname) %(symref)"
        for line in repo.lines("for-each-ref", listing, "refs/heads", "refs/remotes"):
            commit, ref, target = line.split(" ")
            _, kind, name = ref.split("/", 2)
            if kind == "heads":
                self.local[name] = commit
                continue
            remote, branch = self._split(name)
            if branch == "HEAD" and target:
                self._remote_heads[remote] = target.removeprefix(f"refs/remotes/{remote}/")
            elif branch:
                self.remotes.setdefault(remote, {})[branch] = commit

    def _split(self, name: str) -> tuple[str, str]:
        """A remote's name may hold slashes, as a branch's may."""
        first, _, rest = name.partition("/")
        if first in _TEAM_REMOTES or "/" not in rest:
            return first, rest
        fitting = (remote for remote in self._remote_names if name.startswith(f"{remote}/"))
        remote = max(fitting, key=len, default=first)
        return remote, name[len(remote) + 1 :]

    @cached_property
    def _remote_names(self) -> list[str]:
        return self._repo.lines("remote")

    @property
    def _shared(self) -> list[dict[str, str]]:
        """The branches of the team's remotes, not of someone's fork."""
        team = [self.remotes[name] for name in _TEAM_REMOTES if name in self.remotes]
        return team or list(self.remotes.values())

    def default(self, remote: str | None = None) -> list[str]:
        """The remote's HEAD, else the usual names."""
        heads = self._remote_heads
        remote = next((name for name in (remote or "origin", *heads) if name in heads), None)
        if remote is None:
            return usual_defaults([name for tips in self._shared or [self.local] for name in tips])
        # A fetch leaves HEAD and its branch where they were when the server renames that branch.
        head, tips = heads[remote], self.remotes.get(remote, {})
        rivals = [name for name in _NEW_NAMES if name != head and name in tips and head in tips]
        return [*(name for name in rivals if holds(self._repo, tips[name], tips[head])), head]

    def published(self, patterns: Sequence[str]) -> list[tuple[str, str]]:
        """(name, commit) of each protected branch on the team's remotes."""
        return [item for tips in self._shared for item in protected(tips, patterns).items()]

    def tips(self, patterns: Sequence[str]) -> list[str]:
        """Where each protected branch stands, preferring its remote-tracking refs.

        If none is here, as in a single-branch clone, all that the remotes hold counts instead.
        """
        remote = self.published(patterns)
        tracked = {name for name, _ in remote}
        # Anyone can make a local branch that fits a wildcard, so beside a remote it is no proof.
        local = [
            (name, commit)
            for name, commit in protected(self.local, patterns).items()
            if name not in tracked and (name in patterns or not remote)
        ]
        return [commit for _, commit in remote + local or self.published(["*"])]


def usual_defaults(names: Collection[str]) -> list[str]:
    """Which of the branches `names` would be the default, where no HEAD says so."""
    only_trunk = "trunk" in names and not any(name in names for name in USUAL_DEFAULTS)
    return ["trunk"] if only_trunk else list(USUAL_DEFAULTS)


def holds(repo: Repo, tip: str, commit: str) -> bool:
    return repo.lines("merge-base", tip, commit, ok=(0, 1)) == [commit]


def with_default(default: Sequence[str], listed: Sequence[str]) -> list[str]:
    """The default branch is protected whatever the law lists, so no list can protect nothing."""
    return list(dict.fromkeys([*listed, *default]))


def is_protected(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def protected(tips: dict[str, str], patterns: Sequence[str]) -> dict[str, str]:
    """The entries of `tips` that `patterns` name, in the patterns' order."""
    return {n: c for pattern in patterns for n, c in tips.items() if fnmatchcase(n, pattern)}


def fork_points(repo: Repo, heads: Sequence[str], tips: Sequence[str]) -> list[str]:
    """The newest commits that `heads` (HEAD, then any being merged) share with `tips`."""
    bases = [base for head in heads for base in merge_bases(repo, head, tips)]
    if bases and len(heads) > 1:
        bases = repo.lines("merge-base", "--independent", *bases)
    return bases or [heads[0]]
