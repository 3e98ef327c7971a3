"""Claims, for the report check and the messages check: a description against its diff."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from p8git.checks.claims import cited, named, overlap, records, scope, statements
from p8git.checks.claims.dependencies import explains_a_bump
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.files import Files
from p8git.checks.claims.rarity import MESSAGES, Rarity
from p8git.checks.claims.unmentioned import unmentioned
from p8git.core.findings import Finding
from p8git.core.git.change import Change, FileChange, Step
from p8git.core.git.history import last_messages
from p8git.core.git.message import if_amending
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Snapshot, Tree
from p8git.core.law.law import Law
from p8git.core.prose.lines import voiced
from p8git.core.prose.sentences import sentences

MAX_FINDINGS = 50  # for one description; nobody reads on


class _Described(NamedTuple):
    """What a text describes: `files`, which lead from the commit `base` to `head`."""

    repo: Repo
    base: str | None
    files: Sequence[FileChange]
    head: Snapshot

    @classmethod
    def of(cls, change: Change) -> "_Described":
        return cls(change.repo, change.base.commit, change.files, change.head)


def in_report(report: str, change: Change, law: Law) -> list[Finding]:
    """The false claims of a report, and what it fails to mention."""
    if change.mode == "all":  # there is no diff: every file counts as new
        return []
    findings = _false_claims(report, _Described.of(change), law)
    shown = "\n".join(line for line, _ in voiced(report))
    return [*findings, *unmentioned(shown, change.files)]


def in_commit(step: Step, repo: Repo, law: Law) -> list[Finding]:
    base, head = next(iter(step.parents), None), Tree(repo, step.commit)
    return _false_claims(step.message, _Described(repo, base, step.files, head), law)


def in_pending(message: str, change: Change, law: Law) -> list[Finding]:
    """The false claims of a message that is not yet committed."""
    described = _Described.of(change)
    findings = _false_claims(message, described, law)
    if findings and change.mode == "staged" and (whole := if_amending(change, message)):
        return min(findings, _false_claims(message, described._replace(files=whole), law), key=len)
    return findings


def word_rarity(repo: Repo, commit: str | None) -> Rarity:
    """How rare words are in the project's history up to a commit."""
    return Rarity(last_messages(repo, commit, MESSAGES) if commit else ())


def _false_claims(text: str, described: _Described, law: Law) -> list[Finding]:
    """The `report/claim-*` findings for a description."""
    diff = Diff(described.files, text)

    def find(text: str) -> list[Finding]:
        return list(islice(_distinct(_findings(text, diff, described, law)), MAX_FINDINGS))

    if not (findings := find(text)):
        return []
    from p8git.checks.secrets.masking import mask

    # Findings quote names out of context, where a password is no longer known for one.
    masked = mask(text, law)
    return findings if masked == text else find(masked)


def _findings(text: str, diff: Diff, described: _Described, law: Law) -> Iterator[Finding | None]:
    repo, head = described.repo, described.head

    readings = [statements.read(sentence) for sentence in sentences(text)]
    if readings and scope.is_release(readings[0], diff):
        readings = readings[:1]
    is_bump = explains_a_bump(readings, diff)
    if not is_bump:
        yield overlap.mismatch(readings, diff, lambda: word_rarity(repo, described.base))
    readings = [reading for reading in readings if not reading.sentence.squashed]
    yield from scope.scope_claims(readings, diff)
    files = Files(head, diff)
    yield from records.missing(readings, records.Records(repo, head, files, law))
    yield from named.untouched_scopes(readings, diff, files)
    yield from named.false_claims(readings, diff, files)
    if not is_bump:
        yield from cited.missing_paths(readings, diff, files)


def _distinct(findings: Iterator[Finding | None]) -> Iterator[Finding]:
    seen = set()
    for finding in filter(None, findings):
        if finding.message not in seen:
            seen.add(finding.message)
            yield finding
