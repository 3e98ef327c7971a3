"""Judging a chain: against what is published, against its seals, and entry by entry."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from p8git.checks.decisions import crossings, frozen, rules, seal
from p8git.checks.decisions.validity import cited_paths, entry_faults, fault
from p8git.core.chain import store
from p8git.core.chain.entry import Entry
from p8git.core.chain.identity import common_start, keys
from p8git.core.chain.parsing import CONFLICT_MARKER, parse
from p8git.core.findings import Finding
from p8git.core.git.branches import Branches, with_default
from p8git.core.git.change import Change
from p8git.core.git.snapshot import SYMLINK, Tree
from p8git.core.law.law import Law


def tracked_chain(change: Change, law: Law) -> list[Finding]:
    path = store.chain_path(change.head, law)
    return [finding._replace(path=path) for finding in _tracked_chain(change, law, path)]


def private_chain(text: str, path: str) -> list[Finding]:
    """Nothing of a private chain is published, so only its seals and entries can be judged."""
    entries = parse(text).entries
    findings = [*_seals(entries, entries), *_entries(entries, range(len(entries)), as_found=True)]
    return [finding._replace(path=path) for finding in findings]


def _tracked_chain(change: Change, law: Law, path: str) -> Iterator[Finding]:
    blob = change.head.blob(path)
    text = store.read_text(blob)
    published, entries = store.read_entries(change.published(), law), parse(text).entries
    if not law.adopted and not any(entry.status for entry in (*published, *entries)):
        return  # a page of the repository's own, which happens to have this name
    if blob is None:
        if published or change.published().blob(path):
            lost = f": published {frozen.named(published)} in it" if published else ""
            yield rules.DELETED.finding(f"the chain was deleted or moved{lost}")
        return
    if blob.mode == SYMLINK:
        message = "the chain is a symbolic link, whose target could change unseen"
        yield rules.UNREADABLE.finding(message, fix="Make it a real file.")
        return
    if marker := re.search(CONFLICT_MARKER, text):
        line = text.count("\n", 0, marker.start()) + 1
        yield rules.CONFLICT.finding("a merge conflict is left in the chain", line=line)
        return

    tips = [store.read_entries(change.tip, law)] if change.tip else _peer_chains(change, law)
    published = frozen.baseline(published, entries, tips)
    agreed = _agreed(published, entries, change, law)
    if agreed:
        yield from _gave_way(published, entries, agreed)
        published = published[: agreed.start]
    pairs = frozen.pair(published, entries)
    yield from frozen.departures(published, entries, pairs, law)
    new = set(range(len(entries))).difference(pairs.values())
    brought = [entries[position] for position in sorted(new)]
    yield from _seals(entries, brought)
    new.difference_update(agreed)
    yield from _entries(entries, new, as_found=change.mode == "all")
    if change.merged and len(pairs) == len(published):
        yield from _dropped(change, law, entries)
    if change.tip:
        yield from _taken_at_tip(entries, new, store.read_entries(change.tip, law))
    if change.mode != "all":  # an old entry cites the files of its own time
        yield from _missing_paths([entries[position] for position in sorted(new)], change)


def _peer_chains(change: Change, law: Law) -> Iterator[Sequence[Entry]]:
    """The protected branches' chains. They cost git calls, and few changes need them."""
    if change.peers:
        tips = change.peers()
    else:
        branches = Branches(change.repo)
        tips = branches.tips(with_default(branches.default(), law.config["branches"]["protected"]))
    yield from (store.read_entries(Tree(change.repo, tip), law) for tip in tips)


def _agreed(
    published: Sequence[Entry], entries: Sequence[Entry], change: Change, law: Law
) -> range:
    """Where `entries` are exactly what a merge makes of two branches' published ones."""
    both = crossings.united(published, entries, _peer_chains(change, law), law)
    if both is published or len(entries) < len(both):
        return range(0)
    stretch = range(common_start(published, entries), len(both))
    return stretch if all(entries[i].content == both[i].content for i in stretch) else range(0)


def _gave_way(
    published: Sequence[Entry], entries: Sequence[Entry], agreed: range
) -> Iterator[Finding]:
    for old, new in frozen.pair(published, entries).items():
        was, now = published[old], entries[new]
        if new in agreed and was.id != now.id:
            finding = fault(rules.REORDERED, now, f"published {was.id} is now {now.id}")
            yield finding.waive("another protected branch has published that id")


