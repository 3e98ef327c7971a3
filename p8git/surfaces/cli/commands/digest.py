"""p8 digest"""

from datetime import datetime

import click

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.guard.stops import logged
from p8git.judge.digest import digest
from p8git.surfaces.cli.dates import date_option
from p8git.surfaces.cli.options import format_option, progress
from p8git.surfaces.digest import FORMATS, render
from p8git.surfaces.digest.record import as_record


@click.command("digest")
@date_option("--since", "The period's start.", default="30 days ago")
@date_option("--until", "The period's end, which is left out.  [default: now]")
@click.option("--head", default="HEAD", metavar="REF", help="The branch to sum up.")
@format_option(FORMATS)
def command(since: datetime, until: datetime | None, head: str, form: str) -> int:
    """Sum up what happened under the law.

    Lists what landed although the law of its day would have blocked it, the waivers,
    suppressions, weakenings and decisions, and which rules fired, all by agent. It reads git and
    this clone's guard log, and runs nothing. Findings do not change the exit status.
    """
    if until and until <= since:
        raise CannotJudge("--until is not after --since. Give both, the earlier as --since.")
    with Repo() as repo:
        result = digest(repo, since, until, head=head, progress=progress)
        stops = logged(repo, since, until)
    print(render(as_record(result, stops), form))
    return 0
