"""How the gates stand before an agent starts, so that it answers only for what it breaks."""

import time
from collections.abc import Sequence

from p8git.core import state
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import receipts
from p8git.runs.gates.rules import FAILED
from p8git.runs.gates.running import run_gates

SECONDS = 10  # the user is waiting for the agent's first word


def outcomes(repo: Repo, law: Law, names: Sequence[str], tree: str) -> dict[str, bool]:
    """Whether each gate passes on `tree`, the working one. A slow gate needs a receipt to say."""
    found = {}
    deadline = time.monotonic() + SECONDS
    for receipt in receipts.on_tree(repo, law, tree, names):
        name, started = receipt.gate, time.monotonic()
        slow = state.location(repo, "slow-gates", state.file_name(law.config["gates"][name]["run"]))
        if receipt.state in ("passed", "failed"):
            found[name] = receipt.state == "passed"
        elif started < deadline and state.read(slow) is None:
            if runs := run_gates(repo, law, [name], stop=lambda: time.monotonic() > deadline):
                found[name] = runs[0].passed
            elif deadline - started > SECONDS / 2:
                state.write(slow, {"gate": name})  # and no prompt waits for it again
    return found


def failed_gate(finding: Finding) -> str | None:
    return finding.message.split("'")[1] if finding.rule == FAILED.id else None
