"""Starting git.

Importing `subprocess` takes longer than all the git processes of a hook together, so where the
system has `posix_spawn`, it is kept for the calls that feed git a whole input.
"""

import os
import select
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import FileIO
from typing import IO, NamedTuple

from p8git.core.errors import CannotJudge

CAN_SPAWN = hasattr(os, "posix_spawnp") and hasattr(select, "poll")
_SIGKILL = 9
_CHUNK = 1 << 16


class Finished(NamedTuple):
    status: int
    output: bytes
    errors: bytes

    @property
    def complaint(self) -> str:
        lines = self.errors.decode(errors="replace").splitlines()
        return " ".join(line.strip() for line in lines if not line.startswith("hint:"))


def run(args: Sequence[str], cwd: str, env: Mapping[str, str], stdin: bytes = b"") -> Finished:
    if CAN_SPAWN and not stdin:
        return Started(args, cwd, env).finish()
    import subprocess

    try:
        done = subprocess.run(("git", "-C", cwd, *args), env=env, input=stdin, capture_output=True)
    except OSError as error:
        raise _cannot_start(error) from None
    return Finished(done.returncode, done.stdout, done.stderr)


class Started:
    """A git with no input, which works while its caller does. It needs `CAN_SPAWN`."""

    def __init__(self, args: Sequence[str], cwd: str, env: Mapping[str, str]) -> None:
        (output, their_output), (errors, their_errors) = os.pipe(), os.pipe()
        self._pipes = FileIO(output), FileIO(errors)
        self._pid = _spawn(("git", "-C", cwd, *args), env, (_nothing(), their_output, their_errors))

    def finish(self) -> Finished:
        try:
            said = _drain(*(pipe.fileno() for pipe in self._pipes))
        except BaseException:
            self.close()
            raise
        return Finished(self._reap(), *said)

    def close(self) -> None:
        os.kill(self._pid, _SIGKILL)
        self._reap()

    def _reap(self) -> int:
        for pipe in self._pipes:
            pipe.close()
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])


class Conversation:
    """A git that answers one request after another, until it is closed."""

    requests: IO[bytes]
    answers: IO[bytes]

    def __init__(self, args: Sequence[str], cwd: str, env: Mapping[str, str]) -> None:
        command = ("git", "-C", cwd, *args)
        (their_input, requests), (answers, their_output) = os.pipe(), os.pipe()
        self.requests, self.answers = open(requests, "wb"), open(answers, "rb")  # noqa: SIM115
        if CAN_SPAWN:
            self._pid = _spawn(command, env, (their_input, their_output, _nothing()))
            return
        from subprocess import DEVNULL, Popen

        with open(their_input, "rb") as stdin, open(their_output, "wb") as stdout:
            try:
                self._git = Popen(command, env=env, stdin=stdin, stdout=stdout, stderr=DEVNULL)
            except OSError as error:
                raise _cannot_start(error) from None

    def close(self) -> None:
        # Killed, since a forked worker may hold the pipes open, and git would wait on them.
        if CAN_SPAWN:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._pid, _SIGKILL)
                os.waitpid(self._pid, 0)
        else:
            self._git.kill()
            self._git.wait()
        self.answers.close()
        with suppress(OSError):  # a request that git died before reading
            self.requests.close()


def _spawn(command: Sequence[str], env: Mapping[str, str], streams: Sequence[int]) -> int:
    """Hand over `streams` as the standard input, output and error, and close them here."""
    actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
    try:
        return os.posix_spawnp(command[0], list(command), env, file_actions=actions)
    except OSError as error:
        raise _cannot_start(error) from None
    finally:
        for stream in streams:
            os.close(stream)


def _drain(*pipes: int) -> list[bytes]:
    """Read them side by side, since git stops whenever either is full."""
    chunks: dict[int, list[bytes]] = {pipe: [] for pipe in pipes}
    poll, still_open = select.poll(), len(pipes)
    for pipe in pipes:
        poll.register(pipe, select.POLLIN)
    while still_open:
        for pipe, _ in poll.poll():
            if chunk := os.read(pipe, _CHUNK):
                chunks[pipe].append(chunk)
            else:
                poll.unregister(pipe)
                still_open -= 1
    return [b"".join(parts) for parts in chunks.values()]


def _nothing() -> int:
    return os.open(os.devnull, os.O_RDWR)


def _cannot_start(error: OSError) -> CannotJudge:
    return CannotJudge(f"cannot run git ({error.strerror}). Is it on PATH?")
