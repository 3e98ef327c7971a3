"""The `require` section of `.p8.yaml`."""

from typing import TypedDict


class RequireSection(TypedDict):
    pass
