"""p8 doctor"""

import click

from p8git.checks.secrets.masking import mask
from p8git.core.git.repo import Repo
from p8git.core.text import printable
from p8git.surfaces.output.console import BLOCKED, PASSED
from p8git.surfaces.setup.doctor import examine


@click.command("doctor")
def command() -> int:
    """Prove that the set-up works, by starting each hook. Exit status 1 if anything fails."""
    status = PASSED
    with Repo() as repo:
        for state, subject, detail in examine(repo):
            print(printable(mask(f"{state:<5} {subject}: {detail}")))
            status = BLOCKED if state == "FAIL" else status
    return status
