"""A repository's own git settings and hooks folder."""

import os

from p8git.core.git.repo import Repo
from p8git.core.git.writes import git


def set_config(repo: Repo, key: str, value: str) -> None:
    git(repo, "config", "--local", key, value)


def remove_section(repo: Repo, section: str) -> None:
    git(repo, "config", "--local", "--remove-section", section, ok=(0, 128))  # 128: there was none


def git_path(repo: Repo, name: str) -> str:
    """Where git keeps `name`, such as "hooks". It honours worktrees and `core.hooksPath`."""
    return os.path.normpath(os.path.join(repo.root, repo.lines("rev-parse", "--git-path", name)[0]))


def hooks_are_shared(repo: Repo) -> bool:
    """Whether `core.hooksPath` names one folder for all of the user's repositories."""
    own = git(repo, "config", "--local", "--includes", "core.hooksPath", ok=(0, 1))
    return bool(repo.config("core.hooksPath")) and not own


def worktrees(repo: Repo) -> dict[str, list[str]]:
    """Each worktree's attributes, by its real path."""
    listing = git(repo, "worktree", "list", "--porcelain")
    records = (record.split("\n") for record in listing.strip().split("\n\n"))
    return {os.path.realpath(first.removeprefix("worktree ")): rest for first, *rest in records}


def run_hook_file(repo: Repo, path: str, args: list[str], stdin: str, env: dict[str, str]) -> str:
    """Start a hook through git's own shell. Return its output, then a line "exit N"."""
    script = 'alias.p8-hook=!run() { "$@" 2>&1; printf "\\nexit %s" $?; }; run'
    words = ["env", *(f"{name}={value}" for name, value in env.items()), path, *args]
    return repo.run("-c", script, "p8-hook", *words, stdin=stdin.encode()).decode(errors="replace")
