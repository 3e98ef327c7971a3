"""Recording the decisions made in a conversation, without relying on the writer to."""

import math
import os
import re
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from p8git.checks.decisions import writing
from p8git.checks.secrets.masking import mask
from p8git.core import state
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, cited_numbers, format_id, in_force
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import settle
from p8git.runs.audit import rules
from p8git.runs.audit.prompt import fit_decisions, summarise
from p8git.runs.audit.transcript import Transcript, Turn
from p8git.runs.models import answers, asking

# The form is not itself JSON, so that a program which echoes the prompt has not answered.
_PROMPT = """\
You keep a software project's record of decisions. Change no file.

Find the decisions that were made in the conversation: choices between real alternatives that \
will bind later work, such as a design, a dependency, an interface or a rule. Leave out routine \
steps, ideas that were only raised, choices that were later reversed, and whatever is already \
recorded in other words. Give the reasons that were stated, in the conversation's language, and \
invent none. Then review the recorded and the new decisions for any two that cannot both hold.

{notice} recorded holds the decisions in force.

{material}

Answer with one JSON object and nothing else, in this form:
{{"decisions": [{{"evidence": <the words that settle it, copied exactly>, "title": <one short \
line>, "context": <the problem>, "decision": <what was chosen>, "rationale": <why>, \
"alternatives": <what was turned down>, "confidence": <"high", "medium" or "low">, \
"supersedes": [<ids of recorded decisions that it was meant to replace>]}}], \
"contradictions": [{{"between": [<ids, or titles of new decisions>], "problem": <how they \
conflict>}}]}}
Either list may be empty.
"""
_FRAMING = len(_PROMPT) + len(answers.DATA_NOTICE) + 300
_LIMITS = {"title": 200, "context": 1000, "decision": 1000, "rationale": 1000, "alternatives": 500}
_MAX_DECISIONS = 20  # from one answer
_LEAST_EVIDENCE = 4  # letters


class _Job(NamedTuple):
    repo: Repo
    law: Law
    model: str
    deadline: float  # on the monotonic clock
    dry_run: bool


def capture(
    repo: Repo, law: Law, transcript: Transcript, *, model: str | None = None, dry_run: bool = False
) -> list[Finding]:
    """Read a whole conversation."""
    job = _Job(repo, law, model or asking.for_role(law, "capture"), math.inf, dry_run)
    return _read(job, transcript, transcript.conversation(), 0)


def capture_when_due(repo: Repo, law: Law, transcript: Transcript, timeout: float) -> list[Finding]:
    """Read what is new, once there is enough of it."""
    mark = state.read(_mark_path(repo, transcript), end=int, fingerprint=int)
    start = (
        mark["end"] if mark and mark["fingerprint"] == transcript.fingerprint(mark["end"]) else 0
    )
    turns = transcript.turns(start) if start else transcript.conversation()
    enough = law.config["audit"]["capture"]
    if (
        sum(turn.role == "user" for turn in turns) < enough["turns"]
        and sum(len(turn.text) for turn in turns) < enough["characters"]
    ):
        return []
    job = _Job(repo, law, asking.for_role(law, "capture"), time.monotonic() + timeout, False)
    return _read(job, transcript, turns, start)


def _read(job: _Job, transcript: Transcript, turns: Sequence[Turn], start: int) -> list[Finding]:
    """Work through `turns`, marking how far it got, so that a failed part is read next time."""
    found = []
    for batch in _batches(turns, start, job.law):
        more, whole = _capture(job, batch)
        found += more
        if not whole:
            break
        if not job.dry_run:
            end = batch[-1].end
            mark = {"end": end, "fingerprint": transcript.fingerprint(end)}
            state.write(_mark_path(job.repo, transcript), mark)
    return settle(found, job.law)


def _mark_path(repo: Repo, transcript: Transcript) -> str:
    name = state.file_name(os.path.realpath(transcript.path))
    return state.location(repo, "captures", f"{name}.json")


def _batches(turns: Sequence[Turn], read_to: int, law: Law) -> Iterator[list[Turn]]:
    """Masked turns, in groups that leave a quarter of the room for recorded decisions."""
    room = (law.config["audit"]["budget"] - _FRAMING) * 3 // 4
    batch: list[Turn] = []
    size = 0
    for turn in turns:
        text = mask(turn.text, law)
        step = room - len(_spoken(turn._replace(text="")))
        for start in range(0, len(text), step):
            if start + step >= len(text):  # a long turn has been read only once all of it has
                read_to = turn.end
            piece = Turn(turn.role, text[start : start + step], read_to)
            if batch and size + len(_spoken(piece)) > room:
                yield batch
                batch, size = [], 0
            batch.append(piece)
            size += len(_spoken(piece))
    yield batch


