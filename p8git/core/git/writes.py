"""Git commands that write or fetch, through GitPython.

Importing it takes longer than a whole hook, and it misreads some indexes, so a change is read
with `Repo.run` instead.
"""

import os
from collections.abc import Sequence
from typing import Any

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import REPOSITORY_VARIABLES, Repo


def git(
    repo: Repo, *args: str, settings: Sequence[str] = (), ok: Sequence[int] = (0,), **more: Any
) -> str:
    """Return git's output. `settings` are `key=value`, and `more` is for `Git.execute`."""
    from git import Git

    options = [word for setting in settings for word in ("-c", setting)]
    # Named outright, or a worktree whose link was deleted would lead git to a repository above.
    place = ["--git-dir", repo.git_dir, *(["--work-tree", repo.root] if repo.has_worktree else [])]
    # GitPython passes the whole environment on, and these could name the user's own index.
    hidden = {name: os.environ.pop(name) for name in REPOSITORY_VARIABLES if name in os.environ}
    try:
        status, output, errors = Git(repo.root).execute(
            ["git", *options, *place, *args],
            with_extended_output=True,
            with_exceptions=False,
            **more,
        )
    finally:
        os.environ.update(hidden)
    if status not in ok:
        cause = " ".join(errors.split()) or f"exit status {status}"
        raise CannotJudge(f"`git {args[0]}` failed: {cause.rstrip('.')}.")
    return str(output)


def stand_in_identity(repo: Repo) -> tuple[str, ...]:
    """The settings that let p8 commit where git knows no user; none where it does."""
    known = git(repo, "var", "GIT_COMMITTER_IDENT", ok=(0, 128))
    return () if known else ("user.name=p8", "user.email=p8@localhost")
