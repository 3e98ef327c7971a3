"""A repository's own git settings and hooks folder."""

import os

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo


def _config(repo: Repo, *args: str, ok: tuple[int, ...] = (0,)) -> None:
    from git import Git

    status, _, errors = Git(repo.root).execute(
        ["git", "--git-dir", repo.git_dir, "config", "--local", *args],
        with_extended_output=True,
        with_exceptions=False,
    )
    if status not in ok:
        raise CannotJudge(f"cannot write git's config: {errors}")


def set_config(repo: Repo, key: str, value: str) -> None:
    _config(repo, key, value)


def remove_section(repo: Repo, section: str) -> None:
    _config(repo, "--remove-section", section, ok=(0, 128))  # 128: there was none


def stand_in_identity(repo: Repo) -> tuple[str, ...]:
    """The settings that let p8 commit where git knows no user; none where it does."""
    known = repo.run("var", "GIT_COMMITTER_IDENT", ok=(0, 128))
    return () if known else ("user.name=p8", "user.email=p8@localhost")


def git_path(repo: Repo, name: str) -> str:
    """Where git keeps `name`, such as "hooks". It honours worktrees and `core.hooksPath`."""
    return os.path.normpath(os.path.join(repo.root, repo.lines("rev-parse", "--git-path", name)[0]))


def hooks_are_shared(repo: Repo) -> bool:
    """Whether `core.hooksPath` names one folder for all of the user's repositories."""
    setting = repo.lines("config", "--show-scope", "--get", "core.hooksPath", ok=(0, 1))
    return any(line.startswith(("global", "system")) for line in setting)


def run_hook_file(repo: Repo, path: str, args: list[str], stdin: str, env: dict[str, str]) -> str:
    """Start a hook through git's own shell. Return its output, then a line "exit N"."""
    script = 'alias.p8-hook=!run() { "$@" 2>&1; printf "\\nexit %s" $?; }; run'
    words = ["env", *(f"{name}={value}" for name, value in env.items()), path, *args]
    return repo.run("-c", script, "p8-hook", *words, stdin=stdin.encode()).decode(errors="replace")
