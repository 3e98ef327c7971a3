"""Where `core.hooksPath` points, without a process in the usual case that it is not set."""

import os
from contextlib import suppress

from p8git.core.git.repo import Repo


def chosen_hooks_folder(repo: Repo) -> str | None:
    """The setting as it is written: absolute, or from the root."""
    chosen = repo.config("core.hooksPath") if _may_be_set(repo) else None
    return os.path.expanduser(chosen) if chosen else None


def _may_be_set(repo: Repo) -> bool:
    if any(name.startswith("GIT_CONFIG") for name in repo.env):
        return True
    user = repo.env.get("XDG_CONFIG_HOME") or "~/.config"
    local = (f"{repo.common_dir}/config", f"{repo.git_dir}/config.worktree")
    for path in (*local, "~/.gitconfig", f"{user}/git/config", "/etc/gitconfig"):
        with suppress(OSError), open(os.path.expanduser(path), "rb") as file:
            text = file.read().lower()
            if b"hookspath" in text or b"[include" in text:
                return True
    return False
