"""A three-way merge of chains, entry by entry. The leading side keeps its ids and seals."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from p8git.checks.decisions import seal
from p8git.checks.decisions.redaction import is_redaction
from p8git.core.chain.entry import ID_PATTERN, Entry, cited_numbers, format_id, successors
from p8git.core.chain.identity import Key, has_timestamp, keys, marks
from p8git.core.chain.parsing import Chain, parse_entry
from p8git.core.law.law import Law


class Version(NamedTuple):
    """An entry as one side has it."""

    entry: Entry
    key: Key
    origin: Key  # its key in the base, if this side corrected it; else its own
    cites: Mapping[int, Key]  # what each id in its text means on this side

    def says(self) -> tuple[Key, list[Key]]:
        return self.key, list(self.cites.values())


class Merged(NamedTuple):
    chain: Chain
    renumbered: Sequence[tuple[str, Entry]]  # each old id, with the entry as it is now
    remarks: Sequence[str]


def merge(base: Chain, lead: Chain, other: Chain, frozen: int, law: Law) -> Merged:
    """Merge `other` into `lead`, whose first `frozen` entries are published."""
    old = _versions(base.entries, {})
    published = set(keys(lead.entries)[:frozen])
    ours = _versions(lead.entries, _corrections(old, lead.entries, published))
    known = {version.key: version.origin for version in ours}
    theirs = _versions(other.entries, _corrections(old, other.entries, published) | known)

    remarks: list[str] = []
    kept = _with_what_they_cite(list(_choose(old, ours, theirs, frozen, law, remarks)))
    # An entry that is where it was, as it was, is left alone, sealed or not.
    shortest = min(len(kept), len(ours))
    settled = next((i for i in range(frozen, shortest) if kept[i] is not ours[i]), shortest)
    start = [version.entry for version in kept[:settled]]

    numbers = _numbers(kept, settled)
    moved = [_renumber(version, numbers) for version in kept[settled:]]
    entries = seal.extend(start, list(_retarget(start, moved, remarks)))
    pairs = zip(kept[settled:], entries[settled:], strict=True)
    renumbered = [(was.entry.id, now) for was, now in pairs if was.entry.number != now.number]
    preamble = other.preamble if lead.preamble.strip() == base.preamble.strip() else lead.preamble
    return Merged(Chain(preamble or lead.preamble, entries), renumbered, remarks)


def _versions(entries: Sequence[Entry], origins: Mapping[Key, Key]) -> list[Version]:
    own = keys(entries)
    named = [(entry, key, origins.get(key, key)) for entry, key in zip(entries, own, strict=True)]
    meaning = {entry.number: origin for entry, _, origin in reversed(named)}
    versions = []
    for entry, key, origin in named:
        meaning[entry.number] = origin  # of two entries with one id, the nearer is meant
        cited = cited_numbers("\n".join(seal.without(entry, "Reseals").lines))
        versions.append(Version(entry, key, origin, {n: meaning[n] for n in cited if n in meaning}))
    return versions


def _corrections(
    base: Sequence[Version], entries: Sequence[Entry], published: set[Key]
) -> dict[Key, Key]:
    """For each of `entries` that is a reworded entry of `base`, the key that it had there."""

    def signs(entry: Entry, loosely: bool) -> list[tuple[str, ...]]:
        loose = [(entry.id, entry.get("Date"), "")] if loosely and has_timestamp(entry) else []
        return marks(entry) + loose

    own = dict(zip(keys(entries), entries, strict=True))
    gone = {
        sign: version.key
        for version in base
        if version.key not in own
        for sign in signs(version.entry, version.key not in published)
    }
    in_base = {version.key for version in base}
    found: dict[Key, Key] = {}
    for key, entry in own.items():
        was = next((gone[sign] for sign in signs(entry, True) if sign in gone), None)
        if was and key not in in_base:
            found.setdefault(was, key)
    return {key: was for was, key in found.items()}


def _choose(
    base: Sequence[Version],
    ours: Sequence[Version],
    theirs: Sequence[Version],
    frozen: int,
    law: Law,
    remarks: list[str],
) -> Iterator[tuple[Version, bool]]:
    """Every entry in its place, and whether it is wanted: one that a side took out is not."""
    old = {version.origin: version for version in base}
    rest = {version.origin: version for version in theirs}
    amended = {n for version in theirs for n in version.entry.amended_entries}
    for position, mine in enumerate(ours):
        was, other = old.get(mine.origin), rest.pop(mine.origin, None)
        if not (was and other) or other.says() in (was.says(), mine.says()):
            yield mine, bool(other or not was or position < frozen or mine.key != was.key)
        elif position < frozen:
            redacted = other.entry.number in amended and is_redaction(mine.entry, other.entry, law)
            if not redacted and other.key != mine.key:
                remarks.append(f"{mine.entry.id} is published, so the edit to it was undone.")
            yield (other if redacted else mine), True
        elif mine.says() == was.says():
            yield other, True
        else:
            yield mine, True
            if other.key not in (was.key, mine.key):
                remarks.append(f"Both sides corrected {mine.entry.id}; both versions are kept.")
                rest[other.key] = other._replace(origin=other.key)
    for origin, other in rest.items():
        yield other, origin not in old or other.key != origin


def _with_what_they_cite(choices: Sequence[tuple[Version, bool]]) -> list[Version]:
    """A picked entry brings those that it cites; its ids would otherwise mean something else."""
    cited: set[Key] = set()
    kept = []
    for version, wanted in reversed(choices):
        if wanted or version.origin in cited:
            cited.update(version.cites.values())
            kept.append(version)
    return kept[::-1]


def _numbers(versions: Sequence[Version], settled: int) -> dict[Key, int]:
    numbers = {}
    highest = 0
    for position, version in enumerate(versions):
        own = version.entry.number
        numbers[version.origin] = own if position < settled else max(own, highest + 1)
        highest = max(highest, numbers[version.origin])
    return numbers


def _renumber(version: Version, numbers: Mapping[Key, int]) -> Entry:
    entry = version.entry
    new = {n: numbers[key] for n, key in version.cites.items() if key in numbers}
    new[entry.number] = numbers[version.origin]
    return parse_entry(_replace_ids("\n".join(entry.lines), new))


def _replace_ids(text: str, new: Mapping[int, int]) -> str:
    changed = {old: format_id(number) for old, number in new.items() if old != number}
    return re.sub(ID_PATTERN, lambda found: changed.get(int(found[1]), found[0]), text)


def _retarget(
    start: Sequence[Entry], moved: Sequence[Entry], remarks: list[str]
) -> Iterator[Entry]:
    """Where both sides superseded one decision, the later entry supersedes the earlier."""
    replaced = {number: later[-1].number for number, later in successors(start).items()}
    for entry in moved:
        new = {}
        for number in entry.supersedes:
            last = number
            while replaced.get(last, 0) > last:
                last = replaced[last]
            if last != number:
                new[number] = last
                remarks.append(
                    f"Both sides superseded {format_id(number)}. {entry.id} now supersedes "
                    f"{format_id(last)} instead: check that it should."
                )
        if new and (field := entry.field("Supersedes")):
            lines = list(entry.lines)
            for index in range(field.start, field.end):
                lines[index] = _replace_ids(lines[index], new)
            entry = parse_entry("\n".join(lines))
        if entry.binding:
            replaced |= dict.fromkeys(entry.supersedes, entry.number)
        yield entry
