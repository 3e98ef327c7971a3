"""The `guard` section of `.p8.yaml`."""

from typing import Literal, NotRequired, TypedDict


class GuardRule(TypedDict):
    tool: str
    pattern: str
    decision: Literal["allow", "ask", "deny"]
    priority: int
    prompt: NotRequired[str]
