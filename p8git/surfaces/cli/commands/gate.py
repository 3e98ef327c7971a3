"""p8 gate"""

import click

from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Verdict
from p8git.core.git.repo import Repo
from p8git.core.text import to_stderr
from p8git.judge import modes
from p8git.judge.force import law_in_force
from p8git.runs.gates.running import findings, run_gates
from p8git.surfaces.cli.options import format_option
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("gate")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--quiet", "-q", is_flag=True, help="Do not show the gates' output as they run.")
@format_option(FORMATS)
def command(names: tuple[str, ...], quiet: bool, form: str) -> int:
    """Run the project's gates on the working tree, and keep a receipt of each.

    The commands come from `gates:` in the law in force. A receipt counts for exactly these
    files, whether they are staged or committed later; any edit makes it stale.
    """
    with Repo() as repo:
        law = law_in_force(modes.branch(repo))
        if not law.config["gates"]:
            raise CannotJudge(
                f"the law in force ({law.origin}) has no gates. Add one to .p8.yaml, such as "
                "`gates: {test: pytest -q}`; it applies once it is on the protected branch."
            )
        runs = run_gates(repo, law, names or None, progress=None if quiet else to_stderr)
        scope = f"gates: {', '.join(run.gate for run in runs)}"
        checks = [CheckStatus("gates", True)]
        return show(Verdict(findings(runs, law), checks, scope=scope, law=law.origin), form)
