"""A loop's record. It is saved after every step, so that a kill loses at most the step at hand."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from filelock import FileLock, Timeout

from p8git.core.errors import CannotJudge, nearest
from p8git.core.files import write_atomically
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.state import location

VERSION = 1
STRATEGIES = ("qa", "stories", "team")

Stage = Literal["plan", "prd", "change", "implement", "verify", "fix"]
Status = Literal[
    "running",
    "passed",
    "passed-with-warning",
    "paused",
    "stopped",
    "interrupted",
    "stalled",
    "out-of-rounds",
    "failed",
]
Request = Literal["pause", "stop"]


@dataclass
class Story:
    title: str
    text: str
    done: bool = False


@dataclass
class Round:
    stage: Stage
    story: int | None  # counted from 1
    started: str
    commit: str | None = None  # None if it changed nothing
    result: Literal["unjudged", "passed", "failed"] = "unjudged"
    progress: bool = True
    findings: list[Finding] = field(default_factory=list)
    gates: dict[str, bool] = field(default_factory=dict)  # whether each passed
    symptoms: list[str] = field(default_factory=list)  # what was wrong, in comparable form

    @property
    def blockers(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]


@dataclass
class Loop:
    id: str
    task: str
    strategy: str
    agent: str
    critic: str | None
    max_rounds: int
    allow: list[str]
    worktree: str
    start: str  # the commit whose law is in force
    head: str
    accepted: str  # the last commit that passed
    parent: str  # of the next commit: `head`, unless that must be replaced
    created: str
    status: Status = "running"
    reason: str = ""
    red_at_start: list[str] | None = None  # gates; None until they have been run
    gate_output: dict[str, str] = field(default_factory=dict)  # of those that last failed
    idle_fixes: int = 0  # in a row
    plan: str = ""
    stories: list[Story] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)

    @property
    def branch(self) -> str:
        return branch_of(self.id)

    @property
    def passed(self) -> bool:
        return self.status.startswith("passed")

    @property
    def story(self) -> int | None:
        """The number of the first story that is not done."""
        return next((n for n, story in enumerate(self.stories, 1) if not story.done), None)


def branch_of(loop_id: str) -> str:
    return f"p8-loop/{loop_id}"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def as_dict(loop: Loop) -> dict[str, Any]:
    record = asdict(loop)
    for stored, round_ in zip(record["rounds"], loop.rounds, strict=True):
        stored["findings"] = [finding._asdict() for finding in round_.findings]
    return record


def _from_dict(record: dict[str, Any]) -> Loop:
    for stored in record["rounds"]:
        stored["findings"] = [Finding(**finding) for finding in stored["findings"]]
    record["rounds"] = [Round(**stored) for stored in record["rounds"]]
    record["stories"] = [Story(**stored) for stored in record["stories"]]
    return Loop(**record)


class Store:
    """The files of one loop, in the git directory that all worktrees share."""

    def __init__(self, repo: Repo, loop_id: str) -> None:
        self.id = loop_id
        self.folder = location(repo, "loops", loop_id)
        self._state = os.path.join(self.folder, "state.json")
        self._request = os.path.join(self.folder, "request")
        self._lock = FileLock(os.path.join(self.folder, "lock"))

    def save(self, loop: Loop) -> None:
        record = {"version": VERSION, **as_dict(loop)}
        write_atomically(self._state, json.dumps(record, indent=2).encode())

    def load(self) -> Loop:
        """The loop as it stands. One that claims to run, with no process, was interrupted."""
        is_running = self.is_running()
        try:
            with open(self._state, "rb") as file:
                record = json.load(file)
            if (version := record.pop("version")) != VERSION:
                raise CannotJudge(f"loop '{self.id}' is stored as version {version}. Upgrade p8.")
            loop = _from_dict(record)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise CannotJudge(
                f"{self._state} is damaged. The work is on the branch {branch_of(self.id)}; "
                f"`p8 loop remove {self.id}` forgets the rest."
            ) from None
        if loop.status == "running" and not is_running:
            loop.status, loop.reason = "interrupted", "its process has ended"
        return loop

    def is_running(self) -> bool:
        try:
            with self._lock.acquire(blocking=False):
                return False
        except Timeout:
            return True

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Be the only process at work on this loop. The system frees the lock on a kill."""
        os.makedirs(self.folder, exist_ok=True)
        try:
            held = self._lock.acquire(timeout=1)  # `p8 loop status` takes it for a moment
        except Timeout:
            raise CannotJudge(
                f"loop '{self.id}' is running. `p8 loop stop {self.id}` ends it."
            ) from None
        with held:
            with suppress(FileNotFoundError):
                os.unlink(self._request)
            yield

    def ask_to(self, request: Request) -> None:
        if not self.is_running():
            raise CannotJudge(f"loop '{self.id}' is not running: it is {self.load().status}.")
        if self.request() != "stop":
            write_atomically(self._request, request.encode())

    def request(self) -> str | None:
        with suppress(FileNotFoundError), open(self._request, encoding="ascii") as file:
            return file.read()
        return None

    def keep_answer(self, number: int, text: str) -> None:
        path = os.path.join(self.folder, f"round-{number}.log")
        write_atomically(path, text.encode(errors="replace"))


def loop_ids(repo: Repo) -> list[str]:
    """The repository's loops, the one that was last at work first."""
    folder = location(repo, "loops")
    names = os.listdir(folder) if os.path.isdir(folder) else []
    states = {name: os.path.join(folder, name, "state.json") for name in names}
    times = {
        name: os.stat(path).st_mtime_ns for name, path in states.items() if os.path.isfile(path)
    }
    return sorted(times, key=times.__getitem__, reverse=True)


def find(repo: Repo, loop_id: str | None) -> Store:
    """The loop of that name; with none, the one that is running, else the latest."""
    known = loop_ids(repo)
    if not known:
        raise CannotJudge('there is no loop here. Start one with `p8 loop --agent NAME "task"`.')
    if loop_id is None:
        running = [name for name in known if Store(repo, name).is_running()]
        if len(running) > 1:
            raise CannotJudge(f"several loops are running. Name one: {', '.join(running)}.")
        return Store(repo, (running or known)[0])
    if loop_id not in known:
        hint = nearest(loop_id, known) or " `p8 loop list` shows them."
        raise CannotJudge(f"there is no loop '{loop_id}'.{hint}")
    return Store(repo, loop_id)
