"""p8 validate"""

import click

from p8git.core.git.snapshot import Disk
from p8git.guard.team.commands import example_test
from p8git.judge.force import default_law
from p8git.judge.validate import validate
from p8git.surfaces.cli.options import format_option, project_root
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("validate")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--strict", is_flag=True, help="Let warnings fail.")
@format_option(FORMATS)
def command(paths: tuple[str, ...], strict: bool, form: str) -> int:
    """Check skills and .p8.yaml as they are on disk, and try the team rules' examples.

    A PATH is a skill's folder, a file in one, a folder of skills, or .p8.yaml. With none, all
    of the project's law is checked. It needs no repository.
    """
    root = project_root()
    commands = example_test(default_law(Disk(root)), root)
    return show(validate(root, paths, commands)._replace(strict=strict), form)
