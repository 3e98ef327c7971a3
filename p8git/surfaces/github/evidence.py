"""Gathering the evidence that a job can reach, and asking for the verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from p8git.checks.law.rules import UNAPPROVED
from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Evidence, Finding, Verdict
from p8git.core.git.change import Change
from p8git.core.git.history import merge_base
from p8git.core.law.law import Law
from p8git.judge import judge
from p8git.judge.approval import SUPPRESSED
from p8git.judge.catalogue import CHECKS
from p8git.runs.gates.running import GateRun, run_gates
from p8git.runs.required import with_audit, with_gates
from p8git.surfaces.github.api import Api, ApiError
from p8git.surfaces.github.event import Event, PullRequest
from p8git.surfaces.github.reviews import standing_approvals
from p8git.surfaces.output.github import inert


class Asked(NamedTuple):
    """The Action's inputs that bear on the verdict."""

    checks: Sequence[str] = ()
    strict: bool = False
    gates: bool = False
    audit: bool = False


def nothing_to_judge(reason: str) -> Verdict:
    return Verdict([], [CheckStatus(name, False, reason) for name in CHECKS])


def verdict_on(change: Change, law: Law, event: Event, api: Api, asked: Asked) -> Verdict:
    pull = event if isinstance(event, PullRequest) else None
    refusal = _may_not_run(change, law, pull)
    runs = _run_gates(change, law) if asked.gates and not refusal else None
    evidence = Evidence(receipts=None if runs is None else [run.receipt for run in runs])
    verdict = _checks(change, law, evidence, pull, api, asked)
    if refusal:
        names = ["gates"] * asked.gates + ["audit"] * asked.audit
        idle = [CheckStatus(name, False, refusal) for name in names]
        return verdict._replace(checks=[*verdict.checks, *idle])
    if runs is not None:
        verdict = with_gates(verdict, runs, law)
    return _audit(verdict, change, law, evidence) if asked.audit else verdict


def _checks(
    change: Change, law: Law, evidence: Evidence, pull: PullRequest | None, api: Api, asked: Asked
) -> Verdict:
    # One workflow serves every event, so naming `report` must not fail those that carry none.
    only = [name for name in asked.checks if pull or name != "report"]
    if asked.checks and not only:
        return nothing_to_judge("only the report was asked for, and this event has none")

    def judged(approvals: Sequence[str] | None) -> Verdict:
        known = evidence._replace(approvals=approvals)
        return judge(change, law, known, only=only, strict=asked.strict)

    # A pull request that adopts p8 names its own approvers, who are not yet in force.
    if not law.config["law"]["approvers"] or law.snapshot is change.head:
        return judged(None)
    if pull is None:
        return _approved_elsewhere(judged(None))
    try:
        approvals = standing_approvals(api, pull)
    except ApiError as error:
        return _explain_missing_approval(judged([]), error)
    return judged(approvals)


def _explain_missing_approval(verdict: Verdict, error: ApiError) -> Verdict:
    def explained(finding: Finding) -> Finding:
        return finding._replace(
            message=f"{finding.message} The reviews could not be read ({error}).",
            fix="Re-run the job. Its token needs at least `pull-requests: read`.",
        )

    findings = [explained(f) if f.rule == UNAPPROVED.id else f for f in verdict.findings]
    return verdict._replace(findings=findings)


def _approved_elsewhere(verdict: Verdict) -> Verdict:
    """A push or a merge queue must not block what the pull request's approval let through."""

    def blocks(finding: Finding) -> bool:
        return finding.rule == SUPPRESSED and verdict._replace(findings=[finding]).blocked

    reason = "approval is asked for on the pull request"
    return verdict._replace(
        findings=[f.waive(reason) if blocks(f) else f for f in verdict.findings],
        checks=[*verdict.checks, CheckStatus("approval", False, "this event has no reviews")],
    )


def _run_gates(change: Change, law: Law) -> list[GateRun]:
    repo, head = change.repo, change.head.commit
    if not (repo.head and head and merge_base(repo, repo.head, [head]) == head):
        raise CannotJudge(
            "the gates would run on a checkout that lacks this change. Let actions/checkout "
            "take its default `ref`, and re-run."
        )
    return run_gates(repo, law, progress=_log)


def _audit(verdict: Verdict, change: Change, law: Law, evidence: Evidence) -> Verdict:
    from p8git.runs.audit.prompt import Brief

    goal = [change.title] if change.title else []
    brief = Brief(goal=goal, intent=change.report or "", receipts=evidence.receipts or ())
    return with_audit(verdict, change, law, brief, progress=_log)


def _may_not_run(change: Change, law: Law, pull: PullRequest | None) -> str | None:
    """Why no gate or model may be run on this change, if there is a reason."""
    if pull and pull.privileged:
        return "nothing is run under pull_request_target"
    if law.snapshot is change.head:
        return "the target has no law yet, so the change would choose what is run"
    return None if change.head.commit else "the branch was deleted"


def _log(line: str) -> None:
    print(inert(line), flush=True)
