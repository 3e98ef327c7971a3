"""The `report` section of `.p8.yaml`."""

from typing import TypedDict


class ReportSection(TypedDict):
    branches: dict[str, str]
    titles: dict[str, str]
    require_skill: bool
    exempt_branches: list[str]
