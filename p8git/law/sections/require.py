"""The `require` section of `.p8.yaml`."""

from typing import Literal, TypedDict

Depth = Literal["none", "pair", "deep"]


class AtSignoff(TypedDict):
    audit: Depth


class BeforePush(AtSignoff):
    gates: list[str]


class AtEndOfTurn(BeforePush):
    capture: bool


class RequireSection(TypedDict):
    push: BeforePush
    turn: AtEndOfTurn
    signoff: AtSignoff
