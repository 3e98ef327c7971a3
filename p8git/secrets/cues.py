"""The texts that wake each detector."""

from typing import NamedTuple

from p8git.catalogue.families import FAMILIES


class Cue(NamedTuple):
    detector: str
    anchor: str
    follow: str


CUES = [Cue("tokens", a, r"\S{8}") for family in FAMILIES for a in family.anchors.split()]
