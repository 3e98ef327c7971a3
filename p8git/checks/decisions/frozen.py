"""Append-only: how a chain departs from the entries that are published."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from p8git.checks.decisions import rules
from p8git.checks.decisions.validity import fault
from p8git.core.chain.entry import Entry
from p8git.core.chain.identity import common_start, keys
from p8git.core.findings import Finding
from p8git.core.law.law import Law

_MOST_NAMED = 8


def baseline(
    published: Sequence[Entry], entries: Sequence[Entry], tips: Iterable[Sequence[Entry]]
) -> Sequence[Entry]:
    """The published entries whose places are fixed. `tips` are the protected branches' chains.

    Once a branch has been merged, its fork point is a commit of its own, whose last entries
    the merge may have renumbered. Those must all stay, but need not stay where they were.
    """
    if common_start(published, entries) == len(published):
        return published
    wanted = set(keys(published))
    if not wanted.issubset(keys(entries)):
        return published
    holders = (tip for tip in tips if wanted.issubset(keys(tip)))
    return published[: min((common_start(published, tip) for tip in holders), default=None)]


def pair(published: Sequence[Entry], entries: Sequence[Entry]) -> dict[int, int]:
    """For the position of each published entry that is still there, its position now."""
    views: Sequence[Callable[[Sequence[Entry]], Sequence[Hashable]]] = (
        lambda chain: [entry.content for entry in chain],
        keys,
        lambda chain: [entry.number for entry in chain],
    )
    same = (
        i for i, (a, b) in enumerate(zip(published, entries, strict=False)) if a.lines == b.lines
    )
    pairs = {position: position for position in same}
    for view in views:
        if len(pairs) == len(published):
            break
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for position, seen in enumerate(view(entries)):
            if position not in taken:
                free[seen].append(position)
        for position, seen in enumerate(view(published)):
            if position not in pairs and free[seen]:
                pairs[position] = free[seen].popleft()
    return dict(sorted(pairs.items()))


def departures(
    published: Sequence[Entry], entries: Sequence[Entry], pairs: Mapping[int, int], law: Law
) -> Iterator[Finding]:
    if lost := [entry for position, entry in enumerate(published) if position not in pairs]:
        yield rules.DELETED.finding(f"published {named(lost)} deleted")
    kept = set(pairs.values())
    new = [(position, entry) for position, entry in enumerate(entries) if position not in kept]
    last = max(kept, default=-1)
    for position, entry in new:
        if position < last:
            message = f"{entry.id} is new, and stands before the published {entries[last].id}"
            yield fault(rules.INSERTED, entry, message)
    for position in _out_of_order(list(pairs.values())):
        yield fault(rules.REORDERED, entries[position], f"published {entries[position].id} moved")

    amenders = {n: entry for _, entry in new if entry.binding for n in entry.amended_entries}
    for old, entry in ((published[i], entries[j]) for i, j in pairs.items()):
        if old.id != entry.id:
            yield fault(rules.REORDERED, entry, f"published {old.id} was renumbered {entry.id}")
        elif old.lines != entry.lines and old.content != entry.content:
            yield _edit(old, entry, amenders.get(entry.number), law)


def named(entries: Sequence[Entry]) -> str:
    """Such as "D-001 was" or "D-001, D-002 and 5 more were"."""
    ids = ", ".join(entry.id for entry in entries[:_MOST_NAMED])
    more = f" and {len(entries) - _MOST_NAMED} more" if len(entries) > _MOST_NAMED else ""
    return f"{ids}{more} {'was' if len(entries) == 1 else 'were'}"


def _edit(old: Entry, entry: Entry, amender: Entry | None, law: Law) -> Finding:
    before, after = _parts(old), _parts(entry)
    names = [name for name in before | after if before.get(name) != after.get(name)]
    if len(names) > 1 and "Seal" in names:
        names.remove("Seal")
    names = names or ["layout"]
    message = f"published {entry.id} was edited: its {', '.join(names)} changed"
    finding = fault(rules.EDITED, entry, message, names[0])
    if amender:
        from p8git.checks.decisions.redaction import is_redaction

        if is_redaction(old, entry, law):
            return finding.waive(f"a redaction, recorded by {amender.id}")
        finding = finding._replace(message=f"{message}, and by more than a secret's removal")
    return finding


def _parts(entry: Entry) -> dict[str, list[str]]:
    """An entry's lines by the field that holds them, so that an edit can be named."""
    parts = {"title": [entry.title], "status": [entry.status]}
    rest = dict(enumerate(entry.lines[1:], 1))
    for field in entry.fields:
        lines = [rest.pop(index) for index in range(field.start, field.end)]
        parts.setdefault(field.name, []).extend(entry._replace(lines=lines).content)
    return parts | {"text": list(entry._replace(lines=list(rest.values())).content)}


def _out_of_order(positions: Sequence[int]) -> list[int]:
    """The fewest positions to take out so that the rest ascend: the entries that moved."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for position in positions:
        length = bisect_left(ends, position)
        before[position] = ends[length - 1] if length else None
        ends[length : length + 1] = [position]
    moved = set(positions)
    stayed = ends[-1] if ends else None
    while stayed is not None:
        moved.remove(stayed)
        stayed = before[stayed]
    return sorted(moved)
