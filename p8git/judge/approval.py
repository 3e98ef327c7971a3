"""Human approval, which `law.approvers` asks for on top of what the other checks found."""

from collections.abc import Sequence

from p8git.core.findings import CheckStatus, Evidence, Finding, Verdict
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law

SUPPRESSED = "secrets/suppressed"
_NEEDS_APPROVAL = {"law/weakened": "a weaker law", SUPPRESSED: "a new secret suppression"}


def require_approval(
    findings: Sequence[Finding], law: Law, evidence: Evidence, *, waives: bool = False
) -> list[Finding]:
    """Return `findings`, with an error added if they need an approval that is not there."""
    approvers = [name.removeprefix("@") for name in law.config["law"]["approvers"]]
    needs = [
        what for rule, what in _NEEDS_APPROVAL.items() if any(f.rule == rule for f in findings)
    ]
    needs += ["a looser guardrail"] if any(_is_binding(f, law) for f in findings) else []
    needs += ["a new waiver"] if waives else []
    if not approvers or not needs or evidence.approvals is None:
        return list(findings)

    given = {login.lower() for login in evidence.approvals}
    if agreed := [name for name in approvers if name.lower() in given]:
        return [_approved(finding, f"approved by {', '.join(agreed)}") for finding in findings]

    from p8git.checks.law.rules import UNAPPROVED

    names = " or ".join(f"`{name}`" for name in approvers)
    message = f"The change brings {' and '.join(needs)}, which {names} must approve."
    return [*findings, UNAPPROVED.finding(message)]


def _is_binding(finding: Finding, law: Law) -> bool:
    """A guardrail that the team has made an error is held as the law is."""
    is_guardrail = finding.rule.startswith("guardrails/")
    return is_guardrail and chosen_severity(law.config, finding.rule) == "error"


def _approved(finding: Finding, reason: str) -> Finding:
    if finding.rule == SUPPRESSED:
        return finding.waive(reason)
    # A weakening still needs its decision: the approval says who agreed, the decision why.
    if finding.rule in _NEEDS_APPROVAL or finding.waiver:
        return finding._replace(message=f"{finding.message} ({reason})")
    return finding


def asked_elsewhere(verdict: Verdict) -> Verdict:
    """A push or a merge queue must not block what the pull request's approval let through."""

    def blocks(finding: Finding) -> bool:
        return finding.rule == SUPPRESSED and verdict._replace(findings=[finding]).blocked

    reason = "approval is asked for on the pull request"
    return verdict._replace(
        findings=[f.waive(reason) if blocks(f) else f for f in verdict.findings],
        checks=[*verdict.checks, CheckStatus("approval", False, "this event has no reviews")],
    )
