"""p8 init"""

import click

from p8git.agents import NAMES
from p8git.core.git.repo import Repo
from p8git.surfaces.cli.options import action_option, language_option, say
from p8git.surfaces.setup import github, outlook
from p8git.surfaces.setup.install import install
from p8git.surfaces.setup.site import Site


@click.command("init")
@click.argument("target", default=".")
@click.option("--minimal", is_flag=True, help="Write only .p8.yaml and the hooks.")
@click.option("--dry-run", is_flag=True, help="List what would be written, and write nothing.")
@language_option
@click.option(
    "--agent",
    "agents",
    type=click.Choice(NAMES),
    multiple=True,
    help="Add this agent's hooks too, and lead it to the rules and the skills.",
)
@click.option("--github", "with_github", is_flag=True, help="Write the GitHub workflow too.")
@action_option
def command(
    target: str,
    minimal: bool,
    dry_run: bool,
    lang: str,
    agents: tuple[str, ...],
    with_github: bool,
    action: str | None,
) -> None:
    """Set up the repository at TARGET: the law, five skills, the decision chain and git's hooks.

    It overwrites nothing and can be run again. Run it once in each clone, for the hooks.
    """
    with Repo(target) as repo:
        source = github.action_source(action) if with_github or action else None
        site = Site(repo, dry_run=dry_run)
        say(["A dry run. This is what `p8 init` would do:"] * dry_run)
        say(install(site, lang, agents, minimal=minimal, action=action))
        say(github.install(site, source) if source else ())
        if not site.changed:
            print("p8 is already set up here; nothing changed.")
            return
        print(flush=True)
        say(outlook.recent_history(site))
        say(outlook.next_steps(site, minimal=minimal))
