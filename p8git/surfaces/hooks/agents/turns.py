"""The start and end of an agent's turn.

The start notes what is already there, which is the user's own. At the end the agent is sent back:
a few times for errors, and once for warnings or an auditor's questions. The user sees the rest.
"""

import os
import time
from contextlib import closing, suppress

from p8git.agents.protocol import MAX_TRIES, Reply, specific
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git import reflog
from p8git.core.git.repo import Repo
from p8git.core.law.agents import OWN_WORDS
from p8git.judge.force import law_at_head
from p8git.runs import NESTED_VARIABLE
from p8git.runs.audit.questions import ANSWER_SECONDS, Exchange, pending
from p8git.runs.stages import Occasion
from p8git.surfaces.briefing import briefing
from p8git.surfaces.hooks.agents import wording
from p8git.surfaces.hooks.agents.events import Event
from p8git.surfaces.hooks.agents.memory import Memory, Turn, fingerprint, mark
from p8git.surfaces.hooks.agents.review import Review, baseline, review
from p8git.surfaces.output.console import describe


def handle(event: Event, installed_for: str) -> Reply:
    # Some agents hand p8's feedback back as a prompt, and a session also starts after compaction.
    goes_on = event.moment == "start" and (
        event.text("prompt").lstrip().startswith(OWN_WORDS) or event.text("source") == "compact"
    )
    interrupted = event.text("status") in ("aborted", "error")
    started_by_p8 = os.environ.get(NESTED_VARIABLE)  # which then does its own checking
    with closing(event.repos()) as repos:
        repo = None if goes_on or interrupted or started_by_p8 else next(repos, None)
        if repo is None:
            return event.carry_on()
        session = event.text("session_id", "sessionId", "conversation_id")
        step = _start if event.moment == "start" else _end
        return step(event, repo, Memory(repo, installed_for, session))


def _start(event: Event, repo: Repo, memory: Memory) -> Reply:
    last, added = memory.load(), ""
    can_add = event.name == event.agent.context_event.lower() != ""
    try:
        turn, law = baseline(repo)
    except CannotJudge:
        turn = Turn(bookmark=reflog.bookmark(repo), unjudged=True)
    else:
        added = briefing(event.agent, law, repo.root) if can_add and not last.briefed else ""
    briefed = last.briefed or (can_add and not turn.unjudged)
    memory.save(turn._replace(briefed=briefed, relayed=last.relayed))
    return (
        specific(event.agent.context_event, additionalContext=added) if added else event.carry_on()
    )


def _end(event: Event, repo: Repo, memory: Memory) -> Reply:
    turn = _with_answer(memory.load(), event, repo)
    tries = _tries_so_far(event, turn)
    occasion = Occasion(
        intent=_last_words(event),
        transcript=_transcript(event),
        exchange=Exchange(turn.questions, turn.answer or "", is_open=tries < MAX_TRIES),
    )
    try:
        found = review(repo, turn, occasion)
    except CannotJudge as error:
        cause = Finding("guard/bad-input", "error", describe(error), "Mend it, or tell the user.")
        if turn.unjudged or fingerprint(cause) in turn.earlier:
            notice = f"p8 could not check this turn: {cause.message}"
            return _let_go(event, memory, turn, notice, notice)
        found = Review([cause])  # the agent may be the one that broke the law's files

    unheard = [finding for finding in found.warnings if fingerprint(finding) not in turn.heard]
    questions = pending(found.exchange) if not turn.questions else []
    # It has left a failing gate as it was, which is all that it can do with one that it found so.
    insists = found.may_be_old and bool(found.tree) and found.tree == turn.last_tree
    has_cause = (found.errors and not insists) or questions or (unheard and not turn.nudged)
    if tries >= MAX_TRIES or not has_cause:
        turn = turn._replace(tries=MAX_TRIES + 1 if found.errors else 0)
        notice = wording.for_the_user(found, min(tries, MAX_TRIES))
        return _let_go(event, memory, turn, notice, wording.unheard_by_the_agent(found))

    if questions:
        turn = turn._replace(questions=questions, asked_at=time.time())
    # Saved first: if that fails, the turn ends with a warning, and cannot loop.
    memory.save(
        turn._replace(
            tries=tries + bool(found.errors),
            last_tree=found.tree,
            heard=[*turn.heard, *map(fingerprint, unheard)],
            nudged=turn.nudged or not (found.errors or questions),
        )
    )
    feedback = wording.for_the_agent(found.errors, unheard, questions, tries)
    return event.agent.keep_working(event.name, feedback)


def _let_go(event: Event, memory: Memory, turn: Turn, notice: str, vital: str) -> Reply:
    """Where a hook cannot show the user anything, the agent is made to pass on what is `vital`."""
    relays = vital and not event.agent.shows_warnings(event.name) and mark(vital) != turn.relayed
    if relays:
        memory.save(turn._replace(relayed=mark(vital)))
        return event.agent.keep_working(event.name, wording.to_pass_on(vital))
    if turn != memory.load():
        memory.save(turn)
    return event.carry_on(notice)


def _with_answer(turn: Turn, event: Event, repo: Repo) -> Turn:
    """What the agent says when it next stops is its answer to the auditor, if that is in time."""
    if not turn.questions or turn.answer is not None:
        return turn
    from p8git.checks.secrets.masking import mask
    from p8git.runs.audit.prompt import brief_from

    answer = ""
    if time.time() - turn.asked_at < ANSWER_SECONDS:
        with suppress(CannotJudge):  # the verdict says what could not be read
            said = _last_words(event) or brief_from(transcript=_transcript(event)).intent
            answer = mask(said, law_at_head(repo))
    return turn._replace(answer=answer)


def _last_words(event: Event) -> str:
    return event.text("last_assistant_message", "prompt_response")


def _transcript(event: Event) -> str | None:
    return event.text("transcript_path", "transcriptPath") or None


def _tries_so_far(event: Event, turn: Turn) -> int:
    loops = event.payload.get("loop_count")
    if isinstance(loops, int) and loops > 0:
        return max(loops, turn.tries)
    is_fresh = loops == 0 or event.payload.get("stop_hook_active") is False
    return 0 if is_fresh and turn.tries > MAX_TRIES else turn.tries
