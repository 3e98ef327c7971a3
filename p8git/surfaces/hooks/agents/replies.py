"""Answers, in each agent's own protocol."""

import json
import sys
from typing import Any

from p8git.guard.decision import Decision
from p8git.surfaces.hooks.agents.events import Event

Reply = dict[str, Any] | None  # None is silence

_CURSOR_EVENTS_THAT_ASK = ("beforeshellexecution", "beforemcpexecution")


def send(reply: Reply) -> None:
    if reply is not None:
        print(json.dumps(reply))


def to_tool(event: Event, decision: Decision) -> Reply:
    if decision.allowed:
        # Claude Code takes "allow" as leave to skip the user's own permission prompt.
        return {"cursor": {"permission": "allow"}, "gemini": {}}.get(event.agent)
    answer, reason = decision.decision, f"p8 [{decision.rule}]: {decision.explained()}"
    can_ask = event.agent in ("claude", "copilot") or event.name in _CURSOR_EVENTS_THAT_ASK
    if answer == "ask" and not can_ask:
        # These agents would let the call run.
        answer, reason = "deny", f"{reason} If it is really needed, ask the user to do it."
    verdict = {"permissionDecision": answer, "permissionDecisionReason": reason}
    match event.agent:
        case "cursor":
            return {"permission": answer, "user_message": reason, "agent_message": reason}
        case "gemini":
            return {"decision": answer, "reason": reason}
        case "copilot":
            return verdict
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **verdict}}


def keep_working(event: Event, feedback: str) -> Reply:
    if event.agent == "cursor":
        return {"followup_message": feedback}
    return {"decision": "deny" if event.agent == "gemini" else "block", "reason": feedback}


def carry_on(event: Event, warning: str = "") -> Reply:
    """Let a turn start or end, showing the user `warning`."""
    if warning:
        print(warning, file=sys.stderr)
    if event.agent == "cursor":
        return {"continue": True} if event.name == "beforesubmitprompt" else {}
    if warning:
        return {"systemMessage": warning}
    return {} if event.agent == "gemini" else None
