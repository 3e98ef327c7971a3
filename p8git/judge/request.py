"""A request for a verdict, as `p8 check`, the MCP tool and the Python API all make it."""

from collections.abc import Sequence
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.findings import Evidence, Verdict
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.text import MAX_TEXT_BYTES
from p8git.judge import judge, modes
from p8git.judge.force import law_in_force


class Request(NamedTuple):
    staged: bool = False
    base: str | None = None
    head: str | None = None
    all_files: bool = False
    history: bool = False
    message: bytes | None = None  # a message file's content
    title: str | None = None
    report: str | None = None
    skill: str | None = None
    only: Sequence[str] = ()
    strict: bool = False


def answer(repo: Repo, request: Request, progress: modes.Progress | None = None) -> Verdict:
    change = _described(change_for(repo, request, progress), request)
    law = law_in_force(change)
    evidence = Evidence()
    if change.report is not None:
        from p8git.judge import receipts

        evidence = receipts.evidence(change, law)
    return judge(change, law, evidence, only=request.only, strict=request.strict)


def change_for(repo: Repo, request: Request, progress: modes.Progress | None = None) -> Change:
    if request.staged + (request.base is not None) + request.all_files + request.history > 1:
        raise CannotJudge("give only one of --staged, --base, --all and --history.")
    if request.base is not None:
        return modes.pull_request(
            repo, request.base, "HEAD" if request.head is None else request.head
        )
    if request.head is not None:
        raise CannotJudge("--head needs --base.")
    if request.staged:
        return modes.staged(repo)
    if request.all_files:
        return modes.everything(repo)
    return modes.past(repo, progress) if request.history else modes.branch(repo)


def _described(change: Change, request: Request) -> Change:
    if len(request.report or "") > MAX_TEXT_BYTES:
        raise CannotJudge("the report is over the limit of 1 MB. Shorten it.")
    if request.message is not None:
        from p8git.core.git.message import pending_message

        change = change._replace(message=pending_message(change.repo, request.message))
    return change._replace(title=request.title, report=request.report, skill=request.skill)
