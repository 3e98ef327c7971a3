"""p8 signoff"""

import click

from p8git.core.git.repo import Repo
from p8git.core.text import read_document, to_stderr
from p8git.runs.audit.prompt import brief_from
from p8git.runs.signoff import recorded, sign_off
from p8git.surfaces.cli.options import format_option, transcript_option
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("signoff")
@click.option("--goal", metavar="TEXT", multiple=True, help="What the user asked for.")
@transcript_option
@click.option("--report", metavar="FILE", help="A pull request report to judge (- for stdin).")
@click.option(
    "--show",
    "shown",
    metavar="[REF]",
    is_flag=False,
    flag_value="",
    help="Run nothing: show the sign-off of the working tree, or of REF's tree.",
)
@format_option(FORMATS)
def command(
    goal: tuple[str, ...], transcript: str | None, report: str | None, shown: str | None, form: str
) -> int:
    """Run the checks, every gate and the required audit, and record the result.

    The record is a git note in refs/notes/p8, bound to the exact tree. A local note is evidence,
    not proof: anyone who can write to the repository can write one.
    """
    with Repo() as repo:
        if shown is not None:
            return show(recorded(repo, shown or None), form)
        brief = brief_from(goal, transcript)
        text = None if report is None else read_document(report)
        verdict = sign_off(
            repo, goal=brief.goal, intent=brief.intent, report=text, progress=to_stderr
        )
        return show(verdict, form)
