"""The `gates` section of `.p8.yaml`."""

from typing import TypedDict


class Gate(TypedDict):
    run: str
    timeout: float
    sandbox: bool


GatesSection = dict[str, Gate]
