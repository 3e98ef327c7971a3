"""Gathering the evidence that a job can reach, and asking for the verdict."""

from collections.abc import Sequence
from functools import partial

from p8git.checks.law.rules import UNAPPROVED
from p8git.core.findings import SEVERITIES, CheckStatus, Finding, Verdict
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import judge, modes
from p8git.judge.catalogue import CHECKS
from p8git.judge.force import law_in_force
from p8git.judge.policy import Asked
from p8git.runs.stages import Occasion, verdict_at
from p8git.surfaces.github.api import Api, ApiError
from p8git.surfaces.github.event import Event, PullRequest
from p8git.surfaces.github.reviews import standing_approvals
from p8git.surfaces.output.github import inert
from p8git.surfaces.output.sarif import identity


def nothing_to_judge(reason: str) -> Verdict:
    return Verdict([], [CheckStatus(name, False, reason) for name in CHECKS])


def verdict_on(change: Change, law: Law, event: Event, api: Api, asked: Asked) -> Verdict:
    pull = event if isinstance(event, PullRequest) else None
    # One workflow serves every event, so naming `report` must not fail those that carry none.
    checks = [name for name in asked.checks if pull or name != "report"]
    if asked.checks and not checks:
        return nothing_to_judge("only the report was asked for, and this event has none")
    failures: list[ApiError] = []

    def approvals(pull: PullRequest) -> Sequence[str]:
        try:
            return standing_approvals(api, pull)
        except ApiError as error:
            failures.append(error)
            return []

    occasion = Occasion(
        asked._replace(checks=checks, privileged=bool(pull and pull.privileged)),
        goal=[change.title] if change.title else [],
        intent=change.report or "",
        approvals=partial(approvals, pull) if pull else None,
        progress=_log,
    )
    verdict = verdict_at(
        change._replace(stage="pull-request" if pull else "landing"), law, occasion
    )
    return _explain_missing_approval(verdict, failures[0]) if failures else verdict


def with_standing_faults(verdict: Verdict, repo: Repo, asked: Asked) -> Verdict:
    """Add what the checkout held before. Code scanning closes any alert that an upload lacks."""
    checks = [name for name in asked.checks if name not in ("messages", "report")]
    if asked.checks and not checks:
        return verdict
    everything = modes.everything(repo)
    standing = judge(everything, law_in_force(everything), only=checks)
    seen = set(map(identity, standing.findings))
    findings = [*standing.findings, *(f for f in verdict.findings if identity(f) not in seen)]
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    skipped = list(dict.fromkeys([*verdict.skipped, *standing.skipped]))
    return verdict._replace(findings=findings, skipped=skipped)


def _explain_missing_approval(verdict: Verdict, error: ApiError) -> Verdict:
    def explained(finding: Finding) -> Finding:
        return finding._replace(
            message=f"{finding.message} The reviews could not be read ({error}).",
            fix="Re-run the job. Its token needs at least `pull-requests: read`.",
        )

    findings = [explained(f) if f.rule == UNAPPROVED.id else f for f in verdict.findings]
    return verdict._replace(findings=findings)


def _log(line: str) -> None:
    print(inert(line), flush=True)
