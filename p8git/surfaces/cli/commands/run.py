"""p8 run"""

import os
import shlex
import sys

import click

from p8git.core.git.repo import Repo
from p8git.core.text import printable
from p8git.guard.context import live_context
from p8git.guard.decide import judge_command
from p8git.guard.log import record
from p8git.runs import processes
from p8git.runs.sandbox.run import sandboxed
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

        limit = min(
            filter(None, (timeout, context.timeout, context.law.config["sandbox"]["timeout"]))
        )
        with sandboxed(repo, context.law, words, here, skill) as wrapped:
            status = processes.run(wrapped, cwd=here, timeout=limit, attached=True).status
    if status is None:
        print(f"p8: the command timed out after {limit:g} s and was ended.", file=sys.stderr)
    return TIMED_OUT if status is None else status
