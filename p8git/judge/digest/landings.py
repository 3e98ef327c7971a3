"""Judging one landing: a commit of the branch's own line, with all that it merged.

A merge is judged as its pull request was, so that a decision, a test or a waiver in one of its
commits counts for the others, and so that none of them is judged by a law that it brought.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git.authorship import agent_of
from p8git.core.git.change import Change, Step
from p8git.core.git.repo import Repo
from p8git.core.law.config import CONFIG_PATH, chosen_severity
from p8git.core.law.law import Law
from p8git.judge import judge, modes
from p8git.judge.digest import exceptions
from p8git.judge.digest.exceptions import Decided, Excuse
from p8git.judge.force import law_in_force
from p8git.judge.replay import CUT_OFF, as_change

NO_AGENT = "none"
Status = Literal["blocked", "warned", "passed", "ungoverned", "unjudged"]


class Commit(NamedTuple):
    id: str
    landed: datetime
    subject: str
    author: str
    agent: str
    status: Status
    findings: Sequence[Finding] = ()


class Landing(NamedTuple):
    commits: Sequence[Commit]  # newest first; the first is the landing itself
    excuses: Sequence[Excuse] = ()
    decisions: Sequence[Decided] = ()
    fault: str | None = None  # why it could not be judged


def judged(repo: Repo, step: Step, landed: datetime, *, is_cut_off: bool) -> Landing:
    steps, law = [step], None
    try:
        if is_cut_off:
            raise CannotJudge(CUT_OFF)
        change = _change(repo, step)
        steps = list(change.steps())[::-1]
        if not (change.base.blob(CONFIG_PATH) or change.head.blob(CONFIG_PATH)):
            return Landing([_commit(one, landed, "ungoverned", None) for one in steps])
        law = _showing_exceptions(law_in_force(change))
        return _under_the_law(change, law, steps, landed)
    except CannotJudge as error:
        commits = [_commit(one, landed, "unjudged", law) for one in steps]
        return Landing(commits, fault=mask(str(error), law))


def _change(repo: Repo, step: Step) -> Change:
    if len(step.parents) < 2:
        return as_change(repo, step)
    before = step.parents[0]
    change = modes.commit_range(repo, before, step.commit, law=before, excluded=[before])
    return change._replace(stage="past")


def _showing_exceptions(law: Law) -> Law:
    """A law can let these through in silence, but it cannot keep them out of the digest."""
    silent = [rule for rule in exceptions.RULES if chosen_severity(law.config, rule) == "off"]
    law.config = law.config | {"rules": law.config["rules"] | dict.fromkeys(silent, "note")}
    return law


def _under_the_law(change: Change, law: Law, steps: Sequence[Step], landed: datetime) -> Landing:
    # The newest commit to touch a file answers for it; the merge itself, for all the rest.
    last_touch = {file.path: step.commit for step in reversed(steps) for file in step.files}

    def blame(path: str | None) -> str:
        return last_touch.get(path or "") or steps[0].commit or ""

    found = [f._replace(commit=f.commit or blame(f.path)) for f in judge(change, law).findings]
    by_commit: dict[str | None, list[Finding]] = {}
    for finding in found:
        by_commit.setdefault(finding.commit, []).append(finding)
    commits = []
    for step in steps:
        own = by_commit.get(step.commit, [])
        commits.append(_commit(step, landed, _status(own, step), law)._replace(findings=own))
    return Landing(
        commits,
        list(exceptions.excuses(found, change, law, blame)),
        list(exceptions.decisions(change, law, blame)),
    )


def _status(findings: Sequence[Finding], step: Step) -> Status:
    severities = {finding.severity for finding in findings}
    if "error" in severities:
        return "blocked"
    return "warned" if "warning" in severities else "ungoverned" if step.predates_law else "passed"


def _commit(step: Step, landed: datetime, status: Status, law: Law | None) -> Commit:
    # Masked whole, since a key's first line is known for one only by what follows it.
    subject = mask(step.message, law).strip().partition("\n")[0]
    author = mask(step.author.partition(" <")[0], law)
    agent = agent_of(step.author, step.message) or NO_AGENT
    return Commit(step.commit or "", landed, subject, author, agent, status)
