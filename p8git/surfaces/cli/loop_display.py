"""A loop's state and history, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from p8git.core.findings import finding_as_dict
from p8git.core.showing import render_finding
from p8git.core.text import counted, printable
from p8git.runs.loop.cheating import may_be_allowed
from p8git.runs.loop.driver import agent_rounds, standing_findings
from p8git.runs.loop.state import Loop, Round
from p8git.surfaces.output.json import SCHEMA_VERSION

_SHOWN = 70  # characters of a task


def as_dict(loop: Loop) -> dict[str, Any]:
    """What scripts may rely on. The stored record has more, which may change."""
    keys = ("id", "status", "reason", "task", "strategy", "agent", "branch", "worktree")
    return {
        "schema": SCHEMA_VERSION,
        **{key: getattr(loop, key) for key in (*keys, "start", "head", "max_rounds", "created")},
        "stories": [{"title": story.title, "done": story.done} for story in loop.stories],
        "findings": list(map(finding_as_dict, standing_findings(loop))),
        "rounds": [_round_as_dict(number, round_) for number, round_ in enumerate(loop.rounds, 1)],
    }


def _round_as_dict(number: int, round_: Round) -> dict[str, Any]:
    keys = ("stage", "story", "started", "commit", "result", "progress", "gates")
    return {
        "number": number,
        **{key: getattr(round_, key) for key in keys},
        "findings": list(map(finding_as_dict, round_.findings)),
    }


def headline(loop: Loop) -> str:
    task = loop.task.partition("\n")[0]
    task = task if len(task) <= _SHOWN else f"{task[:_SHOWN]}..."
    return printable(f"{loop.id}: {loop.status}, {counted(agent_rounds(loop), 'round')}: {task}")


def status(loop: Loop, colour: bool) -> Iterator[str]:
    for finding in standing_findings(loop):
        yield f"{render_finding(finding, colour)}\n"
    yield f"p8: loop {headline(loop)}"
    if loop.reason:
        yield printable(f"  because:  {loop.reason}")
    yield f"  strategy: {loop.strategy}, with {loop.agent}, for up to {loop.max_rounds} rounds"
    yield f"  branch:   {loop.branch} ({loop.start[:8]}..{loop.head[:8]})"
    yield printable(f"  worktree: {loop.worktree}")
    for number, story in enumerate(loop.stories, 1):
        yield printable(f"  [{'x' if story.done else ' '}] {number}. {story.title}")
    if advice := _advice(loop):
        yield f"  next:     {advice}"


def _advice(loop: Loop) -> str:
    if loop.status == "running":
        return ""
    if loop.passed:
        return f"read `git diff {loop.start[:8]} {loop.branch}`, then `git merge {loop.branch}`"
    command = f"p8 loop resume {loop.id}"
    if loop.status == "out-of-rounds":
        command += f" --max-rounds {2 * loop.max_rounds}"
    rules = (finding.rule for finding in standing_findings(loop) if finding.severity == "error")
    meant = list(filter(may_be_allowed, rules))
    return f"`{command}`" + (
        f"; add `--allow {meant[0]}` if the task calls for it" if meant else ""
    )


def history(loop: Loop) -> Iterator[str]:
    yield f"p8: loop {headline(loop)}"
    for number, round_ in enumerate(loop.rounds, 1):
        stage = f"{round_.stage} story {round_.story}" if round_.story else round_.stage
        rules = ", ".join(dict.fromkeys(finding.rule for finding in round_.blockers))
        result = round_.result + ("" if round_.progress else " (no progress)")
        when, commit = round_.started[:19].replace("T", " "), (round_.commit or "-")[:8]
        yield f"{number:>3}  {when}  {stage:<18}  {commit:<8}  {result}  {rules}".rstrip()
