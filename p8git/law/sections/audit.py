"""The `audit` section of `.p8.yaml`."""

from typing import TypedDict


class AuditSection(TypedDict):
    pass
