"""Seals: each is a SHA-256 over the one before and every entry since (docs/decisions.md)."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.core.chain.entry import ID_PATTERN, Entry
from p8git.core.chain.parsing import parse_entry

VERSION = "v1"


class Link(NamedTuple):
    """The entries that one seal covers. The last of them carries it."""

    entries: Sequence[Entry]
    previous: str

    @property
    def stored(self) -> str:
        """Empty for the entries after the last seal."""
        return self.entries[-1].get("Seal")

    def computed(self) -> str:
        *earlier, last = self.entries
        lines = [line for entry in (*earlier, without(last, "Seal")) for line in entry.content]
        text = "\n".join([f"p8-seal-{VERSION}", self.previous, *lines, ""])
        return f"{VERSION}:{hashlib.sha256(text.encode(errors='surrogateescape')).hexdigest()}"


def links(entries: Sequence[Entry]) -> Iterator[Link]:
    start, previous = 0, ""
    for end, entry in enumerate(entries, 1):
        if (seal := entry.get("Seal")) or end == len(entries):
            yield Link(entries[start:end], previous)
            start, previous = end, seal


def reseals(entry: Entry) -> dict[int, str]:
    """The seals that this entry gives to amended entries, by their numbers."""
    value = entry.get("Reseals")
    pairs = re.findall(rf"{ID_PATTERN} (\w+:\w+)", value) if value else ()
    return {int(digits): seal for digits, seal in pairs}


def extend(frozen: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Return `frozen` as they are, then `others`, each with a fresh seal."""
    entries = list(frozen)
    start = next((i for i in range(len(entries), 0, -1) if entries[i - 1].get("Seal")), 0)
    previous = entries[start - 1].get("Seal") if start else ""
    for entry in others:
        entry = without(without(entry, "Seal"), "Reseals")
        if broken := _broken_by_amendment(entries, entry):
            entry = _with_field(entry, "Reseals", ", ".join(broken))
        previous = Link([*entries[start:], entry], previous).computed()
        entries.append(_with_field(entry, "Seal", previous))
        start = len(entries)
    return entries


def without(entry: Entry, name: str) -> Entry:
    field = entry.field(name)
    if field is None:
        return entry
    lines = [*entry.lines[: field.start], *entry.lines[field.end :]]
    if field is entry.fields[-1]:  # the usual case needs no second reading
        return entry._replace(lines=lines, fields=entry.fields[:-1])
    return parse_entry("\n".join(lines), entry.line)


def _with_field(entry: Entry, name: str, value: str) -> Entry:
    body = "\n".join(entry.lines).rstrip().removesuffix("\n---").rstrip("\n")
    return parse_entry(f"{body}\n- {name}: {value}", entry.line)


def _broken_by_amendment(earlier: Sequence[Entry], entry: Entry) -> list[str]:
    amended = set(entry.amended_entries)
    touched = (
        link
        for link in (links(earlier) if amended else ())
        if link.stored and not amended.isdisjoint(covered.number for covered in link.entries)
    )
    return [f"{k.entries[-1].id} {seal}" for k in touched if (seal := k.computed()) != k.stored]
