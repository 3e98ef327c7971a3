"""p8 run"""

import os
import shlex
import sys

import click

from p8git.core.git.repo import Repo
from p8git.core.text import printable, to_stderr
from p8git.guard.context import live_context
from p8git.guard.decide import judge_command
from p8git.guard.log import record
from p8git.runs import processes
from p8git.runs.sandbox.run import sandboxed
from p8git.runs.sandbox.switches import left_stale, would_leave_stale
from p8git.surfaces.cli.options import timeout_option
from p8git.surfaces.output.console import BLOCKED

TIMED_OUT = 124  # as timeout(1) has it


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.option("--skill", metavar="NAME", help="Apply all of this skill's fence.")
@timeout_option("End it sooner than the law would.")
@click.argument("words", metavar="-- COMMAND [ARG]...", nargs=-1, required=True)
def command(skill: str | None, timeout: float | None, words: tuple[str, ...]) -> int:
    """Run a command past the guard and inside the sandbox.

    The exit status is the command's own; 1 if the guard stops it, 124 if it runs out of time.
    """
    with Repo() as repo:
        repo.require_worktree()
        here, text = os.getcwd(), shlex.join(words)
        context = live_context(repo, skill, here)
        decision = judge_command(context, text)
        record(repo, decision, text, "run", context.law)
        if not decision.allowed:
            reason = f"p8: {decision.decision} [{decision.rule}]: {decision.explained()}"
            print(printable(reason), file=sys.stderr)
            may_ask = decision.decision == "ask" and sys.stdin.isatty()
            if not (may_ask and click.confirm("Run it anyway?", err=True)):
                return BLOCKED

        if fenced := would_leave_stale(repo, context, text):
            reason = f"p8: git would have to replace {fenced[0]}, which is read-only in the sandbox"
            to_stderr(printable(f"{reason}, so nothing was run. Run it without `p8 run`."))
            return BLOCKED

        before = repo.head
        limit = min(
            filter(None, (timeout, context.timeout, context.law.config["sandbox"]["timeout"]))
        )
        with sandboxed(repo, context.law, words, here, skill) as wrapped:
            status = processes.run(wrapped, cwd=here, timeout=limit, attached=True).status
        if stale := left_stale(repo, context, before):
            mend = shlex.join(["git", "restore", "--source=HEAD", "-SW", "--", *stale])
            reason = "p8: HEAD moved, but the sandbox kept git from replacing the law's files."
            to_stderr(printable(f"{reason} Run `{mend}` in {repo.root}."))
            return status or BLOCKED
    if status is None:
        print(f"p8: the command timed out after {limit:g} s and was ended.", file=sys.stderr)
    return TIMED_OUT if status is None else status
