"""Whether a git command that overwrites files would lose anything. In doubt, it would."""

import os
from collections.abc import Iterator, Sequence

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.guard.call import Call
from p8git.guard.options import Options
from p8git.guard.paths import real, tidy, within
from p8git.guard.places import is_scratch
from p8git.guard.values import is_known

OWN_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix"
_ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
# After any other git command, the tree or the branch is no longer as git shows it now.
_LEAVE_THE_TREE = {"status", "diff", "log", "show", "fetch", "push", "remote", "rev-parse", "grep"}
_LEAVE_THE_TREE |= {"ls-files", "blame", "restore", "clean", "stash push", "stash list", "branch"}
_MOST_LOOKS = 20  # each runs git


def in_scratch_repository(call: Call) -> bool:
    """Whether git would work on a repository in the temp folder that shares nothing with others."""
    if _is_redirected(call) or any(_links(words) for words in _earlier(call)):
        return False
    folders = [real(folder) if is_known(folder) else "/" for folder in call.shell.folders]
    # A `.git` that is a file or a link leads to another repository, as a worktree's does.
    marks = (f"{above}/.git" for folder in folders for above in _upward(folder))
    return all(is_scratch(call.context, folder) for folder in folders) and not any(
        os.path.isfile(mark) or os.path.islink(mark) for mark in marks
    )


def is_scratch_history(call: Call, path: str) -> bool:
    """Whether `path` is the `.git` of a repository in the temp folder, old or just made."""
    if os.path.basename(path.rstrip("/")) != ".git" or any(map(_links, _earlier(call))):
        return False
    is_new = any(_subcommand(words) in ("init", "clone") for words in _earlier(call))
    places = [real(place) if is_known(place) else "/" for place in call.shell.places(path)]
    return all(
        is_scratch(call.context, os.path.dirname(place)) and (is_new or os.path.isdir(place))
        for place in places
    )


def would_lose(
    call: Call, paths: Sequence[str] = (), source: str | None = "HEAD", *, moves: bool = False
) -> bool:
    """Whether work is lost if `paths`, or all files, become as in `source` (None is the index).

    With `moves`, the current branch goes to `source` too.
    """
    repo = call.context.repo
    earlier = [name for name in map(_subcommand, _earlier(call)) if name is not None]
    harmless = _LEAVE_THE_TREE | ({"checkout", "switch"} if source in ("HEAD", None) else set())
    if not repo or _is_redirected(call) or len(earlier) > _MOST_LOOKS:
        return True
    # What is known only at run time is marked by characters that cannot be printed.
    if not harmless.issuperset(earlier) or not all(map(str.isprintable, paths)):
        return True
    commit = commit_named(repo, source or "HEAD")
    if commit is None or not all(_is_in_project(call, folder) for folder in call.shell.folders):
        return True
    if _was_written(call, paths):
        return True
    try:
        for folder in call.shell.folders:
            there = _opened(repo, real(folder))
            if _has_edits(there, paths, staged_too=source is not None):
                return True
            if commit != repo.head and _overwrites_untracked(call, there, commit, paths):
                return True
        return moves and commit != repo.head and _strands_commits(repo, commit)
    except CannotJudge:  # a path or an option that git refuses
        return True


def commit_named(repo: Repo, word: str) -> str | None:
    """Not through `Repo.find_commit`, whose reader a word such as `@{u}` may end."""
    if word.startswith("-") or not word.isprintable():
        return None
    found = repo.lines("rev-parse", "--quiet", "--verify", f"{word}^{{commit}}", ok=(0, 1, 128))
    return next(iter(found), None)


def _opened(repo: Repo, folder: str) -> Repo:
    """The repository as the command sees it: from its folder, and with wildcards in paths."""
    there = repo.with_env({"GIT_LITERAL_PATHSPECS": "0"})
    there.root = folder
    return there


def _has_edits(repo: Repo, paths: Sequence[str], *, staged_too: bool) -> bool:
    options = ("--porcelain", "--no-renames", "--untracked-files=no", "--ignore-submodules=none")
    states = (line[:2] for line in repo.lines("status", *options, "--", *paths))
    # A file that was only deleted comes back. One dropped from the index may hold anything.
    if any(state != " D" and (staged_too or state[1] != " ") for state in states):
        return True
    # Git does not look at a file that it was told to assume unchanged.
    listed = repo.lines("ls-files", "-v", "--", *(paths or [":/"]))
    return any(line[0] in "hs" for line in listed)


def _overwrites_untracked(call: Call, repo: Repo, commit: str, paths: Sequence[str]) -> bool:
    options = ("--name-status", "-z", "--no-renames", "--no-relative")
    fields = os.fsdecode(repo.run("diff", *options, "HEAD", commit, "--", *paths)).split("\0")
    places = (f"{call.context.root}/{path}" for path in fields[1::2])
    changed = dict(zip(places, fields[::2], strict=False))
    if paths:  # so that the law cannot be brought back from an old commit under a folder's name
        call.touch("write", changed)
    return any(kind == "A" and os.path.lexists(path) for path, kind in changed.items())


def _strands_commits(repo: Repo, commit: str) -> bool:
    """Whether the current branch has a commit that no other branch or tag would keep."""
    others = (f"--exclude={repo.branch}", "--branches", "--remotes", "--tags")
    return bool(repo.run("rev-list", "-1", "HEAD", "--not", commit, *others))


def _was_written(call: Call, paths: Sequence[str]) -> bool:
    """Whether the command line itself changes one of these files first."""
    plain = paths and not any(mark in path for path in paths for mark in "*?[:")
    aims = [tidy(p) for path in paths for p in call.shell.places(path)] if plain else None
    steps = (step for step in call.walker.steps if _subcommand(step.words) is None)
    written = (tidy(a.path) for step in steps for a in step.accesses if a.operation == "write")
    return any(within(path, *(aims or [call.context.root])) for path in written)


def _is_in_project(call: Call, folder: str) -> bool:
    if not (is_known(folder) and os.path.isdir(folder)):
        return False
    tops = (above for above in _upward(real(folder)) if os.path.lexists(f"{above}/.git"))
    return next(tops, None) == call.context.root


def _is_redirected(call: Call) -> bool:
    outer = Options(call.args, OWN_OPTIONS, leading=True)
    settings = " ".join(outer.values("-c --config-env")).lower()
    named = outer.has("--git-dir --work-tree --icase-pathspecs") or "core.worktree" in settings
    return named or any(name in call.shell.variables for name in _ELSEWHERE)


def _earlier(call: Call) -> list[Sequence[str]]:
    return [step.words for step in call.walker.steps if step is not call.step and step.words]


def _subcommand(words: Sequence[str]) -> str | None:
    if os.path.basename("".join(words[:1])) != "git":
        return None
    name, *args = Options(words[1:], OWN_OPTIONS, leading=True).operands or [""]
    return f"stash {next(iter(Options(args, '-m').operands), 'push')}" if name == "stash" else name


def _links(words: Sequence[str]) -> bool:
    """Whether this may make a folder in the temp folder lead to a real repository."""
    return os.path.basename(words[0]) in ("ln", "mv") or _subcommand(words) == "worktree"


def _upward(folder: str) -> Iterator[str]:
    while folder != (parent := os.path.dirname(folder)):
        yield folder
        folder = parent
