"""What p8 remembers of a turn, for each session, in the git directory."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from p8git.core import state
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law


class Turn(NamedTuple):
    # As things stood at the prompt.
    earlier: Sequence[str] = ()  # the fingerprints of the findings
    secrets: Sequence[str] | None = None  # those of the secrets' values; None if never noted
    bookmark: Sequence[str] = ()  # of HEAD
    tree: str = ""  # the working tree's id, where the law asks for gates or an audit
    gates: Mapping[str, bool] = {}  # whether each passed, where that is known
    unjudged: bool = False  # p8 could not judge the work even then
    # Since.
    tries: int = 0  # how often errors have sent the agent back; one more once p8 has given up
    last_tree: str = ""  # as it was when they last did
    heard: Sequence[str] = ()  # the warnings that the agent has been given
    nudged: bool = False  # it was sent back for warnings alone
    questions: Sequence[str] = ()  # the auditor's
    asked_at: float = 0
    answer: str | None = None
    # For the whole session.
    briefed: bool = False
    relayed: str = ""  # the last notice that the agent was asked to pass on


class Memory:
    def __init__(self, repo: Repo, installed_for: str, session: str) -> None:
        self._path = os.path.join(
            repo.git_dir, "p8", "turns", f"{mark(installed_for, session)}.json"
        )

    def load(self) -> Turn:
        record = state.read(self._path, earlier=list, tries=int) or {}
        return Turn(**{name: record[name] for name in Turn._fields if name in record})

    def save(self, turn: Turn) -> None:
        state.write(self._path, turn._asdict())


def mark(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def fingerprint(finding: Finding) -> str:
    """Without the line or the commit, which change when the agent edits above it or commits it."""
    own = mark(finding.rule, finding.path, finding.excerpt or finding.message)
    return mark(own, finding.message) if finding.waived else own


def secrets_in(findings: Sequence[Finding], change: Change, law: Law) -> dict[Finding, set[str]]:
    """A mark for each secret behind a finding, since masking makes an old and a new one alike."""
    leaks = [finding for finding in findings if finding.rule.startswith("secrets/")]
    if not leaks:
        return {}
    from p8git.checks.secrets.places import fingerprints_by_place

    values = fingerprints_by_place(change, law)
    return {f: {mark(f.path, v) for v in values.get((f.path, f.line, f.commit), ())} for f in leaks}


def new_findings(
    findings: Sequence[Finding], turn: Turn, secrets: Mapping[Finding, set[str]]
) -> list[Finding]:
    unmatched, new = Counter(turn.earlier), []
    for finding in findings:
        is_other = turn.secrets is not None and secrets.get(finding, set()) - set(turn.secrets)
        if is_other or not unmatched[fingerprint(finding)]:
            new.append(finding)
        else:
            unmatched[fingerprint(finding)] -= 1
    return new
