"""p8 uninstall"""

import click

from p8git.git.repo import Repo
from p8git.setup.install import uninstall
from p8git.text import printable


@click.command("uninstall")
def command() -> None:
    """Take p8's hooks out, and put back the ones that were there."""
    with Repo() as repo:
        for line in uninstall(repo):
            print(printable(line))
    print("p8's hooks are out. The law, the skills and the decisions stay: they are your files.")
