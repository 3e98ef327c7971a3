"""The `decisions` section of `.p8.yaml`."""

from typing import TypedDict


class DecisionsSection(TypedDict):
    chain: str
