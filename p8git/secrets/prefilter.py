"""Finding the few places in a text that are worth a detector's time."""

import re
from collections.abc import Iterator
from functools import cache

from p8git.secrets.cues import CUES, Cue

_compiled = cache(re.compile)


def hits(text: str) -> Iterator[tuple[Cue, list[int]]]:
    """Yield each cue that `text` has, with the places where its anchor starts, in order."""
    for cue in CUES:
        if cue.anchor in text and (places := list(_places(cue, text))):
            yield cue, places


def _places(cue: Cue, text: str) -> Iterator[int]:
    place = text.find(cue.anchor)
    while place >= 0:
        if _compiled(cue.follow).match(text, place + len(cue.anchor)):
            yield place
        place = text.find(cue.anchor, place + 1)
