"""The `secrets` section of `.p8.yaml`."""

from typing import TypedDict


class TeamPattern(TypedDict):
    name: str
    pattern: str
