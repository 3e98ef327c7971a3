"""The `p8` command."""

import gc
import io
import sys


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = sys.argv[1:]
    is_hook = len(args) > 1 and args[0] == "hook" and not {"-h", "--help"} & set(args[1:3])
    status = _hook(args[1], args[2:]) if is_hook else _command(args)
    gc.freeze()  # spares the search for cycles at exit
    return status


def _command(args: list[str]) -> int:
    from itertools import pairwise

    from p8git.surfaces.cli.app import run
    from p8git.surfaces.output.console import guarded

    as_json = "--format=json" in args or ("--format", "json") in pairwise(args)
    return guarded(lambda: run(args), as_json=as_json)


def _hook(event: str, args: list[str]) -> int:
    """Hooks run on every commit and tool call, so they go without click and cycle collection."""
    gc.disable()
    from p8git.surfaces.hooks import run_hook
    from p8git.surfaces.output.console import guarded

    return guarded(lambda: run_hook(event, args))
