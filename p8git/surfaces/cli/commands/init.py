"""p8 init"""

import click

from p8git.agents import NAMES
from p8git.core.git.repo import Repo
from p8git.core.text import printable
from p8git.surfaces.cli.options import language_option
from p8git.surfaces.setup import github
from p8git.surfaces.setup.install import install


@click.command("init")
@click.argument("target", default=".")
@language_option
@click.option(
    "--agent",
    "agents",
    type=click.Choice(NAMES),
    multiple=True,
    help="Add this agent's hooks too.",
)
@click.option("--github", "with_github", is_flag=True, help="Write the GitHub workflow too.")
@click.option("--action", metavar="OWNER/REPO@REF", help="With --github: where p8's Action is.")
def command(
    target: str, lang: str, agents: tuple[str, ...], with_github: bool, action: str | None
) -> None:
    """Set up the repository at TARGET: the law, five skills, the decision chain and git's hooks.

    It overwrites nothing and can be run again. Run it once in each clone, for the hooks.
    """
    with Repo(target) as repo:
        source = github.action_source(action) if with_github or action else None
        changed = False
        for line in install(repo, lang, agents):
            changed = True
            print(printable(line))
        if source:
            print("\n".join(github.install(repo.root, source)))
    if changed:
        print("Next: commit any new files. `p8 doctor` proves that the hooks fire.")
    elif not source:
        print("p8 is already set up here; nothing changed.")
