"""p8 prove"""

import click

from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Verdict
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.text import to_stderr
from p8git.judge import modes, proof, settle
from p8git.judge.force import law_in_force
from p8git.runs.gates.running import require_gates
from p8git.runs.prove.proving import Watch, prove
from p8git.surfaces.cli.options import format_option
from p8git.surfaces.output import FORMATS
from p8git.surfaces.output.console import show


@click.command("prove")
@click.argument("gate", required=False)
@click.option("--quiet", "-q", is_flag=True, help="Do not show the runs as they go.")
@format_option(FORMATS)
def command(gate: str | None, quiet: bool, form: str) -> int:
    """Show that the change's tests fail without its other edits.

    This runs the law's test gate, or GATE, in temporary copies of the working tree, and keeps
    the result as a receipt. Your files and index are not touched.

    Exit status: 0 proven, 1 not proven, 2 p8 cannot tell.
    """
    with Repo() as repo:
        change = modes.branch(repo)
        law = law_in_force(change)
        gates = [gate] if gate else proof.test_gates(law)
        require_gates(law, gates)
        if not gates:
            raise CannotJudge(
                f"the law in force ({law.origin}) has no gate that runs tests. Name one of its "
                "gates, or add one to .p8.yaml, such as `gates: {test: pytest -q}`."
            )
        found = prove(change, law, gates, Watch(None if quiet else to_stderr))
        if found.state == "unknown":
            raise CannotJudge(f"cannot tell: {proof.account(found)}")
        # The exit status is the answer, so the law's severities do not apply.
        plain = Law(law.vocabulary, law.snapshot, law.config | {"rules": {}}, law.origin)
        findings = settle(proof.outcome(found).findings, plain)
        checks = [CheckStatus("prove", True)]
        verdict = Verdict(
            findings, checks, base=change.base.commit, scope=change.scope, law=law.origin
        )
        return show(verdict, form)
