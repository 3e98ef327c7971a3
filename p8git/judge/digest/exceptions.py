"""The ways round the law that a change took, with their reasons, and the decisions that it made."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from p8git.checks.law.rules import WEAKENED
from p8git.checks.secrets.baseline import read_baseline
from p8git.checks.secrets.filetypes import BASELINE_PATH
from p8git.checks.secrets.masking import mask
from p8git.checks.secrets.rules import SUPPRESSED
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, amending
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law
from p8git.core.problems import InvalidFile

RULES = (WEAKENED.id, SUPPRESSED.id)
Kind = Literal["weakening", "suppression", "waiver"]
Blame = Callable[[str | None], str]  # the commit that answers for a path


class Excuse(NamedTuple):
    kind: Kind
    commit: str
    rule: str
    path: str | None
    line: int | None
    what: str
    reason: str | None


class Decided(NamedTuple):
    commit: str
    id: str  # of a chain's entry; the path of a record in an ADR folder
    title: str
    status: str
    decision: str = ""


def excuses(found: Sequence[Finding], change: Change, law: Law, blame: Blame) -> Iterator[Excuse]:
    accepted = list(_accepted(change, law, blame))
    yield from accepted
    for finding in found:
        if finding.waiver is not None:
            what = finding.message.removesuffix(f" (waived: {finding.waiver})")
            yield _excuse("waiver", finding._replace(message=what), mask(finding.waiver, law))
        elif finding.rule == WEAKENED.id:
            yield _excuse("weakening", finding, _why_weakened(finding, change, law))
        elif finding.rule == SUPPRESSED.id and not (accepted and _is_of_a_baseline(finding)):
            yield _excuse("suppression", finding, None)


def decisions(change: Change, law: Law, blame: Blame) -> Iterator[Decided]:
    chain = store.chain_path(change.head, law)
    for entry in _new_entries(change, law):
        said = (mask(text, law) for text in (entry.title, entry.status, entry.get("Decision")))
        yield Decided(blame(chain), entry.id, *said)
    folders = store.adr_folders(law)
    moved = {file.old.id for file in change.files if file.old and not file.new}
    for path, old, new, _ in change.files:
        if new and not old and new.id not in moved and path != chain and is_under(path, *folders):
            from p8git.checks.decisions import adr, adr_folders

            if adr.may_be_record(path):
                record = adr_folders.read_record(path, new)
                said = (mask(text, law) for text in (path, record.title, record.status))
                yield Decided(blame(path), *said)


def _new_entries(change: Change, law: Law) -> list[Entry]:
    chain = store.chain_path(change.head, law)
    return store.unpublished(change, law) if any(f.path == chain for f in change.files) else []


def _why_weakened(finding: Finding, change: Change, law: Law) -> str | None:
    entry = amending(_new_entries(change, law), finding.path or "")
    return entry and mask(f"{entry.id}, {entry.title}: {entry.get('Rationale')}", law)


def _accepted(change: Change, law: Law, blame: Blame) -> Iterator[Excuse]:
    """The baseline's new entries, which hold the reasons that its findings lack."""
    if all(file.path != BASELINE_PATH for file in change.files):
        return
    with suppress(InvalidFile):  # the findings still tell of it
        before, after = read_baseline(change.base), read_baseline(change.head)
        for entry in (after[key] for key in after if key not in before):
            rule, path, reason = (mask(text, law) for text in entry[1:])
            yield Excuse(
                "suppression",
                blame(BASELINE_PATH),
                rule or SUPPRESSED.id,
                path or None,
                None,
                "accepted in the baseline",
                reason or None,
            )


def _is_of_a_baseline(finding: Finding) -> bool:
    return finding.path == BASELINE_PATH or "a baseline entry" in finding.message


def _excuse(kind: Kind, found: Finding, reason: str | None) -> Excuse:
    return Excuse(
        kind, found.commit or "", found.rule, found.path, found.line, found.message, reason
    )
