"""What an auditor is told, fitted to the law's budget."""

from collections.abc import Sequence
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, governing, in_force
from p8git.core.findings import Finding, Receipt, Skipped
from p8git.core.git.change import Change
from p8git.core.law.auditors import Auditor
from p8git.core.law.law import Law
from p8git.core.showing import location
from p8git.runs.audit import diffs
from p8git.runs.audit.questions import MAX_QUESTIONS, Exchange
from p8git.runs.audit.transcript import read as read_transcript
from p8git.runs.models.answers import DATA_NOTICE, fenced

_OPENING = """\
You are auditing a change that someone else wrote. Do not take the writer's word for anything: \
only the diff and the gate receipts are evidence. Change no file."""

_LEGEND = """\
goal is what the user asked for, in their own words; a later request overrides an earlier one. \
With no goal, hold the change to the writer's intent. intent is what the writer says of the \
change. decisions are in force and bind it. receipts say how the project's gates did on exactly \
these files. earlier_findings are from the last audit: report each again unless it is mended or \
was mistaken. diff marks added lines + and removed lines -; ******** is a masked secret."""

# The form is not itself JSON, so that a program which echoes the prompt has not answered.
_CLOSING = """\
Answer with one JSON object and nothing else, in this form:
{"findings": [{"path": <file>, "evidence": <one added or removed line, copied exactly>, \
"problem": <what goes wrong, and when>, "severity": <"blocker", "warning" or "note">, \
"fix": <what to do>}]}
A blocker is a fault that you are sure of and that must be mended before this is merged. A \
warning is a likely or lesser fault. For something missing, quote the changed line nearest to \
where it belongs. A finding whose evidence is not in the diff is only a note. Report no matters \
of taste and no faults in unchanged code. If the change is sound, leave the list empty."""

_MAY_ASK = f"""\
If whether something is a fault depends on what the writer meant, and the material does not say, \
you may ask instead of guessing: add "questions": [{{"question": <text>}}] to the object, with at \
most {MAX_QUESTIONS}. You can ask only once, and will then be shown the change again. Still report \
all that you are sure of."""
_HAS_ASKED = """\
questions were put to the writer by this audit, and writer_answer is its reply: a claim to hold \
against the diff, like intent. With no such block, it gave none in time. Ask nothing more: decide \
on the evidence."""

_FRAMING = 500  # characters kept free for the tags and for a request to try again
_LEAST_ROOM = 3000
_GOAL_SHARE = 0.7
_SIDE_SHARE = 0.15  # of the room after the goal, for each block other than the diff
_GAP = "\n[... left out ...]\n"


class Brief(NamedTuple):
    """What the caller knows about a change."""

    goal: Sequence[str] = ()  # the user's own words, oldest first
    intent: str = ""  # the writer's account; commit messages are added to it
    receipts: Sequence[Receipt] | None = None  # by default, those stored for the change's tree
    earlier: Sequence[Finding] = ()
    exchange: Exchange = Exchange()


class Material(NamedTuple):
    """Everything that could go into a prompt, with secrets masked."""

    goal: str
    intent: str
    decisions: Sequence[str]  # the most relevant first, each with its title on its first line
    receipts: str
    earlier: str
    patches: Sequence[diffs.Patch]
    exchange: Exchange = Exchange()


class Prompt(NamedTuple):
    text: str
    left_out: Sequence[Skipped]
    partial: bool  # whether that includes source lines or the user's words


def brief_from(goal: Sequence[str] = (), transcript: str | None = None, intent: str = "") -> Brief:
    """A transcript gives the user's turns as the goal, and the writer's last as its intent."""
    turns = read_transcript(transcript).conversation() if transcript else []
    asked = [turn.text for turn in turns if turn.role == "user"]
    answered = [turn.text for turn in turns if turn.role == "assistant"]
    return Brief([*asked, *goal], intent or "".join(answered[-1:]))


