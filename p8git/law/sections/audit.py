"""The `audit` section of `.p8.yaml`."""

from typing import TypedDict


class Batch(TypedDict):
    turns: int
    characters: int


class AuditSection(TypedDict):
    model: str | None
    roles: dict[str, str]
    budget: int
    capture: Batch
