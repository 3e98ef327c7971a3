"""What the law requires beyond the checks. Each function takes a verdict and returns it extended.

Hooks import this module whatever the law says, so it imports its engines only when they are due.
"""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from p8git.core.findings import SEVERITIES, CheckStatus, Outcome, Verdict
from p8git.core.git.change import Change
from p8git.core.law.law import Law
from p8git.judge import settle
from p8git.runs.gates.rules import UNPROVEN

if TYPE_CHECKING:
    from p8git.runs.audit.prompt import Brief
    from p8git.runs.gates.running import GateRun

_BLOCKED_ALREADY = Outcome(not_run="the change is blocked already")
_TURN_SECONDS = 120  # for all that models do at the end of a turn
_CAPTURE_SECONDS = 60


def before_push(verdict: Verdict, change: Change, law: Law) -> Verdict:
    """Add the gates and the audit of `require.push`, for the commit being pushed."""
    wanted = law.config["require"]["push"]
    brings_work = change.head.commit and change.files
    if not brings_work or not (wanted["gates"] or wanted["audit"] != "none"):
        return verdict
    from p8git.runs.audit.prompt import Brief
    from p8git.runs.gates.running import to_stderr

    if wanted["gates"]:
        verdict = extended(verdict, "gates", _prove(change, law, wanted["gates"], to_stderr))
    if wanted["audit"] == "none":
        return verdict
    if verdict.blocked:
        return extended(verdict, "audit", _BLOCKED_ALREADY)
    deep = wanted["audit"] == "deep"
    return with_audit(verdict, change, law, Brief(), deep=deep, progress=to_stderr)


def at_end_of_turn(
    verdict: Verdict, change: Change, law: Law, *, transcript: str | None = None, intent: str = ""
) -> Verdict:
    """Add the capture, gates and audit of `require.turn`. `intent` is the agent's last message."""
    wanted = law.config["require"]["turn"]
    if not (wanted["gates"] or wanted["audit"] != "none" or wanted["capture"]):
        return verdict
    from p8git.runs.audit import turn
    from p8git.runs.models import asking

    if os.environ.get(asking.NESTED_VARIABLE):
        return verdict
    seconds: float = _TURN_SECONDS
    if wanted["capture"]:  # first, since a new entry would make the gates' receipts stale
        outcome, spent = turn.capture(change.repo, law, transcript, _CAPTURE_SECONDS)
        verdict, seconds = extended(verdict, "capture", outcome), seconds - spent
    if wanted["gates"] and change.files:
        verdict = extended(verdict, "gates", _prove(change, law, wanted["gates"], None))
    if wanted["audit"] == "none" or not change.files:
        return verdict
    if verdict.blocked:
        return extended(verdict, "audit", _BLOCKED_ALREADY)
    return extended(verdict, "audit", turn.audit(change, law, transcript, intent, seconds))


def with_gates(verdict: Verdict, runs: Sequence["GateRun"], law: Law) -> Verdict:
    from p8git.runs.gates.running import findings

    outcome = Outcome(findings(runs, law), not_run=None if runs else "the law has no gates")
    return extended(verdict, "gates", outcome)


def with_audit(
    verdict: Verdict,
    change: Change,
    law: Law,
    brief: "Brief",
    *,
    deep: bool = False,
    progress: Callable[[str], None] | None = None,
) -> Verdict:
    from p8git.runs.audit.auditing import audit

    required = required_depth(law) != "none"
    outcome = audit(change, law, brief, deep=deep, required=required, progress=progress)
    return extended(verdict, "audit", outcome)


def required_depth(law: Law) -> str:
    """The deepest audit that the law requires anywhere."""
    require = law.config["require"]
    depths: Sequence[str] = (
        require["push"]["audit"],
        require["turn"]["audit"],
        require["signoff"]["audit"],
    )
    return max(depths, key=("none", "pair", "deep").index)


def extended(verdict: Verdict, name: str, outcome: Outcome) -> Verdict:
    """Findings are only ever added, so no model's answer can clear one."""
    findings = [*verdict.findings, *outcome.findings]
    return verdict._replace(
        findings=sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)),
        checks=[*verdict.checks, CheckStatus(name, not outcome.not_run, outcome.not_run)],
        skipped=[*verdict.skipped, *outcome.skipped],
    )


def must_pass(runs: Sequence["GateRun"], law: Law) -> Outcome:
    """The findings of required gates, for which a pass that counts for no tree is not enough."""
    from p8git.runs.gates.running import findings

    fix = "Add the gate's own output to .gitignore, or give it a check-only option."
    unproven = (
        UNPROVEN.finding(f"gate '{run.gate}' passed, but {run.changed[0]} changed.", fix=fix)
        for run in runs
        if run.passed and run.changed
    )
    return Outcome([*findings((r for r in runs if not r.passed), law), *settle(unproven, law)])


def _prove(
    change: Change, law: Law, names: Sequence[str], progress: Callable[[str], None] | None
) -> Outcome:
    """Accept passing receipts for the change's tree. Run the rest, if that tree is checked out."""
    from p8git.core.git import trees
    from p8git.judge import receipts
    from p8git.runs.gates.running import run_gates

    repo, tree = change.repo, trees.of_change(change)
    due = [r for r in receipts.on_tree(repo, law, tree, names) if r.state != "passed"]
    if not due:
        return Outcome()
    if not change.head.commit or (repo.has_worktree and trees.working(repo).tree == tree):
        return must_pass(run_gates(repo, law, [r.gate for r in due], progress=progress), law)
    # A fresh checkout would lack the project's dependencies, or import the working tree's code.
    message = "gate '{}' has not passed on this commit ({}), and the working tree differs from it."
    commit = change.head.commit
    unproven = (UNPROVEN.finding(message.format(r.gate, r.detail), commit=commit) for r in due)
    return Outcome(settle(unproven, law))
