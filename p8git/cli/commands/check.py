"""p8 check"""

import click

from p8git import modes
from p8git.cli.options import format_option, progress
from p8git.git.change import Change
from p8git.git.message import pending_message
from p8git.git.repo import Repo
from p8git.judge import judge
from p8git.law.force import law_in_force
from p8git.output import FORMATS
from p8git.output.console import show
from p8git.text import read_document, read_input


@click.command("check")
@click.option("--staged", is_flag=True, help="Judge the index against HEAD.")
@click.option("--base", metavar="REF", help="Judge as a pull request into REF.")
@click.option("--head", metavar="REF", help="With --base: the branch to judge.  [default: HEAD]")
@click.option("--all", "everything", is_flag=True, help="Judge every tracked file as if new.")
@click.option("--history", is_flag=True, help="Look for secrets in every commit.")
@click.option("--message-file", metavar="FILE", help="A commit message to judge as well.")
@click.option("--report", metavar="FILE", help="A pull request report to judge (- for stdin).")
@click.option("--skill", metavar="NAME", help="The skill that the report must follow.")
@click.option("--only", metavar="CHECK[,CHECK]", multiple=True, help="Run only these checks.")
@click.option("--strict", is_flag=True, help="Let warnings block.")
@format_option(FORMATS)
def command(
    staged: bool,
    base: str | None,
    head: str | None,
    everything: bool,
    history: bool,
    message_file: str | None,
    report: str | None,
    skill: str | None,
    only: tuple[str, ...],
    strict: bool,
    form: str,
) -> int:
    """Give one verdict on a change.

    With no option, the change is all that this branch would bring: its commits since it left
    a protected branch, and staged, unstaged and untracked work.
    """
    if staged + (base is not None) + everything + history > 1:
        raise click.UsageError("Give only one of --staged, --base, --all and --history.")
    if head is not None and base is None:
        raise click.UsageError("--head needs --base.")
    with Repo() as repo:
        change: Change
        if staged:
            change = modes.staged(repo)
        elif base is not None:
            change = modes.pull_request(repo, base, "HEAD" if head is None else head)
        elif everything:
            change = modes.everything(repo)
        else:
            change = modes.past(repo, progress) if history else modes.branch(repo)
        change = change._replace(
            message=None
            if message_file is None
            else pending_message(repo, read_input(message_file)),
            report=None if report is None else read_document(report),
            skill=skill,
        )
        checks = [name.strip() for names in only for name in names.split(",")]
        return show(judge(change, law_in_force(change), only=checks, strict=strict), form)
