"""The `p8` command. The rest of p8 is imported late, so that Ctrl-C is caught from the start."""

import atexit
import gc
import io
import os
import sys

_INTERRUPTED = 130


def main() -> int:
    try:
        _open_streams()
        args = sys.argv[1:]
        is_hook = len(args) > 1 and args[0] == "hook" and not {"-h", "--help"} & set(args[1:3])
        return _hook(args[1], args[2:]) if is_hook else _command(args)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RuntimeError as error:
        # Python 3.11 wraps whatever interrupts the making of a class.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return _INTERRUPTED
        raise
    finally:
        gc.freeze()  # spares the search for cycles at exit


class _ClosedInput(io.RawIOBase):
    """Not an empty one: a push hook would take that for nothing to judge."""

    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        raise OSError(0, "standard input is closed")

    def readinto(self, buffer: object) -> int:
        return self.fileno()


def _open_streams() -> None:
    """A closed stream becomes the null device, before some file or pipe is given its number."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(null, True)
            raw = _ClosedInput() if name == "stdin" else io.FileIO(null, "w")
            setattr(sys, name, io.TextIOWrapper(raw, "utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _command(args: list[str]) -> int:
    from itertools import pairwise

    from p8git.surfaces.cli.app import run
    from p8git.surfaces.output.console import guarded

    as_json = "--format=json" in args or ("--format", "json") in pairwise(args)
    return guarded(lambda: run(args), as_json=as_json)


def _hook(event: str, args: list[str]) -> int:
    """Hooks run on every commit and tool call, so they go without click."""
    if event not in ("pre-push", "pre-receive"):
        gc.set_threshold(100_000)  # loading p8 makes many objects and no garbage
    status: list[int] = []
    atexit.register(_leave, status)  # before any library's handler, so it runs after them all
    from p8git.core import bundle

    bundle.install()
    from p8git.surfaces.hooks import run_hook
    from p8git.surfaces.output.console import guarded

    status.append(guarded(lambda: run_hook(event, args)))
    return status[0]


def _leave(status: list[int]) -> None:
    """Skip taking the interpreter apart, which is a twentieth of a hook's time."""
    if status:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status[0])