def _spoken(turn: Turn) -> str:
    return f"[{turn.role}]\n{turn.text}\n\n"


def _capture(job: _Job, turns: Sequence[Turn]) -> tuple[list[Finding], bool]:
    """Return the findings, and whether the model's answer was whole."""
    repo, law, model, deadline, dry_run = job
    entries = list(store.working_entries(repo, law))
    conversation = "".join(map(_spoken, turns))
    room = law.config["audit"]["budget"] - _FRAMING - len(conversation)
    recorded = fit_decisions([summarise(e, law) for e in reversed(in_force(entries))], room)
    material = answers.fenced({"recorded": recorded, "conversation": conversation})
    prompt = _PROMPT.format(notice=answers.DATA_NOTICE, material=material)
    timeout = max(deadline - time.monotonic(), 1)
    reply = answers.request(law, model, prompt, "capture-answer", cwd=repo.root, timeout=timeout)

    found = []
    for item in reply.items["decisions"][:_MAX_DECISIONS]:
        draft = _draft(item, entries, law)
        if _is_recorded(draft, entries):
            continue
        try:
            quote = _letters(item["evidence"])
            if len(quote) < _LEAST_EVIDENCE or quote not in _letters(conversation):
                raise CannotJudge("its evidence is not in the conversation.")
            add = writing.new_entry(draft, entries, law) if dry_run else None
            entries.append(add or writing.append(repo, law, draft))
            found.append(_captured(entries[-1], dry_run))
        except CannotJudge as error:
            found.append(rules.NOT_CAPTURED.finding(f"'{draft.title}' was not recorded: {error}"))
    found += filter(None, (_contradiction(i, entries, law) for i in reply.items["contradictions"]))
    if reply.problem:
        message = f"the conversation was not audited for decisions: {reply.problem.rstrip('.')}."
        found.append(rules.NOT_CAPTURED.finding(message))
    return found, reply.problem is None


def _draft(item: dict[str, Any], entries: Sequence[Entry], law: Law) -> writing.Draft:
    """It never has `Amends:`, with which a model could excuse a weaker law."""
    text = {key: mask(item.get(key) or "", law).strip()[:most] for key, most in _LIMITS.items()}
    cited = set(cited_numbers(" ".join(item.get("supersedes", ()))))
    replaced = [format_id(entry.number) for entry in in_force(entries) if entry.number in cited]
    return writing.Draft(**text, confidence=item.get("confidence", ""), supersedes=replaced)


def _is_recorded(draft: writing.Draft, entries: Sequence[Entry]) -> bool:
    """Superseded entries count too, so that reading an old conversation does not revive them."""
    if draft.supersedes:  # it may keep a title, or go back to an earlier choice
        return any(_same(draft.decision, entry.get("Decision")) for entry in in_force(entries))
    return any(
        _same(draft.title, entry.title) or _same(draft.decision, entry.get("Decision"))
        for entry in entries
    )


def _captured(entry: Entry, dry_run: bool) -> Finding:
    replaces = f", superseding {entry.get('Supersedes')}" if entry.supersedes else ""
    message = f"{'would record' if dry_run else 'recorded'} {entry.id}: {entry.title}{replaces}"
    fix = "Run it without --dry-run to record this." if dry_run else None
    return rules.CAPTURED.finding(message, excerpt=entry.get("Decision"), fix=fix)


def _contradiction(item: dict[str, Any], entries: Sequence[Entry], law: Law) -> Finding | None:
    """One about a decision that does not exist, or is superseded, is dropped."""
    between = item["between"]
    known = [
        entry.id
        for entry in entries
        if any(entry.number in cited_numbers(name) or _same(name, entry.title) for name in between)
    ]
    if not known or not set(known) <= {entry.id for entry in in_force(entries)}:
        return None
    problem = " ".join(mask(item["problem"], law).split())[:800]
    return rules.CONTRADICTION.finding(f"{' and '.join(known)}: {problem}")


def _same(one: str, other: str) -> bool:
    return _letters(one) == _letters(other)


def _letters(text: str) -> str:
    """Text without case, spacing or punctuation, which models do not copy faithfully."""
    return re.sub(r"[^\w+#]+", "", text.casefold())
