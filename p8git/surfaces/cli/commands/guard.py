"""p8 guard"""

import json
import os
import sys
from typing import Literal

import click

from p8git.core.git.repo import Repo
from p8git.core.showing import paint
from p8git.core.text import decode, printable
from p8git.guard.context import Context, live_context
from p8git.guard.decide import judge_command, judge_path, refusal
from p8git.guard.decision import Decision, strictest
from p8git.judge.force import law_on_disk
from p8git.surfaces.cli.options import format_option
from p8git.surfaces.output.console import BLOCKED, PASSED
from p8git.surfaces.output.text import wants_colour

_STYLES = {"allow": "passed", "ask": "warning", "deny": "error"}


@click.command("guard")
@click.option("--command", "text", metavar="TEXT", help="A shell command to judge.")
@click.option("--path", metavar="PATH", help="A file or folder to judge.")
@click.option(
    "--operation",
    type=click.Choice(["read", "write", "delete"]),
    help="What would be done to --path.  [default: read]",
)
@click.option("--batch", is_flag=True, help='Read one {"command": ...} a line; answer in JSON.')
@click.option("--skill", metavar="NAME", help="Apply this skill's whole fence, and no other's.")
@click.option("--working-tree", is_flag=True, help="Try the law on disk, not the one at HEAD.")
@format_option()
def command(
    text: str | None,
    path: str | None,
    operation: Literal["read", "write", "delete"] | None,
    batch: bool,
    skill: str | None,
    working_tree: bool,
    form: str,
) -> int:
    """Say whether a command or file operation is allowed. Nothing is run.

    Exit status: 0 for allow, 1 for ask or deny. With --batch it is 0.
    """
    if batch == (text is not None or path is not None):
        raise click.UsageError("Give --command, --path or --batch; --batch goes alone.")
    if operation and path is None:
        raise click.UsageError("--operation needs --path.")
    with Repo() as repo:
        repo.require_worktree()
        law = law_on_disk(repo.root) if working_tree else None
        context = live_context(repo, skill, os.getcwd(), law)
        if batch:
            for line in filter(bytes.strip, sys.stdin.buffer):
                print(json.dumps(_judge_line(context, line).as_dict()), flush=True)
            return PASSED
        decisions = [] if text is None else [judge_command(context, text)]
        if path is not None:
            decisions.append(judge_path(context, path, operation or "read"))
    decision = strictest(*decisions)
    print(json.dumps(decision.as_dict()) if form == "json" else _render(decision))
    return PASSED if decision.allowed else BLOCKED


def _judge_line(context: Context, line: bytes) -> Decision:
    try:
        request = json.loads(decode(line))
    except (ValueError, RecursionError):
        request = None
    match request:
        case {"command": str(text)}:
            return judge_command(context, text)
        case {"path": str(path), "operation": "read" | "write" | "delete" as operation}:
            return judge_path(context, path, operation)
    return refusal('The line is not JSON of the form {"command": "..."}.')


def _render(decision: Decision) -> str:
    label = decision.decision + (f"[{decision.rule}]" if decision.rule else "")
    label = paint(label, _STYLES[decision.decision], wants_colour())
    if decision.allowed:
        return label
    return f"{label}: {decision.reason}\n  = instead: {printable(decision.safer or '')}"
