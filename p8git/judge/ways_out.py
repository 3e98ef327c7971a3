"""A rule's fix is written once, for any law. This makes it name the way out that holds here."""

import shlex

from p8git.core.findings import IF_MEANT, Evidence, Finding
from p8git.core.git.change import Change
from p8git.core.law.config import CONFIG_PATH, chosen_severity
from p8git.core.law.law import Law
from p8git.judge.approval import SUPPRESSED
from p8git.judge.waivers.limits import refusal

_IF_NO_SECRET = "If it is no secret,"


def fitted(finding: Finding, change: Change, law: Law, evidence: Evidence) -> Finding:
    fix = finding.fix
    if IF_MEANT in fix:
        fix = fix.replace(f" {IF_MEANT}", _if_meant(finding, change, law))
    if finding.path:
        fix = fix.replace("--amends FILE", f"--amends {shlex.quote(finding.path)}")
    if finding.rule.startswith("secrets/") and _excuses_block(law, evidence):
        fix = _without_excuses(finding)
    return finding._replace(fix=fix)


def _if_meant(finding: Finding, change: Change, law: Law) -> str:
    if change.stage == "round":  # the agent's own waiver would excuse nothing
        return ""
    words = filter(None, (finding.rule, finding.path))
    waive = f"run `p8 waive {shlex.join(words)} --reason TEXT`."
    if refusal(finding.rule, law):
        return f" If this is meant, {_first(finding.rule, 'law.waivable')} Then {waive}"
    return f" If this is meant, {waive}"


def _excuses_block(law: Law, evidence: Evidence) -> bool:
    """Whether a pragma or a baseline entry would only swap one error for another."""
    can_be_approved = law.config["law"]["approvers"] and evidence.approvals is not None
    return chosen_severity(law.config, SUPPRESSED) == "error" and not can_be_approved


def _without_excuses(finding: Finding) -> str:
    if finding.rule == SUPPRESSED and not finding.waived:
        mend = "The law allows no new pragma or baseline entry. Take it out, and the secret too. "
    elif _IF_NO_SECRET in finding.fix:
        mend = finding.fix.partition(_IF_NO_SECRET)[0]
    else:
        return finding.fix
    if finding.path and finding.line:
        return f"{mend}{_IF_NO_SECRET} {_first(finding.path, 'secrets.exclude')}"
    return mend.rstrip()


def _first(item: str, setting: str) -> str:
    """A change is judged by the law it started under, so it cannot make room for itself."""
    return (
        f"first merge a change that lists {item} under `{setting}`, "
        f"with `p8 decision add ... --amends {CONFIG_PATH}`."
    )