def _dropped(change: Change, law: Law, entries: Sequence[Entry]) -> Iterator[Finding]:
    for _, lost in crossings.dropped_by_merge(change.repo, law, entries):
        yield rules.DELETED.finding(
            f"{frozen.named(lost)} added by one side of this merge, and lost in it",
            fix="Run `p8 decision resolve`, which puts it back. To drop an unpublished entry, "
            "do so in a commit of its own.",
        )


def _entries(entries: Sequence[Entry], new: Collection[int], as_found: bool) -> Iterator[Finding]:
    """With `as_found` an entry may be past correcting, so a later one can answer for it."""
    faults = list(entry_faults(entries, new))
    if not (faults and as_found):
        yield from (finding for _, finding in faults)
        return
    answered = {n: e for e in entries for n in (*e.supersedes, *e.amended_entries) if e.binding}
    for entry, finding in faults:
        later = answered.get(entry.number)
        if later and later.line > entry.line:
            yield finding.waive(f"answered by {later.id}")
        else:
            advice = f"If it is published, add an entry that amends or supersedes {entry.id}."
            yield finding._replace(fix=f"{finding.fix} {advice}")


def _seals(entries: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Finding]:
    """Verify the seals over `new` entries, and over those that they amend."""
    resealed = {number: value for e in new for number, value in seal.reseals(e).items()}
    amended = {number: entry for entry in new for number in entry.amended_entries}
    lines = {entry.line for entry in new}
    for link in seal.links(entries):
        last = link.entries[-1]
        if last.line not in lines and not any(entry.number in amended for entry in link.entries):
            continue
        if not link.stored:
            yield fault(rules.UNSEALED, last, f"{frozen.named(link.entries)} left without a seal")
        elif link.computed() not in (link.stored, resealed.get(last.number)):
            yield _broken(link, amended if last.number not in resealed else {})


def _broken(link: seal.Link, amended: dict[int, Entry]) -> Finding:
    from p8git.checks.decisions.redaction import shows_redaction

    first, last = link.entries[0], link.entries[-1]
    for entry in link.entries:
        later = amended.get(entry.number)
        if later and later.line >= last.line and shows_redaction(entry):
            message = f"{entry.id} was redacted, and {later.id} does not seal its present text"
            return fault(rules.UNSEALED, entry, message)
    if re.match(rf"(?!{seal.VERSION}:)v\d+:", link.stored):
        message = f"the seal of {last.id} is of a version that this p8 does not know"
        return fault(rules.BROKEN_SEAL, last, message, "Seal")._replace(fix="Upgrade p8.")
    covered = "its text" if first is last else f"the text of {first.id} to {last.id}"
    message = f"the seal of {last.id} does not match: {covered}, or what came before, has changed"
    return fault(rules.BROKEN_SEAL, last, message)


def _taken_at_tip(
    entries: Sequence[Entry], new: Collection[int], tip: Sequence[Entry]
) -> Iterator[Finding]:
    taken = {entry.number: (entry, key) for entry, key in zip(tip, keys(tip), strict=True)}
    for position, (entry, key) in enumerate(zip(entries, keys(entries), strict=True)):
        other, other_key = taken.get(entry.number, (entry, key))
        if position in new and other_key != key:
            message = f"{entry.id} is taken on the target branch, by '{other.title}'"
            yield fault(rules.DUPLICATE_ID, entry, message)


def _missing_paths(entries: Sequence[Entry], change: Change) -> Iterator[Finding]:
    @cache
    def known() -> set[str]:
        """Every file and folder, by each of its endings, as people shorten paths."""
        paths = {*change.head.files(), *change.published().files(), *(f.path for f in change.files)}
        folders: set[str] = set()
        for path in paths:
            while (path := posixpath.dirname(path)) and path not in folders:
                folders.add(path)
        split = (path.split("/") for path in paths | folders)
        return {"/".join(parts[start:]) for parts in split for start in range(len(parts))}

    for entry in entries:
        for field, path in cited_paths(entry):
            if change.head.blob(path) or path.rstrip("/") in known():
                continue
            if field == "Amends" or _is_surely_a_path(path, known()):
                message = f"{entry.id} cites {path}, which does not exist"
                yield fault(rules.MISSING_PATH, entry, message, field)


def _is_surely_a_path(path: str, known: Collection[str]) -> bool:
    """Tell a path from "and/or", "TCP/IP", "React/Vue.js" and "example.com/a.html"."""
    first, *_, last = path.split("/")
    if first in known:
        return "." in last or not last or path.count("/") > 1
    return bool(re.fullmatch(r"\.?[a-z_][\w-]*", first) and re.search(r"\w\.[a-z]\w{0,4}$", last))
