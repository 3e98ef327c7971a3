"""p8's public Python API. Every other module is internal, and may change in any release."""

import os
from collections.abc import Sequence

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
        return answer(repo, request)
