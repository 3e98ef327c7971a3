"""Which decisions govern which paths. Every commit asks, so little of the chain is read."""

from collections.abc import Iterator, Sequence

from p8git.checks.decisions.rules import GOVERNED
from p8git.core.chain.entry import governing, in_force
from p8git.core.chain.globs import first_of
from p8git.core.chain.parsing import entries_with
from p8git.core.findings import Finding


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
