"""A decision that `Amends:` a file answers for what a change loosens in it."""

from collections.abc import Iterator, Sequence

from p8git.core.chain.entry import amending
from p8git.core.chain.store import unpublished
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.law.law import Law


def excused(findings: Sequence[Finding], change: Change, law: Law) -> Iterator[Finding]:
    """Turn into a note each finding about a file that an unpublished decision amends."""
    entries = unpublished(change, law) if findings else []
    for finding in findings:
        entry = None if finding.waived else amending(entries, finding.path or "")
        yield finding.waive(f"amended by {entry.id}") if entry else finding
