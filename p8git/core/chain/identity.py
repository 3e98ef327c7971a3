"""Knowing an entry again after it was renumbered, resealed or corrected."""

import re
from collections import Counter
from collections.abc import Sequence

from p8git.core.chain.entry import ID_PATTERN, Entry

# An entry's words, and how many entries before it have the same.
Key = tuple[str, int]


def keys(entries: Sequence[Entry]) -> list[Key]:
    """For each entry, what stays the same when a merge renumbers and reseals it."""
    titles = {entry.number: re.sub(ID_PATTERN, "", entry.title) for entry in entries}
    seen: Counter[str] = Counter()
    found = []
    for entry in entries:
        if has_timestamp(entry):
            words = re.sub(ID_PATTERN, "", _words(entry, "Supersedes"))
        else:
            # With no time to go by, two entries may differ only in what they cite.
            words = re.sub(ID_PATTERN, lambda m: titles.get(int(m[1]), m[0]), _words(entry))
        found.append((words, seen[words]))
        seen[words] += 1
    return found


def has_timestamp(entry: Entry) -> bool:
    return re.search(r":\d\d\.\d{3}", entry.get("Date")) is not None


def marks(entry: Entry) -> list[tuple[str, ...]]:
    """Two entries that share one of these are versions of one decision."""
    named = (re.sub(ID_PATTERN, "", entry.title), entry.get("Date"))
    return [named, (seal,)] if (seal := entry.get("Seal")) else [named]


def absent(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Those of `entries` that `others` do not hold in any version."""
    known_keys = set(keys(others))
    known_marks = {mark for entry in others for mark in marks(entry)}
    return [
        entry
        for entry, key in zip(entries, keys(entries), strict=True)
        if key not in known_keys and known_marks.isdisjoint(marks(entry))
    ]


def common_start(one: Sequence[Entry], other: Sequence[Entry]) -> int:
    """How many entries two chains begin with alike. A redacted entry is still the same one."""
    for count, (a, b) in enumerate(zip(one, other, strict=False)):
        if a.number != b.number or (a.lines != b.lines and set(marks(a)).isdisjoint(marks(b))):
            return count
    return min(len(one), len(other))


def _words(entry: Entry, *left_out: str) -> str:
    skipped = {
        index
        for field in entry.fields
        if field.name in ("Seal", "Reseals", *left_out)
        for index in range(field.start, field.end)
    }
    lines = [line for index, line in enumerate(entry.lines) if index not in skipped]
    return "\n".join(entry._replace(lines=lines).content)
