"""The paths of a project's files, with or without a repository."""

import os

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo


def project_paths(root: str) -> list[str]:
    """Those that are tracked, or could be. Outside a repository, all under `root`."""
    try:
        with Repo(root) as repo:
            if repo.has_worktree and os.path.samefile(repo.root, root):
                listing = repo.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
                return list(dict.fromkeys(os.fsdecode(listing).split("\0")[:-1]))
    except CannotJudge:
        pass
    paths = []
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if name not in (".git", ".venv", "node_modules")]
        paths += [os.path.relpath(f"{folder}/{name}", root).replace(os.sep, "/") for name in names]
    return paths
