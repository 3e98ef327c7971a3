"""The `tests` section of `.p8.yaml`."""

from typing import TypedDict


class TestsSection(TypedDict):
    exclude: list[str]
