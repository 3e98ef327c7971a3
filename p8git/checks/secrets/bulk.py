"""The prefilter for large amounts of text."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from threading import Lock

import hyperscan

from p8git.checks.secrets.cues import CUES, REACH, SHAPES, Hits, find_all
from p8git.core.files import cache_folder, write_atomically

_LITERAL = tuple(cue for cue in CUES if cue.anchor.isascii() and not cue.near)
_NEAR = tuple(cue for cue in CUES if cue.near)
_FOREIGN = tuple(cue for cue in CUES if not cue.anchor.isascii())
_SHAPES = tuple(SHAPES)
_LOOK_BACK = REACH + 32
_SCRATCH = Lock()  # a database has working space for one scan at a time


def with_hyperscan(text: str) -> Hits:
    data = text.encode("ascii", "replace")  # one byte for each character, so places agree
    literals, patterns = _databases()
    for index, ends in _match_ends(literals, data).items():
        length = len(_LITERAL[index].anchor)
        yield _LITERAL[index], [end - length for end in ends]
    for index, ends in _match_ends(patterns, data).items():
        if index < len(_SHAPES):
            length = SHAPES[_SHAPES[index]][1]
            yield _SHAPES[index], [end - length for end in ends]
        else:
            yield from _anchors_behind(data, ends)
    if not text.isascii():
        for cue in _FOREIGN:
            if cue.anchor[0] in text:
                yield cue, find_all(cue.anchor, text)


def _anchors_behind(data: bytes, ends: list[int]) -> Hits:
    stretches = [(start, data[start:end].lower().decode()) for start, end in _merged(ends)]
    for cue in _NEAR:
        yield cue, [place for at, part in stretches for place in find_all(cue.anchor, part, at)]


def _merged(ends: list[int]) -> Iterator[tuple[int, int]]:
    start, last = max(ends[0] - _LOOK_BACK, 0), ends[0]
    for end in ends:
        if end - _LOOK_BACK > last:
            yield start, last
            start = end - _LOOK_BACK
        last = end
    yield start, last


def _match_ends(database: hyperscan.Database, data: bytes) -> dict[int, list[int]]:
    ends: dict[int, list[int]] = defaultdict(list)
    with _SCRATCH:
        database.scan(data, lambda index, start, end, flags, context: ends[index].append(end))
    return ends


@cache
def _databases() -> tuple[hyperscan.Database, hyperscan.Database]:
    """Literals are kept apart, because they compile twenty times faster that way."""
    anchors = "|".join(cue.anchor for cue in _NEAR)
    neighbours = "|".join({cue.near for cue in _NEAR})
    patterns = [shape for shape, _ in SHAPES.values()]
    patterns.append(f"(?i:{anchors})(?s:.{{0,{REACH}}})(?:{neighbours})")
    cases = [hyperscan.HS_FLAG_CASELESS if cue.any_case else 0 for cue in _LITERAL]
    return (
        _database([cue.anchor for cue in _LITERAL], cases, literal=True),
        _database(patterns, [0] * len(patterns), literal=False),
    )


def _database(expressions: list[str], flags: list[int], *, literal: bool) -> hyperscan.Database:
    """Compiling takes as long as scanning 20 MB, so the result is kept in the user's cache."""
    key = zlib.crc32(repr((expressions, flags)).encode())
    path = os.path.join(cache_folder(), "secrets", f"{key:08x}.hyperscan")
    # Hyperscan refuses a file that is damaged, or is for another version or processor.
    with suppress(OSError, hyperscan.error), open(path, "rb") as file:
        database = hyperscan.loadb(file.read(), hyperscan.HS_MODE_BLOCK)
        database.scratch = hyperscan.Scratch(database)
        return database
    database = hyperscan.Database()
    encoded = [text.encode() for text in expressions]
    database.compile(encoded, ids=list(range(len(flags))), flags=flags, literal=literal)
    with suppress(OSError):
        write_atomically(path, hyperscan.dumpb(database))
    return database
