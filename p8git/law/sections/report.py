"""The `report` section of `.p8.yaml`."""

from typing import TypedDict


class ReportSection(TypedDict):
    require_skill: bool
