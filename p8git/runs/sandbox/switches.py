"""Git cannot replace a file that the sandbox holds read-only, so a switch would stop half way."""

import os
from collections.abc import Sequence

from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import is_under
from p8git.guard.context import Context
from p8git.guard.options import Options
from p8git.guard.programs.git_losses import OWN_OPTIONS, commit_named
from p8git.guard.walk import follow
from p8git.runs.sandbox.plan import make_plan

# Each with the range whose changes it writes to the working tree.
_RANGES = {
    **dict.fromkeys(("switch", "checkout", "reset", "rebase"), "HEAD..{0}"),
    "merge": "HEAD...{0}",
    **dict.fromkeys(("cherry-pick", "revert"), "{0}^!"),
}
_VALUED = "-c -C -b -B -m -s -X -x --create --force-create --message --strategy --exec"


def would_leave_stale(repo: Repo, context: Context, command: str) -> list[str]:
    """The fenced files that a git command in this command line would have to replace."""
    steps = (step.words for step in follow(context, command) if step.words)
    ranges = [_range(repo, words) for words in steps if os.path.basename(words[0]) == "git"]
    return _fenced(repo, context, [p for spec in ranges if spec for p in _changed(repo, spec)])


def left_stale(repo: Repo, context: Context, before: str | None) -> list[str]:
    """The fenced files that a script or a pull has moved HEAD away from, since `before`.

    They are not written from here: that would let a command change the hooks by committing them.
    """
    after = commit_named(repo, "HEAD")
    if not (before and after) or before == after:
        return []
    moved = _fenced(repo, context, _changed(repo, f"{before}..{after}"))
    return _changed(repo, after, *moved) if moved else []


def _range(repo: Repo, words: Sequence[str]) -> str | None:
    name, *args = Options(words[1:], OWN_OPTIONS, leading=True).operands or [""]
    is_switch = name in ("switch", "checkout")
    options = Options(args, _VALUED.replace("-m ", "") if is_switch else _VALUED)
    names_files = options.after_dashes or (name == "checkout" and len(options.operands) > 1)
    if name not in _RANGES or names_files or (name == "reset" and not options.has("--hard --keep")):
        return None
    target = next(iter(options.operands), "HEAD" if is_switch or name == "reset" else "@{upstream}")
    guesses = ("@{-1}",) if target == "-" else (target, f"origin/{target}")
    commit = next(filter(None, (commit_named(repo, guess) for guess in guesses)), None)
    return _RANGES[name].format(commit) if commit and repo.head else None


def _changed(repo: Repo, spec: str, *paths: str) -> list[str]:
    listing = repo.run("diff", "--name-only", "--no-renames", "-z", spec, "--", *paths, ok=(0, 128))
    return os.fsdecode(listing).split("\0")[:-1]


def _fenced(repo: Repo, context: Context, paths: Sequence[str]) -> list[str]:
    if not paths:
        return []
    plan = make_plan(repo, context)
    return [p for p in paths if is_under(f"{context.root}/{p}", *plan.read_only, *plan.hidden)]
