"""The coding agents' own hooks: the guard before a tool, and `p8 check` at the end of a turn."""

import sys
from collections.abc import Sequence

from p8git.core.errors import CannotJudge
from p8git.guard.decide import refusal
from p8git.surfaces.hooks.agents import replies
from p8git.surfaces.hooks.agents.events import Event, read_event
from p8git.surfaces.output.console import describe


def run_agent_hook(agent: str, args: Sequence[str]) -> int:
    """Answer in JSON with status 0, even after a failure: most agents take a crash for a pass."""
    event = Event(agent, "tool")
    try:
        event = read_event(agent, sys.stdin.buffer)
        reply = _answer(event, _named_skill(args), agent)
    except Exception as error:
        reply = _failed(event, describe(error))
    replies.send(reply)
    return 0


def _named_skill(args: Sequence[str]) -> str | None:
    match [word for arg in args for word in arg.split("=", 1)]:
        case []:
            return None
        case ["--skill", name]:
            return name
    raise CannotJudge(f"unknown hook option '{args[0]}'. An agent's hook takes only --skill NAME.")


def _answer(event: Event, skill: str | None, installed_for: str) -> replies.Reply:
    if event.kind == "tool":
        from p8git.surfaces.hooks.agents.tools import before_tool

        return replies.to_tool(event, before_tool(event, skill))
    if event.kind == "other":
        return replies.carry_on(event)
    from p8git.surfaces.hooks.agents import turns

    return (turns.start if event.kind == "start" else turns.end)(event, installed_for)


def _failed(event: Event, cause: str) -> replies.Reply:
    if event.kind == "tool":
        return replies.to_tool(event, refusal(f"p8 could not judge this: {cause}"))
    return replies.carry_on(event, f"p8 could not check this turn: {cause}")
