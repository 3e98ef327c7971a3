"""Which decisions govern which paths. Every commit asks, so little of the chain is read."""

from collections.abc import Iterable, Iterator, Sequence

from p8git.catalogue.decisions import GOVERNED
from p8git.decisions.chain import entries_with
from p8git.decisions.entry import Entry, in_force
from p8git.decisions.globs import first_of, matching
from p8git.findings import Finding

Governed = list[tuple[Entry, list[str]]]


def governing(entries: Iterable[Entry], paths: Sequence[str]) -> Governed:
    """Each of `entries` whose `Governs:` matches some of `paths`, with those paths."""
    return [(entry, found) for entry in entries if (found := matching(entry.governs, paths))]


def notes(chain_text: str, paths: Sequence[str]) -> Iterator[Finding]:
    """A note for each decision in force that governs some of `paths`."""
    if not governing(entries_with(chain_text, "Governs"), paths):
        return
    entries = in_force(entries_with(chain_text, "Governs", "Supersedes"))
    for entry, governed in governing(entries, paths):
        yield GOVERNED.finding(
            f"{entry.id} ({entry.title}) governs {first_of(governed)}: {entry.get('Decision')}",
            path=governed[0],
            fix=GOVERNED.fix.replace("ID", entry.id),
        )
