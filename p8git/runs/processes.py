"""Running a child within a time limit, so that nothing it starts outlives it or p8."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, Queue
from typing import IO, NamedTuple

from p8git.core.errors import CannotJudge

KEPT_BYTES = 4 << 20  # of each stream, from its end
_GRACE_SECONDS = 2  # between asking a child to end and killing it
_POLL_SECONDS = 0.05
_LONGEST_LINE = 1 << 16
# Its input closes when p8 dies, even by SIGKILL, which no handler in p8 could see.
_WATCHER = f'read _; kill -s TERM -- "-$0" && sleep {_GRACE_SECONDS} && kill -s KILL -- "-$0"'

Child = subprocess.Popen[bytes]


class Finished(NamedTuple):
    status: int | None  # None if it was ended early; negative for a signal
    output: str
    errors: str  # standard error, where that was kept apart
    seconds: float


def run(
    command: str | Sequence[str],
    *,
    cwd: str,
    timeout: float | None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    on_output: Callable[[str], None] | None = None,
    split_errors: bool = False,
    attached: bool = False,
    stop: Callable[[], bool] = lambda: False,
) -> Finished:
    """Run a shell line or an argument list. Raise CannotJudge if it cannot be started.

    `on_output` gets whole lines as they come. An `attached` child uses p8's own three streams.
    It is ended early on the time-out, or once `stop` returns true.
    """
    started = time.monotonic()

    def overdue() -> bool:
        return (timeout is not None and time.monotonic() - started >= timeout) or stop()

    with ExitStack() as stack:
        stack.enter_context(exit_on_sigterm())
        source = None if attached else stack.enter_context(_file_holding(stdin))
        child = _start(command, cwd, env, source, split_errors)
        stack.enter_context(_watched(child))
        streams = _Streams(child, on_output)
        try:
            while (status := child.poll()) is None and not overdue():
                if not streams.receive():
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(_POLL_SECONDS)
        finally:
            _end(child)
        output, errors = streams.finish()
    return Finished(status, output, errors, time.monotonic() - started)


@contextmanager
def _file_holding(data: bytes) -> Iterator[IO[bytes]]:
    """Input from a file cannot block p8, as a pipe would if the child never read it."""
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file


def _start(
    command: str | Sequence[str],
    cwd: str,
    env: Mapping[str, str] | None,
    source: IO[bytes] | None,
    split_errors: bool,
) -> Child:
    if sys.platform == "win32" and not isinstance(command, str):
        # npm installs agent CLIs as .cmd files, which Windows does not find by their bare name.
        command = [shutil.which(command[0]) or command[0], *command[1:]]
    errors = subprocess.PIPE if split_errors else subprocess.STDOUT
    try:
        return subprocess.Popen(
            command,
            shell=isinstance(command, str),
            cwd=cwd,
            env=env,
            stdin=source,
            stdout=subprocess.PIPE if source else None,
            stderr=errors if source else None,
            bufsize=0,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        program = command if isinstance(command, str) else command[0]
        cause = getattr(error, "strerror", error)
        raise CannotJudge(f"cannot run {program} ({cause}). Is it installed and on PATH?") from None


class _Streams:
    """A child's output. Threads read it, as Windows cannot wait on a pipe with a time-out."""

    def __init__(self, child: Child, on_output: Callable[[str], None] | None) -> None:
        self._on_output = on_output
        self._chunks: Queue[tuple[int, bytes]] = Queue(maxsize=64)
        self._kept = (bytearray(), bytearray())
        self._unshown = [b"", b""]
        pipes = [pipe for pipe in (child.stdout, child.stderr) if pipe]
        self._open = len(pipes)
        for stream, pipe in enumerate(pipes):
            threading.Thread(target=self._read, args=(stream, pipe), daemon=True).start()

    def _read(self, stream: int, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                self._chunks.put((stream, chunk))
        self._chunks.put((stream, b""))

    def receive(self) -> bool:
        """Wait a moment for more output. Return false once there can be none."""
        if not self._open:
            return False
        with suppress(Empty):
            stream, chunk = self._chunks.get(timeout=_POLL_SECONDS)
            self._open -= not chunk
            self._kept[stream].extend(chunk)
            del self._kept[stream][:-KEPT_BYTES]
            if self._on_output:
                text = self._unshown[stream] + chunk
                whole = not chunk or len(text) > 2 * _LONGEST_LINE
                end = len(text) if whole else text.rfind(b"\n") + 1
                self._unshown[stream] = text[end:]
                if end:
                    self._on_output(_text(text[:end]))
        return True

    def finish(self) -> tuple[str, str]:
        # A daemon that left the child's session may hold a pipe open for ever.
        deadline = time.monotonic() + _GRACE_SECONDS
        for _ in range(self._chunks.qsize()):
            self.receive()
        while self.receive() and time.monotonic() < deadline:
            pass
        return _text(self._kept[0]), _text(self._kept[1])


def _text(output: bytes | bytearray) -> str:
    # Not `text.decode`: a piece cut from a stream says nothing about its encoding.
    return output.decode(errors="replace").replace("\r\n", "\n")


@contextmanager
def exit_on_sigterm() -> Iterator[None]:
    """Let `finally` blocks run on SIGTERM, unless the caller has a handler of its own."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


if sys.platform == "win32":

    @contextmanager
    def _watched(child: Child) -> Iterator[None]:
        yield

    def _end(child: Child) -> None:
        if child.poll() is None:
            subprocess.run(("taskkill", "/F", "/T", "/PID", str(child.pid)), capture_output=True)
            child.wait()

else:

    @contextmanager
    def _watched(child: Child) -> Iterator[None]:
        with subprocess.Popen(
            ("/bin/sh", "-c", _WATCHER, str(child.pid)),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as watcher:
            try:
                yield
            finally:
                watcher.kill()

    def _end(child: Child) -> None:
        groups = {child.pid}
        try:
            if child.poll() is None:
                groups |= _groups_below(child.pid)
                _signal(groups, signal.SIGTERM)
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_GRACE_SECONDS)
        finally:
            _signal(groups, signal.SIGKILL)
            child.wait()

    def _signal(groups: set[int], number: int) -> None:
        for group in groups:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, number)

    def _groups_below(root: int) -> set[int]:
        """The process groups of `root`'s descendants, as test runners start groups of their own."""
        try:
            table = subprocess.check_output(
                ("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=")
            )
        except (OSError, subprocess.CalledProcessError):
            return set()
        rows = [tuple(map(int, line.split())) for line in table.splitlines()]
        family = {root}
        while more := {pid for pid, parent, _ in rows if parent in family} - family:
            family |= more
        return {group for pid, _, group in rows if pid in family}
