"""The `decisions` section of `.p8.yaml`."""

from typing import TypedDict


class DecisionsSection(TypedDict):
    chain: str
    private: bool
    adr_folders: list[str]
    required_for: list[str]
