"""Listing what differs, from git's raw output. Content is never read through a diff."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache

from p8git.core.errors import CannotJudge
from p8git.core.git.change import FileChange
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import SUBMODULE, SYMLINK, Blob, Disk, Snapshot

RAW = ("--raw", "-z", "--no-renames", "--no-abbrev")
_INDEX = ("diff-index", *RAW, "--cached", "--ita-invisible-in-index", "--ignore-submodules=none")
STAGED = (*_INDEX, "HEAD", "--")
_ABSENT = "000000"


def parse_raw(repo: Repo, output: bytes) -> Iterator[tuple[str, FileChange | None]]:
    """Yield (status, file) for each record, and (commit id, None) for each commit header."""
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    # A long history is kept whole, and each version in it is one commit's new and another's old.
    version = cache(lambda mode, object_id: Blob(sys.intern(mode), object_id, repo))
    for field in fields:
        if not field.startswith(":"):
            yield field, None
            continue
        *details, status = field.lstrip(":").split()
        sides = len(details) // 2
        old, *others, new = (
            None if mode == _ABSENT else version(mode, object_id)
            for mode, object_id in zip(details[:sides], details[sides:], strict=True)
        )
        yield status, FileChange(sys.intern(next(fields)), old, new, tuple(filter(None, others)))


def _or_empty_tree(repo: Repo, commit: str | None) -> str:
    return commit or repo.lines("hash-object", "-t", "tree", "--stdin")[0]


def between(repo: Repo, base: str | None, head: str | None) -> list[FileChange]:
    from p8git.core.git import partial

    trees = _or_empty_tree(repo, base), _or_empty_tree(repo, head)
    ends = [end for end in (base, head) if end]
    partial.fetch_trees(repo, ends)
    output = repo.run("diff-tree", "-r", *RAW, "--ignore-submodules=none", *trees, "--")
    files = [file for _, file in parse_raw(repo, output) if file]
    partial.fetch_files(repo, ends, files)
    return files


def staged(repo: Repo, base: str | None, *, allow_conflicts: bool = False) -> list[FileChange]:
    """The index against `base`. Inside a hook, git's environment names the right index."""
    is_head = base and base == repo.head
    output = repo.run(*(STAGED if is_head else (*_INDEX, _or_empty_tree(repo, base), "--")))
    files = []
    for status, file in parse_raw(repo, output):
        if file and status != "U":
            files.append(file)
        elif file and not allow_conflicts:
            raise CannotJudge(f"{file.path} has a merge conflict. Resolve it and `git add` it.")
    return files


def untracked(repo: Repo) -> list[str]:
    """The files that git neither tracks nor ignores."""
    listing = repo.run("ls-files", "-z", "--others", "--exclude-standard")
    # A name that ends in a slash is a repository of its own.
    return [path for path in os.fsdecode(listing).split("\0")[:-1] if path[-1] != "/"]


def unstaged(repo: Repo, index: Snapshot, new: Sequence[str] = ()) -> list[FileChange]:
    """The working tree against `index`: the tracked files, and the untracked ones in `new`."""
    edited = os.fsdecode(repo.run("ls-files", "-z", "--modified")).split("\0")[:-1]
    disk, paths = Disk(repo.root), dict.fromkeys([*new, *edited])
    files = (FileChange(path, index.blob(path), disk.blob(path)) for path in paths)
    ordinary = (file for file in files if not (file.old and file.old.mode == SUBMODULE))
    return [file for file in ordinary if not same_content(file.old, file.new)]


def tracked(repo: Repo) -> dict[str, Blob]:
    """Every tracked file as it is on disk; the index stands in for one that is not there."""
    disk = Disk(repo.root)
    files = {}
    for record in os.fsdecode(repo.run("ls-files", "--stage", "-z")).split("\0")[:-1]:
        details, _, path = record.partition("\t")
        mode, object_id, _ = details.split()
        files[path] = disk.blob(path) or Blob(mode, object_id, repo)
    return files


def same_content(one: Blob | None, other: Blob | None) -> bool:
    if one is None or other is None or one.id == other.id:
        return (one is None) == (other is None)
    kinds = {one.mode, other.mode}
    if (one.repo and other.repo) or (len(kinds) == 2 and kinds & {SYMLINK, SUBMODULE}):
        return False
    left, right = one.read(), other.read()
    if left is None or right is None:
        return False
    # A working file may have CRLF where its blob has LF.
    return left.replace(b"\r\n", b"\n") == right.replace(b"\r\n", b"\n")


def beyond(files: Sequence[FileChange], parents: Sequence[Snapshot]) -> list[FileChange]:
    """Keep what also differs from each of a merge's other `parents`."""
    kept = []
    for file in files:
        versions = [parent.blob(file.path) for parent in parents]
        if not any(same_content(version, file.new) for version in versions):
            kept.append(file._replace(merged=tuple(filter(None, versions))))
    return kept
