"""The copies of other repositories' law under `.p8/vendor/`, and the lock that lists them."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from p8git.core.git.snapshot import Blob, Snapshot, is_under
from p8git.core.law import documents
from p8git.core.law.config import CONFIG_PATH, VENDOR
from p8git.core.problems import InvalidFile, Problem

LOCK = f"{VENDOR}/lock.json"
_WAY_OUT = (
    f"Restore it with git, or delete {VENDOR} and run `p8 update`. "
    f"To change the law, edit its source or {CONFIG_PATH}."
)


class Source(NamedTuple):
    """An entry of `extends` that names another repository."""

    git: str
    ref: str
    path: str

    def __str__(self) -> str:
        file = f":{self.path}" * (self.path != CONFIG_PATH)
        return f"{without_login(self.git)}@{self.ref}{file}"


class Copy(NamedTuple):
    commit: str
    file: str  # from the root


class Lock(NamedTuple):
    copies: dict[Source, Copy]
    digests: dict[str, str]  # of every vendored file, by its path from the root

    def encoded(self) -> bytes:
        sources = [source._asdict() | copy._asdict() for source, copy in self.copies.items()]
        data = {"version": 1, "sources": sources, "sha256": dict(sorted(self.digests.items()))}
        return f"{json.dumps(data, indent=2)}\n".encode()


def read_lock(snapshot: Snapshot) -> Lock:
    """An empty one where nothing is vendored."""
    if not (blob := snapshot.blob(LOCK)):
        return Lock({}, {})
    try:
        data = json.loads(documents.read_text(blob, LOCK))
        copies = {_record(Source, entry): _record(Copy, entry) for entry in data["sources"]}
        lock = Lock(copies, dict(data["sha256"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise _edited(LOCK, "was edited by hand, or has a merge conflict") from None
    # `p8 update` deletes what the lock lists.
    if not all(map(is_inside, [*lock.digests, *(copy.file for copy in copies.values())])):
        raise _edited(LOCK, f"names a file outside {VENDOR}")
    return lock


def _record(kind: Any, entry: dict[str, object]) -> Any:
    return kind(*(str(entry[field]) for field in kind._fields))


def is_inside(path: str) -> bool:
    return is_under(path, VENDOR) and not re.search(r"(?i)/(?:\.\.?|\.git|)(?:/|$)|[\\:\0]", path)


def digest(data: bytes) -> str:
    """The same for any checkout: git may change line ends, and an editor may add a mark."""
    from hashlib import sha256

    return sha256(data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")).hexdigest()


def require_unedited(lock: Lock, path: str, blob: Blob | None) -> Blob:
    if blob is None:
        raise _edited(path, "is missing")
    if path not in lock.digests:
        raise _edited(path, "was added by hand")
    if digest(blob.read() or b"") != lock.digests[path]:
        raise _edited(path, "was edited by hand")
    return blob


def hand_edits(snapshot: Snapshot) -> Iterator[Problem]:
    """Each file that is not as `p8 update` wrote it."""
    try:
        lock, files = read_lock(snapshot), snapshot.files(VENDOR)
    except InvalidFile as error:
        yield from error.problems
        return
    # File managers and interpreters leave these, and no law is read from them.
    present = (path for path in files if not re.search(r"/\.[^/]*$|\.pyc$|\.tmp$", path))
    for path in sorted({*present, *lock.digests} - {LOCK}):
        try:
            require_unedited(lock, path, files.get(path))
        except InvalidFile as error:
            yield from error.problems


def without_login(text: str) -> str:
    return re.sub(r"(?<=://)[^/@\s]*@", "", text)


def _edited(path: str, what: str) -> InvalidFile:
    return InvalidFile([Problem(path, 1, "schema", f"this vendored file {what}. {_WAY_OUT}")])
