"""p8's public Python API. Every other module is internal, and may change in any release."""

import os
from collections.abc import Sequence
from pathlib import Path

from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Finding, Skipped, Verdict
from p8git.core.git.repo import Repo
from p8git.judge.request import Request, answer
from p8git.surfaces.output import render

__all__ = ["CannotJudge", "CheckStatus", "Finding", "Skipped", "Verdict", "check", "render"]


def check(
    path: str | os.PathLike[str] = ".",
    *,
    staged: bool = False,
    base: str | None = None,
    head: str | None = None,
    all_files: bool = False,
    history: bool = False,
    message: str | None = None,
    title: str | None = None,
    report: str | None = None,
    skill: str | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
) -> Verdict:
    """Do what `p8 check` does, in the repository at `path`. `message` and `report` are text.

    Raise CannotJudge where the command would exit with status 2.
    """
    stored = None if message is None else message.encode()
    request = Request(
        staged, base, head, all_files, history, stored, title, report, skill, only, strict
    )
    with Repo(os.fspath(path)) as repo:
        repo.env |= _index_of_the_hook(repo)
        return answer(repo, request)


def _index_of_the_hook(repo: Repo) -> dict[str, str]:
    """Under `git commit -a` or `git commit FILE`, what is committed lies in an index of its own."""
    if not (named := os.environ.get("GIT_INDEX_FILE")):
        return {}
    index = Path(repo.root, named).resolve()
    if (index.parent / "HEAD").exists():  # it lies in some repository's git folder
        is_own = index.parent.samefile(repo.git_dir)
    else:
        is_own = Path.cwd().resolve().is_relative_to(repo.root)
    return {"GIT_INDEX_FILE": str(index)} if is_own else {}
