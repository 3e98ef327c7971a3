"""p8 check"""

from typing import Any

import click

from p8git.core.git.message import read_message
from p8git.core.git.repo import Repo
from p8git.core.text import read_document
from p8git.judge.request import Request, answer
from p8git.surfaces.cli.options import format_option, only_option, progress
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("check")
@click.option("--staged", is_flag=True, help="Judge the index against HEAD.")
@click.option("--base", metavar="REF", help="Judge as a pull request into REF.")
@click.option("--head", metavar="REF", help="With --base: the branch to judge.  [default: HEAD]")
@click.option("--all", "all_files", is_flag=True, help="Judge every tracked file as if new.")
@click.option("--history", is_flag=True, help="Look for secrets in every commit.")
@click.option("--message-file", metavar="FILE", help="A commit message to judge as well.")
@click.option("--title", metavar="TEXT", help="A pull request's title to judge as well.")
@click.option("--report", metavar="FILE", help="A pull request's report to judge (- for stdin).")
@click.option("--skill", metavar="NAME", help="The skill that the report must follow.")
@only_option
@click.option("--strict", is_flag=True, help="Let warnings block.")
@format_option(FORMATS)
def command(message_file: str | None, report: str | None, form: str, **options: Any) -> int:
    """Give one verdict on a change.

    With no option, the change is all that this branch would bring: its commits since it left
    a protected branch, and staged, unstaged and untracked work.
    """
    request = Request(
        message=None if message_file is None else read_message(message_file),
        report=None if report is None else read_document(report),
        **options,
    )
    with Repo() as repo:
        return show(answer(repo, request, progress), form)
