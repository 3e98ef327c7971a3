"""p8 update"""

import click

from p8git.core.git.repo import Repo
from p8git.surfaces.cli.options import action_option, say
from p8git.surfaces.output.console import BLOCKED, PASSED
from p8git.surfaces.setup.install import update
from p8git.surfaces.setup.site import Site


@click.command("update")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if anything is stale.")
@action_option
def command(check: bool, action: str | None) -> int:
    """Refresh what p8 generated, and fetch the law that `extends` names.

    It covers the hooks, the instructions for agents, their settings and the workflow. Whatever
    the team has edited stays as it is.
    """
    with Repo() as repo:
        site = Site(repo, dry_run=check)
        say(["Only checking. This is what `p8 update` would do:"] * check)
        say(update(site, action))
    if not site.changed:
        print("p8: all is up to date.")
    else:
        print("p8: stale; run `p8 update`." if check else "p8: updated. Commit what has changed.")
    return BLOCKED if check and site.changed else PASSED
