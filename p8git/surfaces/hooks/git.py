"""Git's hooks, called by git itself or through the pre-commit framework."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.findings import Verdict
from p8git.core.git import diff, message
from p8git.core.git.change import Change, Stage
from p8git.core.git.repo import Repo
from p8git.core.text import to_stderr
from p8git.judge import judge, modes
from p8git.judge.force import law_in_force
from p8git.surfaces.output.console import BLOCKED, PASSED, show
from p8git.surfaces.setup import PROBE_VARIABLE

if TYPE_CHECKING:
    from p8git.judge.pushes import Update


class Call(NamedTuple):
    """A hook's arguments. Options come first, since pre-commit puts file names last."""

    operands: Sequence[str]
    only: Sequence[str] = ()
    strict: bool = False
    framework: bool = False  # called by the pre-commit framework

    def judge(self, change: Change) -> Verdict:
        return judge(change, law_in_force(change), only=self.only, strict=self.strict)


def run_git_hook(event: str, args: Sequence[str]) -> int:
    if token := os.environ.get(PROBE_VARIABLE):
        # `p8 doctor` wants to see a refusal get through, so this is no way around the hook.
        print(f"p8: {event} reached p8: {token}")
        return BLOCKED
    call = _parse(args)
    run = {"commit-msg": _commit_msg, "pre-push": _pre_push, "pre-receive": _pre_receive}
    ahead: dict[str, list[tuple[str, ...]]] = {
        "pre-commit": [diff.STAGED],
        "commit-msg": [diff.STAGED, message.SETTINGS],
    }
    with Repo(ahead=ahead.get(event)) as repo:
        verdicts = run.get(event, _pre_commit)(repo, call)
        return max((show(verdict) for verdict in verdicts), default=PASSED)


def _parse(args: Sequence[str]) -> Call:
    call = Call(list(args))
    # A staged file may be named like an option; it must not act as one.
    while call.operands and call.operands[0][:2] == "--" and not os.path.lexists(call.operands[0]):
        option, *rest = call.operands
        name, _, value = option.partition("=")
        if name == "--only" and (value or rest):
            call = call._replace(only=[*call.only, *(value or rest.pop(0)).split(",")])
        elif option == "--strict":
            call = call._replace(strict=True)
        elif option == "--framework":
            call = call._replace(framework=True)
        else:
            raise CannotJudge(f"unknown hook option '{option}'. Hooks take --only and --strict.")
        call = call._replace(operands=rest)
    return call


def _pre_commit(repo: Repo, call: Call) -> Iterator[Verdict]:
    # The framework sets nothing to mark a run by hand, but git sets this in every commit.
    if call.framework and ("PRE_COMMIT_TO_REF" in repo.env or "GIT_INDEX_FILE" not in repo.env):
        from p8git.surfaces.hooks.framework import run_by_hand

        yield run_by_hand(repo, call.operands, call.judge)
    else:
        yield call.judge(modes.staged(repo)._replace(stage="commit"))


def _commit_msg(repo: Repo, call: Call) -> Iterator[Verdict]:
    change = modes.staged(repo)
    # A `files:` or `exclude:` at the top of a pre-commit config can withhold the file's name.
    usual = "MERGE_MSG" if change.merged and "GIT_AUTHOR_DATE" not in repo.env else "COMMIT_EDITMSG"
    path = call.operands[0] if call.operands else os.path.join(repo.git_dir, usual)
    pending = message.pending_message(repo, message.read_message(path))
    # No steps: pre-commit has already scanned the files.
    change = change._replace(
        message=pending, steps=lambda: (), scope="commit message", stage="commit"
    )
    verdict = call._replace(only=call.only or ("messages", "secrets", "decisions")).judge(change)
    if verdict.findings:  # pre-commit's line has said "passed" for this commit already
        yield verdict


def _pre_push(repo: Repo, call: Call) -> Iterator[Verdict]:
    from p8git.core.git.branches import Branches
    from p8git.judge.pushes import Update, object_id, outgoing
    from p8git.surfaces.hooks.framework import pushed

    if call.framework:
        remote, updates = pushed(repo)
    else:
        remote = call.operands[0] if call.operands else "origin"
        updates = [Update(ref, object_id(old), object_id(new)) for _, new, ref, old in _lines(4)]
    return _pushed(repo, call, "push", updates, partial(outgoing, repo, Branches(repo), remote))


def _pre_receive(repo: Repo, call: Call) -> Iterator[Verdict]:
    from p8git.core.git.branches import Branches
    from p8git.judge.pushes import Update, incoming, object_id

    updates = [Update(ref, object_id(old), object_id(new)) for old, new, ref in _lines(3)]
    return _pushed(repo, call, "receive", updates, partial(incoming, repo, Branches(repo)))


def _pushed(
    repo: Repo,
    call: Call,
    stage: Stage,
    updates: "Sequence[Update]",
    change_of: "Callable[[Update], Change | None]",
) -> Iterator[Verdict]:
    from p8git.judge.policy import Asked
    from p8git.judge.tags import each_change
    from p8git.runs.stages import Occasion, verdict_at

    def at_this_stage(update: "Update") -> Change | None:
        change = change_of(update)
        return change and change._replace(stage=stage)

    occasion = Occasion(Asked(call.only, call.strict), progress=to_stderr)
    for change, law in each_change(repo, updates, at_this_stage):
        yield verdict_at(change, law, occasion)


def _lines(width: int) -> list[list[str]]:
    """The ref updates on standard input. A local ref, which comes first, may hold spaces."""
    lines = [
        os.fsdecode(line).rsplit(" ", width - 1)
        for line in sys.stdin.buffer.read().splitlines()
        if line
    ]
    if any(len(fields) != width for fields in lines):
        raise CannotJudge(f"expected git's ref updates on standard input, {width} fields a line.")
    return lines
