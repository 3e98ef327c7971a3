"""A match as a finding: how grave it is, why, and what would excuse it."""

import re
import shlex
from collections.abc import Iterator

from p8git.checks.team import globs
from p8git.checks.team.match import Match
from p8git.checks.team.matching import companions
from p8git.checks.team.rule import LATER, TeamRule
from p8git.core.findings import Evidence, Finding, Severity
from p8git.core.git.change import Change
from p8git.core.law.law import Law
from p8git.core.settings.document import as_list

_REMEDIES = {"lines": "Split the file", "bytes": "Shrink it", "diff_lines": "Split the change"}
_WAYS_OUT = {
    "contains": "the file holds {}",
    "added": "a line added to the file holds {}",
    "named": "the file's name holds {}",
    "message": "a commit message, the report or its title holds {}",
    "branch": "the branch's name holds {}",
    "gate": "the gate {} has passed on these files",
    "command": "it is run as {}",
    "approved": "{} approves the head commit",
}
# The excuses that a stage has no way to see. To block there would leave no way out.
_UNKNOWN = {
    ("landing", "branch"): "the branch cannot be known here, so the pull request has decided",
    ("receive", "gate"): "receipts cannot be known on the server, so the pusher's hook decides",
    ("past", "branch"): "the branch of a past commit cannot be known",
    ("past", "gate"): "the receipts of a past commit cannot be known",
}


def finding(
    rule: TeamRule, match: Match, law: Law, evidence: Evidence, change: Change | None
) -> Finding:
    """`change` is None for a write that is still to be made."""
    chosen = rule.severity(law.config)
    severity: Severity = "note" if chosen == "off" else chosen
    remarks = [match.what]
    if ways := list(_ways_out(rule, match)):
        remarks.append(f"allowed if {', or '.join(ways)}")
    if "branch" in rule.unless and change and change.tip and change.stage in ("push", "receive"):
        remarks.append("merge such a branch with `git merge --no-ff`, which keeps its name")
    if "approved" in rule.unless and evidence.approvals is None:
        severity = "note"
        remarks.append("approvals cannot be known here, so the pull request will decide")
    elif change and (unknown := _unknown(rule, change)):
        severity = "note"
        remarks.append(unknown)
    elif change and change.mode == "staged" and severity == "error" and rule.unless.keys() & LATER:
        severity = "warning"
        remarks.append("a later commit can still supply that, but a push needs it")
    if rule.source:
        remarks.append(f"from {rule.source}")
    aside = "; ".join(filter(None, remarks))
    message = f"{rule.why} ({aside})" if aside else rule.why
    fix = " ".join(rule.spec.get("fix", "").split()) or _default_fix(rule, match)
    found = Finding(rule.id, severity, message, fix, match.path, match.line, excerpt=match.excerpt)
    return found._replace(is_settled=True, waivable=rule.waivable)


def _unknown(rule: TeamRule, change: Change) -> str | None:
    if "message" in rule.unless and change.stage == "landing" and _was_a_pull_request(change):
        return "the description cannot be known here, so the pull request has decided"
    return next(filter(None, (_UNKNOWN.get((change.stage, key)) for key in rule.unless)), None)


def _was_a_pull_request(change: Change) -> bool:
    """A merge queue names no branch, and GitHub puts the number in a merge's subject."""
    last = [step.message for step in change.steps()][-1:]
    numbered = r"Merge pull request #\d|.*\(#\d+\)(?:\n|$)"
    return change.branch is None or any(re.match(numbered, message) for message in last)


def _ways_out(rule: TeamRule, match: Match) -> Iterator[str]:
    for key, value in rule.unless.items():
        if key == "changed":
            wanted = companions(rule, match.path or "") if match.path else as_list(value)
            shown = (pattern.lstrip("/") for pattern in wanted if pattern[0] != "!")
            yield f"the branch also adds or edits {' or '.join(shown)}"
        elif key == "decision":
            naming = f"names {match.identity} or " if rule.kind == "dependency" else ""
            yield f"a new decision {naming}governs {match.path or 'one of the files'}"
        elif key in _WAYS_OUT:
            yield _WAYS_OUT[key].format(" or ".join(f"`{one}`" for one in as_list(value)))


def _default_fix(rule: TeamRule, match: Match) -> str:
    if rule.kind == "command":
        return "Do it another way, or ask the user to run it."
    instead = ", or do what allows it" if rule.unless else ""
    if "decision" in rule.unless:
        governs = shlex.quote(globs.literal(match.path or "PATH"))
        instead = f", or record why with `p8 decision add ... --governs {governs}`"
    elif "gate" in rule.unless:
        instead = f", or run `p8 gate {rule.unless['gate']}`"
    place = f" {shlex.quote(match.path)}" if match.path else ""
    waiver = f" If the rule is wrong here, run `p8 waive {rule.id}{place} --reason TEXT`."
    return f"{_REMEDIES.get(rule.kind, 'Undo this')}{instead}.{waiver if rule.waivable else ''}"
