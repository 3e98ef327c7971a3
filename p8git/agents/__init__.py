"""The coding agents: one module each, behind `protocol.Agent`. A new one is a name in `NAMES`."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from p8git.core.errors import CannotJudge, nearest

if TYPE_CHECKING:
    from p8git.agents.protocol import Agent

NAMES = ("claude", "cursor", "gemini", "codex", "copilot", "pi", "opencode")


def named(name: str) -> "Agent":
    if name not in NAMES:
        hint = nearest(name, list(NAMES)) or f" The agents are {', '.join(NAMES)}."
        raise CannotJudge(f"unknown agent '{name}'.{hint}")
    return cast("Agent", import_module(f"{__name__}.{name}").AGENT)


def every() -> "list[Agent]":
    return list(map(named, NAMES))
