"""Models at the end of an agent's turn, where each run picks up from the last."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from p8git.core import state
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding, Outcome, Skipped
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import settle
from p8git.runs.audit import questions, rules

if TYPE_CHECKING:
    from p8git.runs.audit.prompt import Brief

_FOLLOWED_UP = (rules.BLOCKER.id, rules.CONCERN.id)
_EXCHANGE = (rules.QUESTION.id, rules.ANSWER.id)


def capture(repo: Repo, law: Law, path: str | None, timeout: float) -> tuple[Outcome, float]:
    """Capture decisions if a batch is due. Return the seconds spent as well."""
    from p8git.runs.audit import transcript
    from p8git.runs.audit.capture import capture_when_due

    if not path:
        return Outcome(not_run="the agent gave no transcript"), 0
    started = time.monotonic()
    try:
        found = capture_when_due(repo, law, transcript.read(path), timeout)
    except CannotJudge as error:
        found = settle([rules.NOT_CAPTURED.finding(f"decisions were not captured: {error}")], law)
    return Outcome(found), time.monotonic() - started


def audit(
    change: Change, law: Law, path: str | None, brief: "Brief", timeout: float, *, deep: bool
) -> Outcome:
    """Audit the work, given the last findings on this branch. Work that passed is not reread."""
    from p8git.runs.audit.auditing import audit as run_audit
    from p8git.runs.audit.prompt import brief_from

    repo = change.repo
    record = state.location(repo, "audits", f"{state.file_name(repo.git_dir, repo.branch)}.json")
    subject = [trees.of_change(change), change.base.commit, law.origin]
    last = state.read(record, findings=list, skipped=list, open=list) or {}
    if last.get("passed") == subject:
        found = [*_restore(Finding, last["findings"]), *settle(brief.exchange.findings(), law)]
        return Outcome(found, _restore(Skipped, last["skipped"]))

    unread = []
    try:
        said = brief_from(transcript=path, intent=brief.intent)
        brief = brief._replace(goal=said.goal, intent=said.intent)
    except CannotJudge as error:
        unread = [Skipped("(goal)", str(error))]
    earlier = _restore(Finding, last.get("open", [])) if last.get("base") == subject[1] else []
    brief = brief._replace(earlier=earlier)
    outcome = run_audit(change, law, brief, deep=deep, timeout=max(timeout, 1))

    found = list(outcome.findings)
    still_open = [finding for finding in found if finding.rule in _FOLLOWED_UP]
    finished = not (questions.pending(found) or any(f.rule == rules.REQUIRED.id for f in found))
    passed = finished and not outcome.not_run and not any(f.severity == "error" for f in found)
    stored = {
        "passed": subject if passed else None,
        "base": change.base.commit,
        "findings": [f._asdict() for f in found if f.rule not in _EXCHANGE],
        "skipped": [skipped._asdict() for skipped in outcome.skipped],
        # An audit that broke off, or awaits an answer, has not cleared the last one's findings.
        "open": [f._asdict() for f in dict.fromkeys(still_open + ([] if finished else earlier))],
    }
    state.write(record, stored)
    return outcome._replace(skipped=[*outcome.skipped, *unread])


def _restore(kind: Any, rows: list[Any]) -> list[Any]:
    with suppress(TypeError):
        return [kind(**row) for row in rows]
    return []