def gather(change: Change, law: Law, brief: Brief) -> Material:
    messages = [step.message for step in change.steps() if step.commit]
    accounts = filter(None, (text.strip() for text in (brief.intent, *reversed(messages))))
    receipts = (f"{r.gate}: {r.state} ({r.detail})" for r in brief.receipts or ())
    earlier = (f"{f.severity} at {location(f) or 'no line'}: {f.message}" for f in brief.earlier)
    return Material(
        goal=mask("\n\n---\n\n".join(brief.goal), law),
        intent=mask("\n\n---\n\n".join(accounts), law),
        decisions=_decisions(change, law),
        receipts="\n".join(receipts) or "No gate has run.",
        earlier="\n".join(earlier),
        patches=diffs.patches(change, law),
        exchange=brief.exchange._replace(answer=mask(brief.exchange.answer, law)),
    )


def build(auditor: Auditor, material: Material, budget: int) -> Prompt:
    """The user's words are the last thing to be cut."""
    above = "\n\n".join([_OPENING, auditor.instructions, f"{DATA_NOTICE} {_LEGEND}"])
    exchange = material.exchange
    more = _HAS_ASKED if exchange.questions else _MAY_ASK if exchange.may_ask else ""
    closing = f"{_CLOSING} {more}".strip()
    room = max(budget - len(above) - len(closing) - _FRAMING, _LEAST_ROOM)
    whole = {
        "goal": material.goal,
        "intent": material.intent,
        "decisions": "\n".join(material.decisions),
        "receipts": material.receipts,
        "earlier_findings": material.earlier,
        "questions": "\n".join(exchange.questions),
        "writer_answer": exchange.answer,
    }
    blocks = whole
    diff = diffs.fit(material.patches, max(room - sum(map(len, whole.values())), 0))
    if diff.partial or sum(map(len, whole.values())) > room:
        spare = room - diffs.least_room(material.patches)
        blocks = _condense(whole, material.decisions, room, spare)
        diff = diffs.fit(material.patches, room - sum(map(len, blocks.values())))
    shortened = [
        Skipped(f"({name})", f"condensed from {len(text)} to {len(blocks[name])} characters")
        for name, text in whole.items()
        if blocks[name] != text
    ]
    text = "\n\n".join([above, fenced({**blocks, "diff": diff.text}), closing]) + "\n"
    partial = diff.partial or blocks["goal"] != material.goal
    return Prompt(text, [*diff.left_out, *shortened], partial)


def shorten(text: str, room: int) -> str:
    """Keep the start and the end, where a request and its last correction are."""
    if len(text) <= room:
        return text
    half = max(room - len(_GAP), 0) // 2
    return text[:half] + _GAP + text[len(text) - half :]


def summarise(entry: Entry, law: Law, aside: str = "") -> str:
    fields = (f"  {name}: {entry.get(name)}" for name in ("Decision", "Rationale", "Governs"))
    lines = [f"{entry.id}: {entry.title}{aside}", *(f for f in fields if not f.endswith(": "))]
    return mask("\n".join(lines), law)


def fit_decisions(summaries: Sequence[str], room: int) -> str:
    """Titles for as many as fit, then the full text for as many of those as fit."""
    kept = []
    for title in (summary.partition("\n")[0] for summary in summaries):
        if len(title) < room:
            kept.append(title)
            room -= len(title) + 1
        else:
            break
    for index, title in enumerate(kept):
        if (more := len(summaries[index]) - len(title)) <= room:
            kept[index] = summaries[index]
            room -= more
    return "\n".join(kept)


def _condense(
    whole: dict[str, str], decisions: Sequence[str], room: int, spare: int
) -> dict[str, str]:
    """`spare` is the room that the diff leaves free, even when it is whole."""
    goal = shorten(whole["goal"], max(int(room * _GOAL_SHARE), int(spare * 0.9)))
    share = int((room - len(goal)) * _SIDE_SHARE)
    blocks = {name: shorten(text, share) for name, text in whole.items()}
    return blocks | {"goal": goal, "decisions": fit_decisions(decisions, share)}


def _decisions(change: Change, law: Law) -> list[str]:
    """Those that govern a changed file come first, then the newest."""
    entries = in_force(store.read_entries(change.head, law))
    new = {entry.number for entry in store.unpublished(change, law)}
    paths = [file.path for file in change.files]
    near = {entry.number for entry, _ in governing(entries, paths)}
    ranked = sorted(entries, key=lambda entry: (entry.number in near, entry.line), reverse=True)
    if store.private_file(change.repo, law):
        ranked += reversed(in_force(store.working_entries(change.repo, law)))
    return [summarise(e, law, " (added by this change)" * (e.number in new)) for e in ranked]
