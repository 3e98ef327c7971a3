"""Judging ADR folders against the records that are published."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from p8git.checks.decisions import adr, rules
from p8git.core.chain import store
from p8git.core.chain.entry import amending
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.git.diff import same_content
from p8git.core.git.snapshot import Blob, Snapshot
from p8git.core.law.law import Law
from p8git.core.text import MAX_TEXT_BYTES

Files = Mapping[str, Blob]


def records_in(snapshot: Snapshot, law: Law) -> dict[str, Blob]:
    folders = store.adr_folders(law)
    files = snapshot.files(*folders) if folders else {}
    chain = store.chain_path(snapshot, law)
    return {p: blob for p, blob in files.items() if p != chain and adr.may_be_record(p)}


def read_record(path: str, blob: Blob) -> adr.Record:
    """Past the limit of the reader, every word counts as wording."""
    text = blob.text() or ""
    record = adr.read(text[:MAX_TEXT_BYTES], path)
    rest = text[MAX_TEXT_BYTES:].split()
    return record._replace(wording=[*record.wording, *rest])


def judge_folders(change: Change, law: Law) -> Iterator[Finding]:
    before, now = records_in(change.published(), law), records_in(change.head, law)
    touched = {file.path for file in change.files}
    added = {path: blob for path, blob in now.items() if path not in before}
    gone = {path: blob for path, blob in before.items() if path not in now}
    outside = {
        file.path: file.new
        for file in change.files
        if file.new and not file.old and file.path not in now and adr.may_be_record(file.path)
    }
    moves = _moves(gone, added | outside) if gone else {}
    fresh = {p: read_record(p, blob) for p, blob in added.items() if p not in moves.values()}

    for path, old in before.items():
        new_path = moves.get(path, path)
        new = now.get(new_path) or outside.get(new_path)
        if touched.isdisjoint((path, new_path)) or (path in now and same_content(old, new)):
            continue
        for finding in _altered(path, old, new_path, new, left=new_path in outside):
            by = finding.line and _amender((path, new_path), fresh, change, law)
            yield finding.waive(f"amended by {by}") if by else finding

    for path in sorted(touched.intersection(fresh)):
        record = fresh[path]
        if record.standing == "unknown" and _is_record(path, record):
            lack = f"the unknown status '{record.status}'" if record.status else "no status"
            yield rules.ADR_UNPROTECTED.finding(f"'{record.title or path}' has {lack}", path=path)

    # An appendix may share its record's number.
    appendices = {
        path for path, record in fresh.items() if not (record.status or record.structured)
    }
    at_tip = records_in(change.tip, law) if change.tip else {}
    holders = [path for path in (*now, *(at_tip.keys() - before.keys())) if path not in appendices]
    yield from _duplicates(sorted(touched.intersection(added) - appendices), holders, moves)


def _altered(
    path: str, old_blob: Blob, new_path: str, new_blob: Blob | None, *, left: bool
) -> Iterator[Finding]:
    """Judge what became of a published record. Only a finding about wording has a line."""
    old = read_record(path, old_blob)
    if old.standing == "draft" or not _is_record(path, old):
        return
    if new_blob is None:
        yield _as_strict_as(old, rules.ADR_DELETED.finding(f"{_name(old)} was deleted", path=path))
        return
    new = read_record(new_path, new_blob)
    if finding := _edit(old, new, new_path, new_blob):
        yield _as_strict_as(old, finding)
    if old.standing == "settled" and (left or new.standing != "settled"):
        how = "left the ADR folders" if left else "no longer has a settled status"
        fix = "Undo this. To retire the record, set its status to deprecated or superseded."
        yield rules.ADR_UNPROTECTED.finding(f"{_name(old)} {how}", path=new_path, fix=fix)


def _amender(
    paths: Sequence[str], fresh: Mapping[str, adr.Record], change: Change, law: Law
) -> str | None:
    """The new entry or record that amends one of `paths`."""
    entries = store.unpublished(change, law)
    ids = [entry.id for path in paths if (entry := amending(entries, path))]
    records = [
        p for p, record in fresh.items() if not set(paths).isdisjoint(_amended_by(p, record))
    ]
    return next(iter(ids + records), None)


def _is_record(path: str, record: adr.Record) -> bool:
    """Other pages may share the folder."""
    return record.standing != "unknown" or record.structured or adr.number(path) is not None


def _name(record: adr.Record) -> str:
    return f"the record '{record.title}'" if record.title else "a record"


def _as_strict_as(record: adr.Record, finding: Finding) -> Finding:
    """With no status to go by, the record may well be a draft."""
    if record.standing == "settled":
        return finding
    message = f"{finding.message}, and no status says whether it was accepted"
    fix = "Undo this, and first merge a change that gives the record a status, such as proposed."
    return rules.ADR_UNPROTECTED.finding(
        message, path=finding.path, line=finding.line, excerpt=finding.excerpt, fix=fix
    )


def _edit(old: adr.Record, new: adr.Record, path: str, blob: Blob) -> Finding | None:
    if old.wording == new.wording:
        return None
    pairs = enumerate(zip(old.wording, new.wording, strict=False))
    first = next((i for i, (a, b) in pairs if a != b), min(len(old.wording), len(new.wording)))
    line = new.lines[min(first, len(new.lines) - 1)] if new.lines else 1
    return rules.ADR_EDITED.finding(
        f"the wording of {_name(old)} changed",
        path=path,
        line=line,
        excerpt=(blob.text() or "").split("\n")[line - 1],
        fix=rules.ADR_EDITED.fix.replace("PATH", path),
    )


def _moves(gone: Files, arrived: Files) -> dict[str, str]:
    """Where each record went: to a file with its wording, else one with its name or title."""

    def signs(path: str, blob: Blob) -> tuple[object, ...]:
        record = read_record(path, blob)
        return tuple(record.wording), posixpath.basename(path), record.title or path

    old = {path: signs(path, blob) for path, blob in gone.items()}
    new = {path: signs(path, blob) for path, blob in arrived.items()}
    moves: dict[str, str] = {}
    for kind in range(3):
        taken = set(moves.values())
        free = {found[kind]: path for path, found in new.items() if path not in taken}
        for path, found in old.items():
            if path not in moves and found[kind] in free:
                moves[path] = free.pop(found[kind])
    return moves


def _amended_by(path: str, record: adr.Record) -> list[str]:
    targets = (unquote(target.partition("#")[0]) for target in record.amends)
    paths = [posixpath.normpath(posixpath.join(posixpath.dirname(path), t)) for t in targets]
    return paths if record.standing == "settled" else []


def _duplicates(
    new: Sequence[str], paths: Sequence[str], moves: Mapping[str, str]
) -> Iterator[Finding]:
    """Each folder has numbers of its own, and a translation shares its original's."""
    origin = {new_path: path for path, new_path in moves.items()}
    arrivals = set(new)
    holders: dict[tuple[str, int | None], str] = {}
    for path in [*(path for path in paths if path not in arrivals), *new]:
        slot = _slot(path)
        first = holders.setdefault(slot, path)
        if slot[1] is None or path not in arrivals or _untranslated(first) == _untranslated(path):
            continue
        if _slot(origin.get(path, path)) != _slot(origin.get(first, first)) or path not in origin:
            message = f"number {slot[1]} is taken by {posixpath.basename(first)}"
            yield rules.ADR_DUPLICATE.finding(message, path=path)


def _slot(path: str) -> tuple[str, int | None]:
    return posixpath.dirname(path), adr.number(path)


def _untranslated(path: str) -> str:
    return re.sub(
        r"(?:\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?|[-_](?:zh|en|cn)(?:[-_][A-Z]{2})?)?\.\w+$", "", path
    )
