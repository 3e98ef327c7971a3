"""judge(change, law, evidence) -> verdict. Every surface comes through here."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from p8git.core.errors import CannotJudge
from p8git.core.findings import (
    SEVERITIES,
    CheckStatus,
    Evidence,
    Finding,
    Outcome,
    Receipt,
    Skipped,
    Verdict,
)
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law
from p8git.core.law.paths import is_hidden
from p8git.judge.catalogue import CHECKS, check, require_known

if TYPE_CHECKING:
    from p8git.core.git.change import Change

_MAX_EXCERPT = 200
_INSTALLED = "installed packages, which are judged once they are staged"
_NO_EVIDENCE = Evidence()


def judge(
    change: "Change",
    law: Law,
    evidence: Evidence = _NO_EVIDENCE,
    *,
    only: Sequence[str] = (),
    strict: bool = False,
) -> Verdict:
    """Run the checks. It is an error if one that `only` names cannot run."""
    require_known(only)
    if change.skill is not None:
        law.skill(change.skill)

    evidence = evidence._replace(stored_receipts=partial(_stored_receipts, change, law))
    outcomes = {name: _run(name, change, law, evidence, only) for name in CHECKS}
    for name in only:
        if reason := outcomes[name].not_run:
            raise CannotJudge(f"the {name} check was asked for and cannot run: {reason}.")
    if evidence.proof and evidence.proof.required:
        from p8git.judge import proof

        outcomes["prove"] = proof.outcome(evidence.proof)
    findings = [finding for outcome in outcomes.values() for finding in outcome.findings]
    skipped = [item for outcome in outcomes.values() for item in outcome.skipped]
    skipped += [Skipped(folder, _INSTALLED) for folder in change.left_out]
    # Waivers that excuse nothing take a search of every file, so only where a person will look.
    idle, waives = change.mode == "branch" or change.stage == "pull-request", False
    if findings or idle:
        from p8git.judge import waivers, ways_out

        findings, waives = waivers.apply(findings, change, law, idle=idle, only=only)
        findings = [ways_out.fitted(finding, change, law, evidence) for finding in findings]
    if evidence.approvals is not None:
        from p8git.judge.approval import require_approval

        findings = require_approval(findings, law, evidence, waives=waives)
    if findings and (secrets := [value for o in outcomes.values() for value in o.secrets]):
        findings = _without(secrets, findings)
    return Verdict(
        findings=settle(findings, law),
        checks=[CheckStatus(name, not o.not_run, o.not_run) for name, o in outcomes.items()],
        skipped=[Skipped(_mask(path, law), reason) for path, reason in dict.fromkeys(skipped)],
        score=outcomes["report"].score,
        base=change.base.commit,
        head=change.head.commit,
        scope=change.scope,
        law=law.origin,
        strict=strict,
        not_due=[name for name, outcome in outcomes.items() if not outcome.is_due],
    )


def _run(name: str, change: "Change", law: Law, evidence: Evidence, only: Sequence[str]) -> Outcome:
    if only and name not in only:
        return Outcome(not_run="not selected")
    if change.mode == "history" and name != "secrets":
        return Outcome(not_run="--history looks for secrets only")
    return check(name).run(change, law, evidence)


def _stored_receipts(change: "Change", law: Law) -> Sequence[Receipt]:
    from p8git.judge import receipts

    return receipts.evidence(change, law).receipts or ()


def settle(findings: Iterable[Finding], law: Law) -> list[Finding]:
    """Give findings the severities that the law sets, make them safe to show, and sort them."""
    settled = []
    for finding in dict.fromkeys(findings):
        chosen = None if finding.is_settled else chosen_severity(law.config, finding.rule)
        if chosen == "off":
            continue
        if finding.waived or (finding.informs and chosen == "error"):
            chosen = None
        severity = chosen or finding.severity
        settled.append(_safe_to_show(finding, law)._replace(severity=severity))
    return sorted(settled, key=lambda finding: SEVERITIES.index(finding.severity))


def _safe_to_show(finding: Finding, law: Law) -> Finding:
    excerpt = None
    if finding.excerpt and not (finding.path and is_hidden(finding.path)):
        excerpt = _shorten(_mask(finding.excerpt, law, finding.path).strip())
    return finding._replace(
        message=_mask(finding.message, law),
        fix=_mask(finding.fix, law),
        path=finding.path and _mask(finding.path, law),
        excerpt=excerpt,
        waiver=finding.waiver and _mask(finding.waiver, law),
    )


def _without(secrets: Sequence[str], findings: Iterable[Finding]) -> list[Finding]:
    """A password is known by its name on one line, and may be quoted from any other."""
    from p8git.checks.secrets.masking import Known

    # A weak one may be a plain word, which would garble p8's own sentences.
    hidden = Known(secrets).hidden_in
    quoted = Known(value for value in secrets if not value.isalpha()).hidden_in
    return [
        f._replace(message=quoted(f.message), excerpt=f.excerpt and hidden(f.excerpt))
        for f in findings
    ]


def _mask(text: str, law: Law, path: str | None = None) -> str:
    from p8git.checks.secrets.masking import mask

    return mask(text, law, path)


def _shorten(line: str) -> str:
    return line if len(line) <= _MAX_EXCERPT else f"{line[:_MAX_EXCERPT]}..."
