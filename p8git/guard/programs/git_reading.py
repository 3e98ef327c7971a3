"""Git's commands that only print: which files they show, and which paths they list."""

import os
from collections.abc import Callable, Sequence

from p8git.guard.call import Call
from p8git.guard.options import Options
from p8git.guard.paths import real, within
from p8git.guard.programs.searching import note_search
from p8git.guard.values import SOME_NAME, UNKNOWN, is_known

_SOME_FILE = f"./{SOME_NAME}\n"
_NAMES_ONLY = "--stat --numstat --shortstat --name-only --name-status --quiet --no-patch"


def _show(call: Call, options: Options) -> str:
    """The commands that print a file's content or its changes."""
    if not options.has(_NAMES_ONLY):
        named = [*options.operands, *options.values("-L")]
        for path in _shown_paths(call, named):
            call.touch("read", [path], recursive="references" in path)
    call.touch("write", options.values("--output"))
    return _SOME_FILE if options.has("--name-only") else UNKNOWN


def _shown_paths(call: Call, operands: Sequence[str]) -> list[str]:
    """`REV:path` is from the root, unless it starts with a dot."""
    parts = (operand.rpartition(":") for operand in operands)
    from_root = ((colon and not path.startswith(("./", "../")), path) for _, colon, path in parts)
    return [f"{call.context.root}/{path}" if rooted else path for rooted, path in from_root]


def _log(call: Call, options: Options) -> str:
    return _show(call, options) if options.has("-p -u -L --patch") else UNKNOWN


def _archive(call: Call, options: Options) -> str:
    call.touch("read", _shown_paths(call, options.operands[1:]), recursive=True)
    return _show(call, options)


def _grep(call: Call, options: Options) -> str:
    paths = options.operands[0 if options.has("-e -f") else 1 :]
    if options.has("-l -L -c --name-only --files-with-matches"):
        return _SOME_FILE
    note_search(call, _shown_paths(call, paths) or ["."], ())
    return UNKNOWN


def _ls_files(call: Call, options: Options) -> str:
    if options.has("-o --others") and not options.has("-i --ignored") and not options.operands:
        return UNKNOWN  # deleting these is `git clean`
    if options.has("-d -m -o -i --deleted --modified --ignored") and not options.operands:
        return _SOME_FILE
    return "".join(f"{path}\n" for path in options.operands or ["./*"])


def _rev_parse(call: Call, options: Options) -> str | None:
    folder, root = call.shell.folders[0], call.context.root
    if not (is_known(folder) and within(real(folder), root)):
        return UNKNOWN
    if options.has("--git-dir --git-common-dir --absolute-git-dir --git-path"):
        return os.path.join(root, ".git", *options.operands[:1])
    return root if options.has("--show-toplevel") else None


SUBCOMMANDS: dict[str, Callable[[Call, Options], str | None]] = {
    "archive": _archive,
    "grep": _grep,
    "log": _log,
    "ls-files": _ls_files,
    "rev-parse": _rev_parse,
    **dict.fromkeys(("show", "diff", "blame", "annotate", "cat-file"), _show),
}
