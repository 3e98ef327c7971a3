"""p8 uninstall"""

import click

from p8git.core.git.repo import Repo
from p8git.core.text import printable
from p8git.surfaces.setup.install import uninstall


@click.command("uninstall")
def command() -> None:
    """Take p8's hooks out, and put back the ones that were there."""
    with Repo() as repo:
        for line in uninstall(repo):
            print(printable(line))
    print("p8's hooks are out. The law, the skills and the decisions stay: they are your files.")
