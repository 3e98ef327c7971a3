"""p8 hook. `cli.main` calls the hooks without click; this entry gives them their help."""

import click

from p8git.agents import NAMES
from p8git.surfaces.hooks import GIT_EVENTS, run_hook


@click.command(
    "hook",
    context_settings={"ignore_unknown_options": True},
    epilog=f"Git's events: {', '.join(GIT_EVENTS)}. Agents: {', '.join(NAMES)}.",
)
@click.argument("event")
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def command(event: str, args: tuple[str, ...]) -> int:
    """What git's hooks and the agents' hooks call.

    Git's events take --only CHECK[,CHECK] and --strict before git's own arguments.
    """
    return run_hook(event, args)
