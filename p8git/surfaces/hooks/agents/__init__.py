"""The coding agents' own hooks: the guard before a tool, and `p8 check` at the end of a turn."""

import json
import sys
from collections.abc import Sequence

from p8git import agents
from p8git.agents.protocol import Reply
from p8git.core.errors import CannotJudge
from p8git.guard.decide import refusal
from p8git.guard.decision import Decision
from p8git.surfaces.hooks.agents.events import Event, read_event
from p8git.surfaces.output.console import describe


def run_agent_hook(name: str, args: Sequence[str]) -> int:
    """Answer in JSON with status 0, even after a failure: most agents take a crash for a pass."""
    event = Event(agents.named(name), "tool")
    try:
        event = read_event(event.agent, sys.stdin.buffer)
        reply = _answer(event, _named_skill(args), name)
    except Exception as error:
        if event.moment == "tool":
            reply = _to_tool(event, refusal(f"p8 could not judge this: {describe(error)}"))
        else:
            reply = event.carry_on(f"p8 could not check this turn: {describe(error)}")
    if reply is not None:
        print(json.dumps(reply))
    return 0


def _named_skill(args: Sequence[str]) -> str | None:
    match [word for arg in args for word in arg.split("=", 1)]:
        case []:
            return None
        case ["--skill", name]:
            return name
    raise CannotJudge(f"unknown hook option '{args[0]}'. An agent's hook takes only --skill NAME.")


def _answer(event: Event, skill: str | None, installed_for: str) -> Reply:
    if event.moment == "tool":
        from p8git.surfaces.hooks.agents.tools import before_tool

        return _to_tool(event, before_tool(event, skill))
    if event.moment == "other":
        return event.carry_on()
    from p8git.surfaces.hooks.agents import turns

    return turns.handle(event, installed_for)


def _to_tool(event: Event, decision: Decision) -> Reply:
    if decision.allowed:
        return event.agent.allow
    answer, reason = decision.decision, f"p8 [{decision.rule}]: {decision.explained()}"
    if answer == "ask" and event.name not in event.agent.asks_at:
        answer, reason = "deny", f"{reason} If it is really needed, ask the user to do it."
    return event.agent.stop_tool(event.name, answer, reason)
