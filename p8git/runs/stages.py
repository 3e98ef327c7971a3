"""The verdict at a stage: do what `judge/policy.py` requires there, and judge with the evidence.

Hooks import this module whatever the law says, so it imports its engines only when they are due.
"""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.findings import Evidence, Finding, Outcome, Proof, Receipt, Verdict
from p8git.core.git.change import Change
from p8git.core.git.history import merge_base
from p8git.core.law.law import Law
from p8git.judge import judge, policy
from p8git.judge.policy import Asked, Requirements
from p8git.runs import NESTED_VARIABLE

if TYPE_CHECKING:
    from p8git.runs.audit.questions import Exchange

_TURN_SECONDS = 120  # for all that models do at the end of a turn
_CAPTURE_SECONDS = 60


class Occasion(NamedTuple):
    """What a surface knows that the change does not say."""

    asked: Asked = Asked()
    goal: Sequence[str] = ()  # the user's own words
    intent: str = ""  # the writer's account
    transcript: str | None = None
    exchange: "Exchange | None" = None  # between the auditor and the writer, at a turn's end
    # The findings that the writer answers for. No other spares it the audit.
    own: Callable[[Sequence[Finding]], Sequence[Finding]] = list
    is_idle: Callable[[], bool] = lambda: False  # a writer that edited nothing owes no proof
    approvals: Callable[[], Sequence[str]] | None = None  # called only if the stage needs them
    progress: Callable[[str], None] | None = None


def verdict_at(change: Change, law: Law, occasion: Occasion) -> Verdict:
    needs = policy.required(change, law, occasion.asked._replace(accounts=[occasion.intent]))
    if change.stage == "turn" and os.environ.get(NESTED_VARIABLE):
        needs = Requirements()  # this turn is an auditor's, or a loop's, which p8 judges itself
    steps: dict[str, Outcome] = {}
    receipts, seconds = None, float(_TURN_SECONDS)
    if needs.capture:  # first, since a new entry would make the gates' receipts stale
        from p8git.runs.audit.turn import capture

        steps["capture"], spent = capture(change.repo, law, occasion.transcript, _CAPTURE_SECONDS)
        seconds -= spent
    if needs.gates is not None:
        steps["gates"], receipts = _gates(change, law, needs, occasion)

    asks = needs.approvers or needs.reviews
    approvals = occasion.approvals() if asks and occasion.approvals else None
    proof = _proof(change, law, needs, occasion, steps.get("gates", Outcome()))
    evidence, asked = Evidence(receipts, approvals, proof), occasion.asked
    verdict = judge(change, law, evidence, only=asked.checks, strict=asked.strict)
    if needs.draft:
        return policy.as_draft(verdict)
    if needs.approvers and change.stage == "landing":
        from p8git.judge.approval import asked_elsewhere

        verdict = asked_elsewhere(verdict)
    for name, outcome in steps.items():
        verdict = verdict.extended(name, outcome)

    if needs.audit == "none":
        return verdict
    blocked = verdict._replace(findings=occasion.own(verdict.findings)).blocked
    if needs.refusal or (blocked and not needs.full):
        reason = needs.refusal or "the change is blocked already"
        return verdict.extended("audit", Outcome(not_run=reason))
    return verdict.extended("audit", _audit(change, law, needs, occasion, receipts, seconds))


def _gates(
    change: Change, law: Law, needs: Requirements, occasion: Occasion
) -> tuple[Outcome, Sequence[Receipt] | None]:
    from p8git.runs.gates import running

    if needs.refusal:
        return Outcome(not_run=needs.refusal), None
    if not needs.full:
        return running.ensure_passed(change, law, needs.gates or (), occasion.progress), None
    repo, head = change.repo, change.head.commit
    if head and not (repo.head and merge_base(repo, repo.head, [head]) == head):
        raise CannotJudge(
            "the gates would run on a checkout that lacks this change. Let actions/checkout "
            "take its default `ref`, and re-run."
        )
    runs = running.run_gates(repo, law, needs.gates, progress=occasion.progress)
    found = running.must_pass(runs, law) if needs.exact else running.findings(runs, law)
    outcome = Outcome(found, not_run=None if runs else "the law has no gates")
    return outcome, [run.receipt for run in runs]


def _proof(
    change: Change, law: Law, needs: Requirements, occasion: Occasion, gates: Outcome
) -> Proof | None:
    if needs.proof and not occasion.is_idle():
        from p8git.runs.prove.proving import Watch
        from p8git.runs.prove.stage import required_proof

        gates_pass = all(finding.severity != "error" for finding in gates.findings)
        return required_proof(change, law, needs, Watch(occasion.progress), gates_pass=gates_pass)
    if change.stage == "signoff" and change.report is not None:
        from p8git.judge.proof import look_up

        return look_up(change, law)  # for what the report claims
    return None


def _audit(
    change: Change,
    law: Law,
    needs: Requirements,
    occasion: Occasion,
    receipts: Sequence[Receipt] | None,
    seconds: float,
) -> Outcome:
    from p8git.runs.audit import auditing, turn
    from p8git.runs.audit.prompt import Brief
    from p8git.runs.audit.questions import Exchange

    deep = needs.audit == "deep"
    if change.stage == "turn":
        brief = Brief(intent=occasion.intent, exchange=occasion.exchange or Exchange())
        return turn.audit(change, law, occasion.transcript, brief, seconds, deep=deep)
    brief = Brief(occasion.goal, occasion.intent, (receipts or ()) if needs.full else None)
    return auditing.audit(change, law, brief, deep=deep, progress=occasion.progress)
