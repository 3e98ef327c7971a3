"""Git's commands that write over the files of the working tree."""

import os
from collections.abc import Callable

from p8git.guard import rules
from p8git.guard.call import Call
from p8git.guard.options import Options
from p8git.guard.paths import is_glob
from p8git.guard.programs.git_losses import would_lose


def discards(call: Call, name: str, lost: str, safer: str | None = None) -> None:
    call.object(rules.DISCARD_WORK, f"This `git {name}` discards {lost}.", safer)


def _reset(call: Call, options: Options) -> None:
    target = next(iter(options.operands), "HEAD")
    if options.has("--hard --merge") and would_lose(call, (), target, moves=True):
        discards(call, "reset", "uncommitted changes, or commits that no other branch has")


def _switch(call: Call, options: Options, name: str = "switch") -> None:
    if options.has("-f --force --discard-changes"):
        target = next(iter(options.operands), "HEAD")
        if would_lose(call, (), "@{-1}" if target == "-" else target):
            discards(call, name, "uncommitted changes")


def _checkout(call: Call, options: Options) -> None:
    if _picks_a_side(call, options):
        return
    operands = [] if options.has("-b -B --orphan") else options.operands
    # Without `--`, the first word is a path only if no commit goes by that name.
    paths = options.after_dashes or [word for word in operands[1:] if _may_be_path(options, word)]
    paths = paths or [word for word in operands[:1] if _is_path(call, word)]
    if paths or options.has("-p --patch --pathspec-from-file"):
        first = next((word for word in operands[:1] if word not in paths), None)
        source = None if first and _is_path(call, first) else first
        if would_lose(call, paths if source else operands, source):
            discards(call, "checkout", "uncommitted changes")
        call.touch("write", paths)
    else:
        _switch(call, options, "checkout")


def _picks_a_side(call: Call, options: Options) -> bool:
    """Of a conflict, in named files. In a whole folder it also discards the other files' edits."""
    places = (place for path in options.operands for place in call.shell.places(path))
    return options.has("--ours --theirs") and not any(map(os.path.isdir, places))


def _may_be_path(options: Options, word: str) -> bool:
    """Not where an option's value was put after a space, which git would refuse."""
    values = ("checkout", "on-demand", "direct", "inherit")
    return not (options.has("--track --recurse-submodules") and options.operands[0] in values)


def _is_path(call: Call, word: str) -> bool:
    if word.startswith((".", ":", "/", "~")) or word.endswith("/") or is_glob(word):
        return True
    extension = os.path.splitext(word)[1][1:]
    likely = os.path.lexists(call.shell.places(word)[0]) or (
        extension.isalpha() and extension != "x"
    )
    repo = call.context.repo
    return likely and not (repo and any(map(repo.find_commit, (word, f"origin/{word}"))))


def _restore(call: Call, options: Options) -> None:
    index_only = options.has("-S --staged") and not options.has("-W --worktree")
    if not index_only and not _picks_a_side(call, options):
        source = [*options.values("-s --source"), "HEAD" if options.has("-S --staged") else None]
        if would_lose(call, options.operands, source[0]):
            discards(call, "restore", "uncommitted changes")
        call.touch("write", options.operands)


SUBCOMMANDS: dict[str, Callable[[Call, Options], str | None]] = {
    "checkout": _checkout,
    "reset": _reset,
    "restore": _restore,
    "switch": _switch,
}
