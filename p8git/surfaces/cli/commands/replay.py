"""p8 replay"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import click

from p8git.checks.secrets.masking import mask
from p8git.core.findings import finding_as_dict
from p8git.core.git.repo import Repo
from p8git.core.showing import location, paint
from p8git.core.text import counted, printable
from p8git.judge.replay import USUAL_NUMBER, Replay, replay
from p8git.surfaces.cli.dates import date_option
from p8git.surfaces.cli.options import count_option, format_option, only_option, progress
from p8git.surfaces.output.json import document
from p8git.surfaces.output.text import wants_colour


@click.command("replay")
@count_option("--last", USUAL_NUMBER, 1, "How many commits to judge. With --since alone, all.")
@date_option("--since", "Judge only the commits from this date on.")
@click.option("--head", default="HEAD", metavar="REF", help="The branch whose commits to judge.")
@only_option
@count_option("--examples", 3, 0, "How many examples to show for each rule.")
@format_option()
def command(
    last: int | None, since: datetime | None, head: str, only: list[str], examples: int, form: str
) -> int:
    """Try the working tree's law on past commits.

    Prints how often each rule would have fired. Edit .p8.yaml and run it again to see what a
    setting changes; the edit need not be committed. Findings do not change the exit status.
    """
    source = click.get_current_context().get_parameter_source("last")
    if since and source is click.core.ParameterSource.DEFAULT:
        last = None
    with Repo() as repo:
        result = replay(repo, last, since=since, head=head, only=only, progress=progress)
    if form == "json":
        print(document(**_as_dict(result, examples)))
    else:
        print("\n".join(_as_lines(result, examples, wants_colour())))
    return 0


def _as_dict(result: Replay, examples: int) -> dict[str, Any]:
    return {
        "law": result.law,
        "commits": len(result.verdicts),
        "blocked": result.commits_with("blocked"),
        "warned": result.commits_with("passed-with-warning"),
        "rules": [
            {
                "rule": tally.rule,
                "severity": tally.severity,
                "commits": len(tally.examples),
                "findings": tally.findings,
                "examples": [finding_as_dict(finding) for finding in tally.examples[:examples]],
            }
            for tally in result.tallies()
        ],
        "unjudged": [{"commit": c, "reason": mask(why)} for c, why in result.unjudged.items()],
    }


def _as_lines(result: Replay, examples: int, colour: bool) -> Iterator[str]:
    total = len(result.verdicts)
    for tally in result.tallies():
        label = paint(f"{tally.severity}[{tally.rule}]", tally.severity, colour)
        commits = len(tally.examples)
        yield (
            f"{label}: {counted(commits, 'commit')} ({commits / total:.1%}), "
            f"{counted(tally.findings, 'finding')}"
        )
        for finding in tally.examples[:examples]:
            yield printable(f"  {location(finding)}: {finding.message}")
            if finding.excerpt:
                yield paint(printable(f"    | {finding.excerpt}"), "dim", colour)
        yield ""
    for commit, reason in result.unjudged.items():
        yield printable(f"not judged: commit {commit[:8]}: {mask(reason)}")
    blocked, warned = result.commits_with("blocked"), result.commits_with("passed-with-warning")
    yield (
        f"p8: of {counted(total, 'commit')}, {blocked} would have been blocked "
        f"({blocked / total:.1%}) and {warned} more warned ({warned / total:.1%}) "
        f"(law: {result.law})"
    )
