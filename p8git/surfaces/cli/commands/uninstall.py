"""p8 uninstall"""

import click

from p8git.core.git.repo import Repo
from p8git.surfaces.cli.options import say
from p8git.surfaces.setup.install import uninstall
from p8git.surfaces.setup.site import Site


@click.command("uninstall")
def command() -> None:
    """Take p8's hooks out, and put back the ones that were there."""
    with Repo() as repo:
        say(uninstall(Site(repo)))
    print("p8's hooks are out. The law, the skills and the decisions stay: they are your files.")
