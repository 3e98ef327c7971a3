"""Asking git whether it ignores a path."""

import os

from p8git.core.git.repo import Repo


def is_ignored(repo: Repo, path: str) -> bool:
    """Whether a path from the root, which need not exist yet, would stay out of every commit."""
    plain = repo.with_env({"GIT_LITERAL_PATHSPECS": "0"})  # check-ignore refuses the setting
    request = os.fsencode(f"./{path}\0")
    # Status 128 is for a path inside a submodule.
    return bool(plain.run("check-ignore", "-z", "--stdin", stdin=request, ok=(0, 1, 128)))
