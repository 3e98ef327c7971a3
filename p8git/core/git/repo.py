"""A repository: finding it, running git in it, and reading its objects."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import IO, NamedTuple, Self

from p8git.core.errors import CannotJudge
from p8git.core.git import process

# What ties a process to one repository (`git rev-parse --local-env-vars`, in part).
REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
)
_FAITHFUL_READS = {
    # Replace refs and grafts would show other content and hide parents.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": os.devnull,
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
}
# Over a long history, git's usual cache of 96 MB would take more room than p8 itself.
_READ = ("-c", "core.deltaBaseCacheLimit=32m", "cat-file", "--batch")
_MOST_RECENT, _SMALL_BYTES = 64, 1 << 17

Command = tuple[str, ...]


class GitObject(NamedTuple):
    id: str
    size: int
    data: bytes


def next_object(answers: IO[bytes], name: str, limit: int | None) -> GitObject | None:
    """Take one answer from `git cat-file --batch`. One over `limit` comes back without data."""
    header = answers.readline()
    if header.endswith((b" missing\n", b" ambiguous\n")):
        return None
    if len(fields := header.split()) != 3:
        raise CannotJudge(f"git could not read {name}. Fetch it, or run `git fsck`.")
    size, data = int(fields[2]), b""
    if limit is None or size <= limit:
        data = answers.read(size)
    else:
        for offset in range(0, size, 1 << 20):
            answers.read(min(1 << 20, size - offset))
    if answers.read(1) != b"\n":
        raise CannotJudge(f"git stopped while reading {name}. Run `git fsck`.")
    return GitObject(fields[0].decode(), size, data)


class Repo:
    """The repository at `path`, or the one that the current folder and environment name.

    Close it, or use it in a `with` block, to end the process that reads objects.

    A hook that knows what it will `run` lists those commands in `ahead`, which may be empty. They
    and the reader then start at once, where they would wait for each other.
    """

    def __init__(self, path: str | None = None, *, ahead: Iterable[Command] | None = None) -> None:
        self._recent: dict[str, GitObject] = {}  # each check reads the same few files
        self.env = os.environ | _FAITHFUL_READS
        if path is not None:
            self.env = {k: v for k, v in self.env.items() if k not in REPOSITORY_VARIABLES}
        start = os.path.realpath(path or ".")
        if not os.path.isdir(start):
            raise CannotJudge(f"{start} is not a folder.")
        self._started: dict[Command, process.Started] = {}
        if ahead is not None and process.CAN_SPAWN:
            self._reader = process.Conversation(_READ, start, self.env)
            self._started = {args: process.Started(args, start, self.env) for args in ahead}
        questions = ("--is-inside-work-tree", "--git-dir", "--git-common-dir", "--show-cdup")
        answer = process.run(("rev-parse", *questions), start, self.env)
        if answer.status:
            self.close()
            raise CannotJudge(
                f"no git repository can be read at {start} ({answer.complaint}). "
                "Run p8 inside a repository, or create one with `git init`."
            )
        inside, git_dir, common_dir, *up = os.fsdecode(answer.output).splitlines()
        self.has_worktree = inside == "true"
        self.git_dir = os.path.normpath(os.path.join(start, git_dir))
        self.common_dir = os.path.normpath(os.path.join(start, common_dir))
        self.root = os.path.normpath(os.path.join(start, *up)) if self.has_worktree else start
        if self.root != start:
            self.close()  # from a folder below, git would answer for that folder
        if "GIT_DIR" in self.env and self.has_worktree:
            # These may be relative to `start`, and git runs at the root from here on.
            self.env |= {"GIT_DIR": self.git_dir, "GIT_WORK_TREE": self.root}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if reader := self.__dict__.pop("_reader", None):
            reader.close()
        while self._started:
            self._started.popitem()[1].close()

    def with_env(self, variables: dict[str, str]) -> Self:
        """This repository, for running git with more variables set."""
        from copy import copy

        twin = copy(self)
        twin.env, twin._started = self.env | variables, {}
        return twin

    def run(self, *args: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> bytes:
        """Return git's output. An exit status outside `ok` is an error, never an empty answer."""
        started = self._started.pop(args, None)
        result = started.finish() if started else process.run(args, self.root, self.env, stdin)
        if result.status not in ok:
            cause = result.complaint or f"exit status {result.status}"
            name = next(word for word in args if word[0] != "-" and "=" not in word)
            raise CannotJudge(f"`git {name}` failed: {cause}")
        return result.output

    def lines(self, *args: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> list[str]:
        return [os.fsdecode(line) for line in self.run(*args, stdin=stdin, ok=ok).splitlines()]

    def config(self, key: str) -> str | None:
        return next(iter(self.lines("config", "--get", key, ok=(0, 1))), None)

    @cached_property
    def _reader(self) -> process.Conversation:
        return process.Conversation(_READ, self.root, self.env)

    def find_object(self, name: str, limit: int | None = None) -> GitObject | None:
        """Read an object by any name that git knows. One over `limit` comes back without data."""
        reader = self._reader
        with suppress(OSError):  # if git has died, reading its answer says so
            reader.requests.write(os.fsencode(name) + b"\n")
            reader.requests.flush()
        return next_object(reader.answers, name, limit)

    def read_object(self, name: str, limit: int | None = None) -> GitObject:
        known = self._recent.get(name)
        if known and (limit is None or known.size <= limit):
            return known
        found = self.find_object(name, limit)
        if found is None:
            raise CannotJudge(f"object {name} is missing. Fetch it, or run `git fsck`.")
        if found.id == name and len(found.data) == found.size < _SMALL_BYTES:
            self._recent[name] = found
            if len(self._recent) > _MOST_RECENT:
                del self._recent[next(iter(self._recent))]
        return found

    def find_commit(self, ref: str) -> str | None:
        if not ref or "\n" in ref:
            return None
        found = self.find_object(f"{ref}^{{commit}}")
        return found.id if found else None

    def commit(self, ref: str) -> str:
        found = self.find_commit(ref)
        if found is None:
            raise CannotJudge(
                f"unknown ref '{ref}': it names no commit here. Check the spelling, or fetch it "
                "(`git fetch origin`; in a shallow clone, add `--unshallow`)."
            )
        return found

    @cached_property
    def head(self) -> str | None:
        """HEAD's commit; None before the first one."""
        found = self.find_commit("HEAD")
        if found is None and self.run("rev-parse", "--quiet", "--verify", "HEAD", ok=(0, 1)):
            raise CannotJudge("HEAD names a commit that is missing. Run `git fsck`.")
        return found

    @cached_property
    def branch(self) -> str | None:
        """The current branch's name; None on a detached HEAD."""
        refs = self.lines("symbolic-ref", "--quiet", "HEAD", ok=(0, 1))
        return refs[0].removeprefix("refs/heads/") if refs else None

    def require_worktree(self) -> None:
        if not self.has_worktree:
            raise CannotJudge(
                "this needs a working tree. In a bare repository, use `p8 check --base REF`, "
                "`--all` or `--history`."
            )
