"""The change: what p8 judges."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Blob, Snapshot

Mode = Literal["staged", "branch", "range", "all", "history"]
# Where the change stands on its way in. `judge/policy.py` says what each stage requires.
Stage = Literal[
    "check",  # asked for by hand, or over MCP
    "past",  # a commit in a replay or a digest
    "commit",
    "turn",  # the end of an agent's turn
    "round",  # of `p8 loop`
    "signoff",
    "push",  # on the pusher's side
    "receive",  # on the server's
    "pull-request",
    "landing",  # a push or a merge queue on GitHub, which has no reviews of its own
]


class FileChange(NamedTuple):
    """A path that differs. A rename is one deletion and one addition."""

    path: str
    old: Blob | None
    new: Blob | None
    merged: tuple[Blob, ...] = ()  # its versions in a merge's other parents

    @property
    def before(self) -> tuple[Blob, ...]:
        """Every earlier version. The change answers only for what is in none of them."""
        return (self.old, *self.merged) if self.old else self.merged


class Step(NamedTuple):
    """A commit, or (with no `commit`) staged or unsaved work, against its parents."""

    files: Sequence[FileChange]
    commit: str | None = None
    parents: Sequence[str] = ()
    message: str = ""
    author: str = ""  # "Name <address>"
    predates_law: bool = False  # made before the repository adopted p8


class Message(NamedTuple):
    """A commit message that is not yet stored."""

    text: str  # as it will read, without git's comments
    raw: str  # all that git might store, with the file's own line numbers


class Change(NamedTuple):
    repo: Repo
    mode: Mode
    scope: str  # the range, in words
    base: Snapshot  # what the change is measured from
    head: Snapshot
    law: Snapshot  # where the law in force is read
    published: Callable[[], Snapshot]  # costs git calls, so it is found on first use
    files: Sequence[FileChange]  # the net difference from `base` to `head`
    steps: Callable[[], Iterable[Step]]  # oldest first
    merged: Sequence[Snapshot] = ()  # the other parents of a merge in progress
    tip: Snapshot | None = None  # the target branch now, where there is one
    peers: Callable[[], Iterable[str]] | None = (
        None  # protected tips, if not as this clone has them
    )
    message: Message | None = None
    report: str | None = None
    title: str | None = None  # a pull request's
    branch: str | None = None  # the branch that brings the change, if not the current one
    skill: str | None = None  # the skill that the caller named
    stage: Stage = "check"
    left_out: Sequence[str] = ()  # untracked folders of installed packages
