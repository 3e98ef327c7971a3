"""All that p8 knows of an agent. The defaults are the dialect that most agents have in common."""

import posixpath
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol

from p8git.core.law.agents import Json as Json
from p8git.core.law.agents import KnownAgent

Reply = Json | None  # None is silence
Moment = Literal["tool", "start", "end", "other"]  # before a tool, or a turn's start or end
Read = Callable[[str], str]  # the text at a path from the project's root; empty if there is none

SECONDS = {"tool": 30, "start": 60, "end": 900}  # the end of a turn may run gates
MAX_TRIES = 3  # how often errors send an agent back in one turn
SERVER = {"command": "p8", "args": ["serve"]}
EDITOR_SERVER = {"command": "p8", "args": ["serve", "--repo", "${workspaceFolder}"]}


class Agent(KnownAgent, Protocol):
    # The events that p8 hooks into, and those that it understands should a team do so.
    events: Mapping[str, Moment] = {
        "PreToolUse": "tool",
        "UserPromptSubmit": "start",
        "Stop": "end",
    }
    other_events: Mapping[str, Moment] = {}
    mcp_events: Sequence[str] = ()  # those that give an MCP tool's name without its server's
    asks_at: Sequence[str] = ()  # where it puts an `ask` to the user; elsewhere the call would run
    allow: Reply = None  # not "allow", which some take as leave to skip the user's own prompt
    context_event: str = "UserPromptSubmit"  # at which a hook can add to the prompt, if any

    # The names of its tools by kind, and the keys of their arguments by role, are pooled with the
    # other agents'. `surfaces/hooks/agents/calls.py` lists the kinds and the roles.
    tools: Mapping[str, str]
    arguments: Mapping[str, str] = {}
    path_mark: str = ""  # its tools drop this from the start of a path

    preamble: Json = {}  # what its hooks file must hold besides the hooks
    allows_comments: bool = False  # in that file
    first_step: str = ""  # what the user must do before it runs a project's hooks
    setup_workflow: str = ""  # which installs the tools of its cloud version
    rule_import: tuple[str, str] | None = None  # a file, and its line that brings in AGENTS.md
    mcp_names: Sequence[str] = ()  # for `p8 mcp-config`
    mcp_file: str = ""
    mcp_config: Json = {"mcpServers": {"p8": SERVER}}

    def entry(self, event: str, moment: Moment) -> Json:
        """What runs p8, in its hooks file's list for `event`."""
        return hook_group(f"p8 hook {self.name}", SECONDS[moment])

    def outdated_entries(self, event: str) -> Sequence[Json]:
        """What earlier releases wrote instead."""
        return ()

    def mcp_settings(self, client: str) -> tuple[str, Json]:
        return self.mcp_file, self.mcp_config

    def instructions(self, read: Read) -> str:
        """The project's instructions that it loads by itself."""
        return read("AGENTS.md")

    def sent(self, payload: Json, installed_for: str) -> bool:
        """Whether this agent is the caller of a hook that may have been installed for another."""
        return False

    def shows_warnings(self, event: str) -> bool:
        return True

    def stop_tool(self, event: str, answer: str, reason: str) -> Reply:
        return specific("PreToolUse", permissionDecision=answer, permissionDecisionReason=reason)

    def keep_working(self, event: str, feedback: str) -> Reply:
        return {"decision": "block", "reason": feedback}

    def carry_on(self, event: str, warning: str) -> Reply:
        """Let a turn start or end, showing the user any `warning`."""
        return {"systemMessage": warning} if warning else self.allow


def specific(event: str, **fields: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def hook_group(command: str, timeout: int, matcher: str = "", **more: str) -> Json:
    hooks = [{"type": "command", "command": command, "timeout": timeout, **more}]
    return {"matcher": matcher, "hooks": hooks} if matcher else {"hooks": hooks}


def with_imports(read: Read, name: str, depth: int = 4) -> str:
    """A file's text, and that of each Markdown file which it brings in with `@path`."""
    text = read(name)
    words = "".join(text.split("```")[::2]).split() if depth else ()
    named = (word[1:] for word in words if word.startswith("@") and word.endswith(".md"))
    paths = {posixpath.normpath(posixpath.join(posixpath.dirname(name), n)) for n in named}
    return "".join([text, *(with_imports(read, path, depth - 1) for path in paths)])
