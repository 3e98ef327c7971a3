"""The `p8` command."""

import gc
import io
import sys


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = sys.argv[1:]
    if len(args) > 1 and args[0] == "hook" and not {"-h", "--help"} & set(args[1:3]):
        return _hook(args[1], args[2:])

    from itertools import pairwise

    from p8git.cli.app import run
    from p8git.output.console import guarded

    as_json = "--format=json" in args or ("--format", "json") in pairwise(args)
    return guarded(lambda: run(args), as_json=as_json)


def _hook(event: str, args: list[str]) -> int:
    """Hooks run on every commit and tool call, so they go without click.

    They go without collecting cycles too, during the run and at exit: a seventh of their time.
    """
    gc.disable()
    from p8git.hooks import run_hook
    from p8git.output.console import guarded

    status = guarded(lambda: run_hook(event, args))
    gc.freeze()
    return status
