"""Scanning blobs: each once, and in bulk where there are many."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import TYPE_CHECKING

from p8git.checks.secrets import prefilter, sightings
from p8git.checks.secrets.filetypes import holds_bare_secrets, is_table, traits
from p8git.checks.secrets.sightings import Sighting
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import MAX_BLOB_BYTES, SUBMODULE, Blob

if TYPE_CHECKING:
    from p8git.checks.secrets.settings import TeamPattern

# What a blob holds, or why it was not read.
Result = Sequence[Sighting] | str
File = tuple[Blob, str]  # with its path

BINARY = "binary"
OVER_LIMIT = f"over the limit of {MAX_BLOB_BYTES >> 20} MB"
_POINTER = "a pointer to Git LFS"
_WORTH_A_STREAM = 30  # blobs in git
_WORTH_A_WORKER = 400  # files on disk
_MOST_WORKERS = 4
_COMPARED_SIZES = range(2000, 1 << 20)
# Ends any docstring, so that no part is read more leniently than it would be in its file.
_PART_START = b'\n\n0 """ 0\n\n'
_MOST_REMEMBERED = 1_000_000  # paragraphs


class BlobScanner:
    def __init__(self, repo: Repo, patterns: "Sequence[TeamPattern]") -> None:
        self._repo = repo
        self._patterns = patterns
        self._known: dict[tuple[str, object], Result] = {}
        # By path, the hashes of the paragraphs of a version that had no secret.
        self._clean: dict[str, set[int]] = {}
        self._remembered = 0

    def result(self, blob: Blob, path: str) -> Result:
        key = _key(blob, path)
        if key not in self._known:
            self._known[key] = _scan(blob.read(), path, self._patterns)
        if self._known[key] == _POINTER:
            self._known[key] = self._behind_pointer(blob, path)
        return self._known[key]

    def values(self) -> set[str]:
        """Every secret seen so far, in any version of any file."""
        results = (found for found in self._known.values() if not isinstance(found, str))
        return {sighting.value for found in results for sighting in found}

    def _behind_pointer(self, pointer: Blob, path: str) -> Result:
        from p8git.core.git.blobs import first_bytes
        from p8git.core.git.lfs import stored_content

        content = stored_content(self._repo, pointer.read() or b"")
        if content is None:
            return "in Git LFS, and not fetched"
        if sightings.is_binary(first_bytes(content, sightings.SNIFF)):
            return BINARY
        found = _scan(content.read(), path, self._patterns)
        return f"in Git LFS, and {found}" if isinstance(found, str) else found

    def prepare(self, files: Iterable[File]) -> None:
        """Scan these ahead of `result`, if there is a quicker way than one by one."""
        keyed = {_key(*file): file for file in files}
        unread = [file for key, file in keyed.items() if key not in self._known]
        in_git = [(blob, path) for blob, path in unread if blob.repo and blob.mode != SUBMODULE]
        on_disk = [(blob, path) for blob, path in unread if not blob.repo]
        for (blob, path), result in (*self._streamed(in_git), *self._shared_out(on_disk)):
            self._known[_key(blob, path)] = result

    def _streamed(self, files: list[File]) -> Iterator[tuple[File, Result]]:
        if len(files) > _WORTH_A_STREAM and (repo := files[0][0].repo):
            from p8git.core.git.blobs import read_many

            contents = read_many(repo, [blob.id for blob, _ in files], MAX_BLOB_BYTES)
            for file, data in zip(files, contents, strict=True):
                yield file, self._scan_version(data, file[1])

    def _scan_version(self, data: bytes | None, path: str) -> Result:
        """Most of a file is the same from one commit to the next, and need not be read again."""
        # A team's pattern may reach across any number of paragraphs.
        if not data or len(data) not in _COMPARED_SIZES or self._patterns or 0 in data:
            return _scan(data, path, self._patterns)
        if holds_bare_secrets(path) or is_table(path) or _may_be_manifest(data):
            return _scan(data, path, ())  # a line at the top decides what the rest is
        paragraphs = data.split(b"\r\n\r\n" if data.endswith(b"\r\n") else b"\n\n")
        hashes = list(map(hash, paragraphs))
        clean = self._clean.pop(path, set())
        self._remembered -= len(clean)
        parts = _changed_parts(paragraphs, hashes, clean) if clean else ()
        changed = b"".join(_PART_START + part for part in parts)
        suspect = not clean or (changed and sightings.in_file(changed, path, ()))
        result = _scan(data, path, ()) if suspect else ()
        if not result:
            self._clean[path] = set(hashes)
            self._remembered += len(self._clean[path])
        while self._remembered > _MOST_REMEMBERED:
            self._remembered -= len(self._clean.pop(next(iter(self._clean))))
        return result

    def _shared_out(self, files: list[File]) -> Iterable[tuple[File, Result]]:
        workers = min(len(files) // _WORTH_A_WORKER, os.cpu_count() or 1, _MOST_WORKERS)
        if workers < 2 or not _can_fork():
            return ()
        from p8git.core.workers import in_parallel

        # A large file stays here, so that no two are in memory at once.
        sizes = {file: os.lstat(file[0].id).st_size for file in files}
        small = sorted(
            (f for f in files if sizes[f] < 1 << 22), key=sizes.__getitem__, reverse=True
        )
        # Dealt out like cards, the shares come out even.
        shares = [small[start::workers] for start in range(workers)]
        prefilter.expect(sum(sizes.values()))
        results = in_parallel(lambda share: _scan_files(self._patterns, share), shares)
        return zip(chain(*shares), chain(*results), strict=True)


def _can_fork() -> bool:
    """Forking is unsafe on macOS and beside threads, and a fresh Python costs what it saves."""
    import threading

    return sys.platform == "linux" and threading.active_count() == 1


def _scan_files(patterns: "Sequence[TeamPattern]", files: list[File]) -> list[Result]:
    return [_scan(blob.read(), path, patterns) for blob, path in files]


def _key(blob: Blob, path: str) -> tuple[str, object]:
    """One blob can lie at two paths, and the kind of file bears on what counts as a secret."""
    return blob.id, traits(path) if blob.repo else None


def _scan(data: bytes | None, path: str, patterns: "Sequence[TeamPattern]") -> Result:
    if data is None or sightings.is_binary(data):
        return OVER_LIMIT if data is None else BINARY
    found = sightings.in_file(data, path, patterns)
    is_pointer = len(data) < 1024 and data.startswith(b"version https://git-lfs.github.com/spec/")
    return found or (_POINTER if is_pointer else ())


def _may_be_manifest(data: bytes) -> bool:
    return b"Secret" in data and b"kind" in data


def _changed_parts(paragraphs: list[bytes], hashes: list[int], clean: set[int]) -> Iterator[bytes]:
    """Each run of new paragraphs, with one more on each side."""
    fresh = [at for at, digest in enumerate(hashes) if digest not in clean]
    for _, run in groupby(enumerate(fresh), lambda pair: pair[1] - pair[0]):
        places = [at for _, at in run]
        yield b"\n\n".join(paragraphs[max(places[0] - 1, 0) : places[-1] + 2])
