"""p8 new"""

import os

import click

from p8git.core.text import printable
from p8git.surfaces.cli.options import language_option, project_root
from p8git.surfaces.setup.scaffold import new_skill


@click.command("new")
@click.argument("name")
@click.option("-d", "--dir", "folder", metavar="DIR", help="Where to put it.  [default: skills]")
@language_option
def command(name: str, folder: str | None, lang: str) -> None:
    """Start a skill, with a checklist, a template, review rules and a fence."""
    created = new_skill(folder or os.path.join(project_root(), "skills"), name, lang)
    print(printable(f"Created {created}. Edit its five files, then run `p8 validate`."))
