"""p8 decision capture"""

import click

from p8git.core.git.repo import Repo
from p8git.surfaces.cli.options import format_option
from p8git.surfaces.output.console import show


@click.command("capture")
@click.option(
    "--transcript",
    "path",
    metavar="FILE",
    required=True,
    help="An agent's session log, or plain text.",
)
@click.option("--model", metavar="NAME", help="Use this entry of `models`.")
@click.option("--dry-run", is_flag=True, help="Show what would be recorded, and write nothing.")
@format_option()
def command(path: str, model: str | None, dry_run: bool, form: str) -> int:
    """Have a model record the decisions made in a conversation.

    It skips those already recorded, appends the rest, and reviews the chain for contradictions.
    """
    # Imported here, so that the other decision commands do not wait for them.
    from p8git.core.findings import CheckStatus, Verdict
    from p8git.judge import modes
    from p8git.judge.force import law_in_force
    from p8git.runs.audit import transcript
    from p8git.runs.audit.capture import capture

    with Repo() as repo:
        law = law_in_force(modes.branch(repo))
        found = capture(repo, law, transcript.read(path), model=model, dry_run=dry_run)
        scope = "decision capture" if found else "no new decisions"
        return show(
            Verdict(found, [CheckStatus("capture", True)], scope=scope, law=law.origin), form
        )
