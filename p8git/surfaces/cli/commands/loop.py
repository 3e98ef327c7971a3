"""p8 loop"""

from typing import Any

import click

from p8git.core.git.repo import Repo
from p8git.core.text import read_document, to_stderr
from p8git.runs.loop import lifecycle, state
from p8git.surfaces.cli import loop_display
from p8git.surfaces.cli.options import count_option, format_option
from p8git.surfaces.output.console import BLOCKED, PASSED
from p8git.surfaces.output.json import document, dumps
from p8git.surfaces.output.text import wants_colour

_loop_id = click.argument("loop_id", metavar="[LOOP]", required=False)
_allow = click.option(
    "--allow",
    metavar="RULE",
    multiple=True,
    help="Let a rule such as tests/deleted pass, where the task calls for it.",
)


class _StartByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_start = args and args[0] not in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, ["start", *args] if is_start else args)


@click.group("loop", cls=_StartByDefault)
def command() -> None:
    """Drive an agent until the gates and checks pass.

    \b
        p8 loop --agent NAME "task"

    is short for `p8 loop start`. The agent works in a branch and worktree of its own, by the
    law of the commit that it starts from. Nothing is pushed. Where LOOP is left out, it is the
    one that is running, else the latest.
    """


@command.command()
@click.argument("task", default="")
@click.option("--agent", required=True, metavar="NAME", help="An agent CLI in the law's `models`.")
@click.option(
    "--strategy",
    type=click.Choice(state.STRATEGIES),
    help="qa: change, gate, fix. stories: story by story, each with a critic. team: plan, PRD, "
    "implement, verify, fix.  [default: qa; with --prd, stories]",
)
@click.option("--prd", metavar="FILE", help="The stories. Without it, the agent writes them.")
@click.option("--critic", metavar="NAME", help="The model that judges stories, or verifies.")
@count_option("--max-rounds", 20, 1, "How many turns the agent gets.")
@click.option("--name", metavar="LOOP", help="What to call the loop and its branch.")
@_allow
@format_option()
def start(task: str, strategy: str | None, prd: str | None, form: str, **options: Any) -> int:
    """Start a loop from HEAD. A TASK of - is read from standard input."""
    order = lifecycle.Order(
        task=read_document(task) if task == "-" else task,
        strategy=strategy or ("qa" if prd is None else "stories"),
        prd=None if prd is None else read_document(prd),
        **options,
    )
    with Repo() as repo:
        return _show(lifecycle.start(repo, order, to_stderr), form)


@command.command()
@_loop_id
@click.option("--max-rounds", type=click.IntRange(min=1), metavar="N", help="A new limit.")
@_allow
@format_option()
def resume(loop_id: str | None, max_rounds: int | None, allow: tuple[str, ...], form: str) -> int:
    """Carry on with a loop that has halted, or was killed."""
    with Repo() as repo:
        store = state.find(repo, loop_id)
        return _show(lifecycle.resume(repo, store, max_rounds, allow, to_stderr), form)


@command.command()
@_loop_id
@format_option()
def status(loop_id: str | None, form: str) -> None:
    """Show where a loop stands."""
    with Repo() as repo:
        _show(state.find(repo, loop_id).load(), form)


@command.command()
@_loop_id
@format_option()
def history(loop_id: str | None, form: str) -> None:
    """Show a loop's rounds."""
    with Repo() as repo:
        store = state.find(repo, loop_id)
        loop = store.load()
    if form == "json":
        _show(loop, form)
    else:
        print(*loop_display.history(loop), f"The agent's answers are in {store.folder}", sep="\n")


@command.command("list")
@format_option()
def list_loops(form: str) -> None:
    """List the repository's loops, the latest first."""
    with Repo() as repo:
        loops = [state.Store(repo, loop_id).load() for loop_id in state.loop_ids(repo)]
    if form == "json":
        print(document(loops=list(map(loop_display.as_dict, loops))))
    else:
        print("\n".join(map(loop_display.headline, loops)) or "p8: there are no loops")


@command.command()
@_loop_id
def pause(loop_id: str | None) -> None:
    """Have a running loop halt after its current round."""
    with Repo() as repo:
        store = state.find(repo, loop_id)
        store.ask_to("pause")
    print(f"p8: loop {store.id} will pause after this round")


@command.command()
@_loop_id
def stop(loop_id: str | None) -> None:
    """End a running loop's agent or gate now. It can still be resumed."""
    with Repo() as repo:
        store = state.find(repo, loop_id)
        store.ask_to("stop")
    print(f"p8: loop {store.id} is stopping")


@command.command()
@click.argument("loop_id", metavar="LOOP")
def remove(loop_id: str) -> None:
    """Delete a loop's worktree and record. Its branch stays."""
    with Repo() as repo:
        lifecycle.remove(repo, state.find(repo, loop_id))
    print(f"p8: loop {loop_id} is removed; its work is on the branch {state.branch_of(loop_id)}")


def _show(loop: state.Loop, form: str) -> int:
    if form == "json":
        print(dumps(loop_display.as_dict(loop)))
    else:
        print(*loop_display.status(loop, wants_colour()), sep="\n")
    return PASSED if loop.passed else BLOCKED
