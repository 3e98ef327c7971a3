"""A linked worktree on a branch of its own, in which p8 makes the commits."""

import os
import shutil
from contextlib import suppress

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.git.settings import worktrees
from p8git.core.git.writes import git, stand_in_identity

# The user's hooks would refuse a round that fails, which is committed all the same.
_SETTINGS = (f"core.hooksPath={os.devnull}", "core.sparseCheckout=false", "commit.gpgSign=false")


def _git(repo: Repo, *args: str, settings: tuple[str, ...] = ()) -> str:
    return git(repo, *args, settings=_SETTINGS + settings)


def has_branch(repo: Repo, branch: str) -> bool:
    return repo.find_commit(f"refs/heads/{branch}") is not None


def open_workspace(repo: Repo, path: str, branch: str, commit: str) -> Repo:
    """Return the worktree at `path`, first making it at `commit` if it is missing or half made.

    The caller must be the only one at work there.
    """
    others = worktrees(repo)
    own = others.pop(os.path.realpath(path), None)
    for other, attributes in others.items():
        if f"branch refs/heads/{branch}" in attributes:
            raise CannotJudge(
                f"{branch} is checked out in {other}. Switch to another branch there."
            )
    # Git keeps a worktree locked until its first checkout is complete.
    is_whole = own is not None and not any(line.startswith("locked") for line in own)
    if not (is_whole and os.path.isfile(os.path.join(path, ".git"))):
        remove_workspace(repo, path)
        start = repo.find_commit(f"refs/heads/{branch}") or commit
        _git(repo, "worktree", "add", "--quiet", "--no-track", "-B", branch, path, start)
    workspace = Repo(path)
    for lock in (f"{workspace.git_dir}/index.lock", f"{repo.common_dir}/refs/heads/{branch}.lock"):
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(lock)  # left by a kill
    return workspace


def remove_workspace(repo: Repo, path: str) -> None:
    """Delete the worktree, and keep its branch."""
    shutil.rmtree(path, ignore_errors=True)
    if os.path.realpath(path) in worktrees(repo):
        _git(repo, "worktree", "remove", "--force", "--force", path)


def commit_all(workspace: Repo, branch: str, parent: str, message: str) -> str:
    """Put what is on disk on `branch`, as one commit after `parent`; none, if nothing differs.

    Whatever else was done with git there (commits, another branch, a merge, files marked as
    unchanged) leaves no trace. Return the branch's new tip.
    """
    if not os.path.isfile(os.path.join(workspace.root, ".git")):
        raise CannotJudge(f"{workspace.root} is no longer a worktree. Resume to have it remade.")
    _git(workspace, "read-tree", parent)
    _git(workspace, "add", "--all")
    tree = _git(workspace, "write-tree")
    commit = parent
    if tree != workspace.read_object(f"{parent}^{{tree}}", limit=0).id:
        author = stand_in_identity(workspace)
        commit = _git(workspace, "commit-tree", "-p", parent, "-m", message, tree, settings=author)
    _point(workspace, branch, commit, "--mixed")
    return commit


def restore(workspace: Repo, branch: str, commit: str, *, keep_edits: bool = False) -> None:
    """Return to `commit`. Files that git ignores, such as installed packages, stay."""
    _point(workspace, branch, commit, "--mixed" if keep_edits else "--hard")
    _git(workspace, "clean", "--force", "-d", "--quiet")


def _point(workspace: Repo, branch: str, commit: str, mode: str) -> None:
    _git(workspace, "symbolic-ref", "HEAD", f"refs/heads/{branch}")
    _git(workspace, "reset", "--quiet", "--no-recurse-submodules", mode, commit, "--")


def ignored_files(workspace: Repo) -> list[str]:
    """The files that git ignores, except those in a folder that it ignores whole."""
    options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
    paths = os.fsdecode(workspace.run("ls-files", *options)).split("\0")[:-1]
    return [path for path in paths if not path.endswith("/")]
