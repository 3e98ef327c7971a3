"""Which decisions govern which paths. Every commit asks, so little of the chain is read."""

from collections.abc import Iterator

from p8git.checks.decisions.rules import GOVERNED
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, cited_numbers, governing, in_force
from p8git.core.chain.globs import first_of
from p8git.core.chain.parsing import entries_with
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law


def notes(chain_text: str, change: Change, law: Law) -> Iterator[Finding]:
    """A note for each decision in force that governs some of the changed paths."""
    paths = [file.path for file in change.files]
    if not governing(entries_with(chain_text, "Governs"), paths):
        return
    entries = in_force(entries_with(chain_text, "Governs", "Supersedes"))
    severity = chosen_severity(law.config, GOVERNED.id)
    heeded = _heeded(change, law) if severity in ("error", "warning") else set()
    for entry, governed in governing(entries, paths):
        finding = _note(entry, governed)
        if entry.number in heeded:
            finding = finding.waive("the change cites or brings it")
        elif severity == "error" and change.mode == "staged" and change.message is None:
            finding = finding.waive("the message must cite it")
        yield finding


def described(change: Change) -> str:
    """Every text of the change that could cite a decision."""
    pending = change.message.text if change.message else None
    texts = [pending, change.title, change.report, *(step.message for step in change.steps())]
    return "\n".join(filter(None, texts))


def _heeded(change: Change, law: Law) -> set[int]:
    """p8 cannot see that a decision was kept, only that the author knew of it."""
    brought = (entry.number for entry in store.unpublished(change, law))
    return {*cited_numbers(described(change)), *brought}


def _note(entry: Entry, governed: list[str]) -> Finding:
    return GOVERNED.finding(
        f"{entry.id} ({entry.title}) governs {first_of(governed)}: {entry.get('Decision')}",
        path=governed[0],
        fix=GOVERNED.fix.replace("ID", entry.id),
    )
