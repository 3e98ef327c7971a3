"""The `messages` section of `.p8.yaml`."""

from typing import Any, TypedDict


class MessagesSection(TypedDict):
    rules: list[dict[str, Any]]
