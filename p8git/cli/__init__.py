"""The `p8` command."""

import io
import sys
from itertools import pairwise

from p8git.output.console import guarded


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = sys.argv[1:]
    if len(args) > 1 and args[0] == "hook" and not {"-h", "--help"} & set(args[1:3]):
        # Hooks run on every commit and tool call, and click alone would double their time.
        from p8git.hooks import run_hook

        return guarded(lambda: run_hook(args[1], args[2:]))

    from p8git.cli.app import run

    as_json = "--format=json" in args or ("--format", "json") in pairwise(args)
    return guarded(lambda: run(args), as_json=as_json)
