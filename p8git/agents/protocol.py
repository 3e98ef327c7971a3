"""All that p8 knows of an agent. The defaults are the dialect that most agents have in common."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from p8git.core.law.agents import Json as Json
from p8git.core.law.agents import KnownAgent

Reply = Json | None  # None is silence
Moment = Literal["tool", "start", "end", "other"]  # before a tool, or a turn's start or end

SECONDS = {"tool": 30, "start": 60, "end": 900}  # the end of a turn may run gates
MAX_TRIES = 3  # how often an agent is sent back in one turn
SERVER = {"command": "p8", "args": ["serve"]}
EDITOR_SERVER = {"command": "p8", "args": ["serve", "--repo", "${workspaceFolder}"]}


class Agent(KnownAgent, Protocol):
    events: Mapping[str, Moment]  # those that p8 hooks into
    other_events: Mapping[str, Moment] = {}  # understood, should a team hook p8 into them
    mcp_events: Sequence[str] = ()  # those that give an MCP tool's name without its server's
    asks_at: Sequence[str] = ()  # where it puts an `ask` to the user; elsewhere the call would run
    allow: Reply = None  # not "allow", which some take as leave to skip the user's own prompt
    preamble: Json = {}  # what its hooks file must hold besides the hooks
    tools: Mapping[str, str]  # their names in lower case, by kind: see `hooks/agents/tools.py`
    arguments: Mapping[str, str] = {}  # the keys that hold a `path`, new `text` or a `folder`
    mcp_names: Sequence[str] = ()  # for `p8 mcp-config`
    mcp_file: str = ""
    mcp_config: Json = {"mcpServers": {"p8": SERVER}}

    def entry(self, event: str, moment: Moment) -> Json:
        """What runs p8, in its hooks file's list for `event`."""

    def sent(self, payload: Json, installed_for: str) -> bool:
        """Whether this agent is the caller of a hook that may have been installed for another."""
        return False

    def stop_tool(self, answer: str, reason: str) -> Reply:
        verdict = {"permissionDecision": answer, "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **verdict}}

    def keep_working(self, feedback: str) -> Reply:
        return {"decision": "block", "reason": feedback}

    def carry_on(self, event: str, warning: str) -> Reply:
        """Let a turn start or end, showing the user any `warning`."""
        return {"systemMessage": warning} if warning else self.allow


def hook_group(command: str, timeout: int, matcher: str = "", **more: str) -> Json:
    hooks = [{"type": "command", "command": command, "timeout": timeout, **more}]
    return {"matcher": matcher, "hooks": hooks} if matcher else {"hooks": hooks}
