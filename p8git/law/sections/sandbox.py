"""The `sandbox` section of `.p8.yaml`."""

from typing import TypedDict


class SandboxSection(TypedDict):
    network: bool
