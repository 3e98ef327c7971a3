"""The start and end of an agent's turn.

The start notes the findings that are already there, which are the user's own. At the end the
agent is sent back to work on the others, a few times at most.
"""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from p8git.agents.protocol import MAX_TRIES, Reply
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.showing import render_finding
from p8git.core.text import counted
from p8git.judge import judge, modes
from p8git.judge.force import law_in_force
from p8git.runs import NESTED_VARIABLE
from p8git.runs.stages import Occasion, verdict_at
from p8git.surfaces.hooks.agents.events import Event
from p8git.surfaces.output.console import describe

_VERSION = 1
_OPENING = "p8 check blocks this work"
_MAX_FEEDBACK = 8000  # an agent may cut a hook's text at 10,000 characters
_MAX_SESSIONS = 50


class Turn(NamedTuple):
    earlier: Sequence[str] = ()  # the fingerprints of the findings at its start
    tries: int = 0  # how often the agent has been sent back; one more once p8 has given up


def start(event: Event, installed_for: str) -> Reply:
    # Some agents hand p8's feedback back as a prompt, and a session also starts after compaction.
    goes_on = (
        event.text("prompt").lstrip().startswith(_OPENING) or event.text("source") == "compact"
    )
    with closing(event.repos()) as repos:
        if repo := None if goes_on or _started_by_p8() else next(repos, None):
            earlier = [_fingerprint(finding) for finding in _findings(repo, None)]
            _save(_state_path(repo, event, installed_for), Turn(earlier))
    return event.carry_on()


def end(event: Event, installed_for: str) -> Reply:
    interrupted = event.text("status") in ("aborted", "error")
    with closing(event.repos()) as repos:
        repo = None if interrupted or _started_by_p8() else next(repos, None)
        if repo is None:
            return event.carry_on()
        path = _state_path(repo, event, installed_for)
        turn = _load(path)
        findings = _new(_findings(repo, event), turn.earlier)
    errors = [finding for finding in findings if finding.severity == "error"]
    if not errors:
        if turn.tries:
            _save(path, turn._replace(tries=0))
        unchecked = [f for f in findings if f.rule.startswith(("audit/", "gates/"))]
        return event.carry_on(_listed("p8 passed this work, with warnings.", unchecked))

    tries = _tries_so_far(event, turn)
    # The count is saved first: if that fails, the turn ends with a warning, and cannot loop.
    _save(path, turn._replace(tries=min(tries, MAX_TRIES) + 1))
    if tries >= MAX_TRIES:
        heading = f"p8 warning: the work is still blocked after {MAX_TRIES} tries. Run `p8 check`."
        return event.carry_on(_listed(heading, errors))
    task = "Mend what follows, without weakening the rules."
    if tries == MAX_TRIES - 1:
        task += " This is the last try: tell the user plainly about anything that remains."
    return event.agent.keep_working(event.name, _listed(f"{_OPENING}. {task}", errors))


def _started_by_p8() -> bool:
    """Whether this agent is an auditor or in `p8 loop`, where p8 does its own checking."""
    return bool(os.environ.get(NESTED_VARIABLE))


def _tries_so_far(event: Event, turn: Turn) -> int:
    loops = event.payload.get("loop_count")
    if isinstance(loops, int) and loops > 0:
        return max(loops, turn.tries)
    is_fresh = loops == 0 or event.payload.get("stop_hook_active") is False
    return 0 if is_fresh and turn.tries > MAX_TRIES else turn.tries


def _findings(repo: Repo, ending: Event | None) -> Sequence[Finding]:
    try:
        change = modes.branch(repo)
        law = law_in_force(change)
        if ending:
            transcript = ending.text("transcript_path", "transcriptPath") or None
            intent = ending.text("last_assistant_message", "prompt_response")
            occasion = Occasion(intent=intent, transcript=transcript)
            verdict = verdict_at(change._replace(stage="turn"), law, occasion)
        else:
            verdict = judge(change, law)
    except CannotJudge as error:
        # The agent may be the one that broke the law's files, so this is no pass.
        fix = "Mend the cause, or tell the user."
        return [Finding("guard/bad-input", "error", describe(error), fix)]
    return [finding for finding in verdict.findings if finding.severity != "note"]


def _fingerprint(finding: Finding) -> str:
    """Without the line or the commit, which change when the agent edits above it or commits it."""
    parts = [finding.rule, finding.path, finding.excerpt or finding.message]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _new(findings: Sequence[Finding], earlier: Sequence[str]) -> list[Finding]:
    unmatched, new = Counter(earlier), []
    for finding in findings:
        unmatched[_fingerprint(finding)] -= 1
        if unmatched[_fingerprint(finding)] < 0:
            new.append(finding)
    return new


def _listed(heading: str, findings: Sequence[Finding]) -> str:
    """Empty if there are no findings."""
    text = heading if findings else ""
    for number, finding in enumerate(findings):
        block = render_finding(finding)
        if number and len(text) + len(block) > _MAX_FEEDBACK:
            return f"{text}\n\n`p8 check` shows {counted(len(findings) - number, 'more finding')}."
        text += f"\n\n{block}"
    return text


def _state_path(repo: Repo, event: Event, installed_for: str) -> str:
    session = event.text("session_id", "sessionId", "conversation_id")
    name = hashlib.sha256(json.dumps([installed_for, session]).encode()).hexdigest()[:16]
    return os.path.join(repo.git_dir, "p8", "turns", f"{name}.json")


def _load(path: str) -> Turn:
    with suppress(OSError, ValueError), open(path, "rb") as file:
        match json.load(file):
            case {"version": 1, "earlier": list(earlier), "tries": int(tries)}:
                return Turn([str(mark) for mark in earlier], tries)
    return Turn()


def _save(path: str, turn: Turn) -> None:
    write_atomically(path, json.dumps({"version": _VERSION, **turn._asdict()}).encode())
    with suppress(OSError):  # another session may be tidying too
        sessions = sorted(os.scandir(os.path.dirname(path)), key=lambda file: file.stat().st_mtime)
        for old in sessions[:-_MAX_SESSIONS]:
            os.unlink(old)
