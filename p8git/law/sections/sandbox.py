"""The `sandbox` section of `.p8.yaml`."""

from typing import Literal, TypedDict


class SandboxSection(TypedDict):
    network: bool
    domains: list[str]
    writable: list[str]
    timeout: float
    engine: Literal["auto", "bubblewrap", "sandbox-runtime"]
