"""`submit_review` and `execute_tool`, which answer with pattern8's keys."""

from collections import Counter
from typing import Any, Literal

from p8git.checks.report.reviewer import review
from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge
from p8git.core.findings import finding_as_dict
from p8git.core.git.repo import Repo
from p8git.core.law.skills import look_up
from p8git.core.text import decode_document
from p8git.guard.context import live_context
from p8git.guard.decide import judge_command, judge_path
from p8git.guard.decision import Decision
from p8git.guard.log import record
from p8git.judge import judge, modes
from p8git.judge.force import law_at_head, law_in_force
from p8git.judge.receipts import evidence

MAX_FAILURES = 3
_REVISE = "REJECTED: mend each violation, then call submit_review again."
_GIVE_UP = (
    f"STOP: this report has failed {MAX_FAILURES} times. Do not submit it again. "
    "Tell the user what was done and which violations remain."
)
_REFUSALS = {
    "ask": "BLOCKED: do not go ahead unless the user agrees.",
    "deny": "BLOCKED: do not do this, or work around it.",
}


def submit(repo: Repo, content: str, name: str, failures: Counter[str]) -> dict[str, Any]:
    """`failures` counts each skill's rejections in a row."""
    report = decode_document(content.encode(errors="replace"), "the report")
    change = modes.branch(repo)._replace(report=report, skill=name)
    law = law_in_force(change)
    if look_up(law.skills, name) is None:
        law = law_at_head(repo)  # a skill that this branch brings
    skill = law.skill(name)
    verdict = judge(change, law, evidence(change, law), only=["report"])
    result = review(report, skill.rules(), skill.template())

    violations = [
        {"rule": v.rule, "type": v.type, "message": mask(v.message, law), "fix": mask(v.fix, law)}
        for v in result.violations
    ]
    # The skill's own findings start with its name; the rest compare the report with the work.
    others = [f for f in verdict.findings if not f.message.startswith(f"{skill.name}: ")]
    violations += [
        {"rule": f.rule, "type": "evidence", "message": f.message, "fix": f.fix}
        for f in others
        if f.severity == "error"
    ]
    answer = {
        "passed": not verdict.blocked,
        "score": result.score,
        "checks_total": result.checks_total,
        "checks_passed": result.checks_passed,
        "violations": violations,
        "findings": [finding_as_dict(finding) for finding in others],
    }
    if not verdict.blocked:
        del failures[skill.name]
        return answer | {"action": "APPROVED"}
    failures[skill.name] += 1
    action = _GIVE_UP if failures[skill.name] >= MAX_FAILURES else _REVISE
    return {"error": "P8_AUDIT_FAILED", **answer, "action": action}


def permission(
    repo: Repo, command: str, path: str, operation: Literal["read", "write", "delete"], skill: str
) -> dict[str, Any]:
    if not (command or path):
        raise CannotJudge("give a command, a path, or both.")
    context = live_context(repo, skill or None, repo.root)
    decisions: dict[str, Decision] = {}
    if command:
        decisions["command_check"] = judge_command(context, command)
        record(repo, decisions["command_check"], command, "mcp", context.law)
    if path:
        decisions["path_check"] = judge_path(context, path, operation)
        record(repo, decisions["path_check"], f"{operation} {path}", "mcp", context.law)

    outcomes = {decision.decision for decision in decisions.values()}
    strictest = next((word for word in ("deny", "ask") if word in outcomes), "allow")
    answer: dict[str, Any] = {"allowed": strictest == "allow", "decision": strictest}
    for key, decision in decisions.items():
        answer[key] = {"allowed": decision.allowed, "reason": decision.explained()}
        if not decision.allowed:
            answer[key] |= {"fence": decision.fence, "rule": decision.rule}
    return answer if strictest == "allow" else answer | {"action": _REFUSALS[strictest]}
