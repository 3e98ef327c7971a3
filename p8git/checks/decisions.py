"""The decisions check: the chain, ADR folders, and decisions that bear on the change."""

from collections.abc import Iterator

from p8git.catalogue import decisions as rules
from p8git.decisions import store
from p8git.findings import Evidence, Finding, Outcome
from p8git.git.change import Change
from p8git.law.force import Law


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    return Outcome([*_chain(change, law), *_governed(change, law)])


def _chain(change: Change, law: Law) -> list[Finding]:
    paths = {store.chain_path(snapshot, law) for snapshot in (change.base, change.head)}
    # A merge that keeps one side's chain whole can still drop what the other side published.
    if (
        not change.merged
        and paths.isdisjoint(file.path for file in change.files)
        and len(paths) < 2
    ):
        return []
    from p8git.decisions.judging import tracked_chain

    return tracked_chain(change, law)


def _governed(change: Change, law: Law) -> Iterator[Finding]:
    if change.mode == "all" or not change.files:
        return
    text = store.read_text(change.head.blob(store.chain_path(change.head, law)))
    if "overns" not in text and "OVERNS" not in text:
        return
    from p8git.decisions.governs import governing_in_force

    for entry, paths in governing_in_force(text, [file.path for file in change.files]):
        others = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        message = f"{entry.id} ({entry.title}) governs {paths[0]}{others}: {entry.get('Decision')}"
        fix = rules.GOVERNED.fix.replace("ID", entry.id)
        yield rules.GOVERNED.finding(message, path=paths[0], fix=fix)
