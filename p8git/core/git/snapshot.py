"""Snapshots: the files of a commit, of the index or of a folder, behind one interface."""

import os
import stat
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.text import decode

REGULAR, EXECUTABLE, SYMLINK, SUBMODULE, FOLDER = "100644", "100755", "120000", "160000", "40000"
MAX_BLOB_BYTES = 100 << 20


class Blob(NamedTuple):
    """One version of a file, read on demand from git (`repo`) or from disk (no `repo`)."""

    mode: str
    id: str  # an object id, or an absolute path
    repo: Repo | None = None

    def read(self, limit: int = MAX_BLOB_BYTES) -> bytes | None:
        """Return the content, or None if it is over `limit`. A link's content is its target."""
        if self.mode == SUBMODULE:
            return b""
        if self.repo:
            found = self.repo.read_object(self.id, limit)
            return found.data if found.size <= limit else None
        try:
            if self.mode == SYMLINK:
                return os.fsencode(os.readlink(self.id))
            with open(self.id, "rb", buffering=0) as file:
                return file.readall() if os.fstat(file.fileno()).st_size <= limit else None
        except OSError as error:
            raise CannotJudge(f"cannot read {self.id}: {error.strerror}.") from None

    def text(self, limit: int = MAX_BLOB_BYTES) -> str | None:
        data = self.read(limit)
        return None if data is None else decode(data)


class Snapshot(Protocol):
    """Paths are relative to the root, with forward slashes."""

    @property
    def commit(self) -> str | None:
        """The commit that holds exactly these files, if there is one."""

    def blob(self, path: str) -> Blob | None: ...

    def files(self, *prefixes: str) -> dict[str, Blob]:
        """Every file at or under one of `prefixes`; with none, every file."""


def is_under(path: str, *prefixes: str) -> bool:
    return any(path == prefix or path.startswith(f"{prefix}/") for prefix in prefixes)


class Tree:
    """The files of a commit. With no commit, there are none."""

    def __init__(self, repo: Repo, commit: str | None) -> None:
        self.repo = repo
        self.commit = commit
        self._folders: dict[str, dict[str, Blob]] = {}
        self._listings: dict[tuple[str, ...], dict[str, Blob]] = {}

    def blob(self, path: str) -> Blob | None:
        folder, _, name = path.rpartition("/")
        entry = self.folder(folder).get(name)
        return None if entry is None or entry.mode == FOLDER else entry

    def files(self, *prefixes: str) -> dict[str, Blob]:
        if prefixes not in self._listings:
            self._listings[prefixes] = self._list(prefixes)
        return dict(self._listings[prefixes])

    def _list(self, prefixes: tuple[str, ...]) -> dict[str, Blob]:
        if self.commit is None:
            return {}
        listing = self.repo.run("ls-tree", "-r", "-z", "--full-tree", self.commit, "--", *prefixes)
        files = {}
        for record in os.fsdecode(listing).split("\0")[:-1]:
            details, _, path = record.partition("\t")
            mode, _, object_id = details.split()
            files[path] = Blob(mode, object_id, self.repo)
        return files

    def folder(self, path: str) -> dict[str, Blob]:
        """What a folder holds, by name. Its own folders have the mode FOLDER."""
        if path not in self._folders:
            self._folders[path] = dict(self._entries(path))
        return self._folders[path]

    def _entries(self, path: str) -> Iterator[tuple[str, Blob]]:
        # Reading tree objects through the open reader saves a process for each look-up.
        if path:
            parent, _, name = path.rpartition("/")
            entry = self.folder(parent).get(name)
            tree_name = entry.id if entry and entry.mode == FOLDER else None
        else:
            tree_name = self.commit and f"{self.commit}^{{tree}}"
        if not tree_name:
            return
        tree = self.repo.read_object(tree_name)
        start = 0
        while start < len(tree.data):
            name_end = tree.data.index(b"\0", start)
            end = name_end + 1 + len(tree.id) // 2
            mode, _, name = os.fsdecode(tree.data[start:name_end]).partition(" ")
            yield name, Blob(mode.lstrip("0"), tree.data[name_end + 1 : end].hex(), self.repo)
            start = end


class Overlay:
    """A snapshot with some files replaced, added or (where None) deleted."""

    commit = None

    def __init__(self, below: Snapshot, edits: Mapping[str, Blob | None]) -> None:
        self._below = below
        self._edits = edits

    def blob(self, path: str) -> Blob | None:
        return self._edits[path] if path in self._edits else self._below.blob(path)

    def files(self, *prefixes: str) -> dict[str, Blob]:
        edits = {p: b for p, b in self._edits.items() if not prefixes or is_under(p, *prefixes)}
        return {p: blob for p, blob in (self._below.files(*prefixes) | edits).items() if blob}


class Disk:
    """The files in a folder, tracked or not. Links are listed, not followed."""

    commit = None

    def __init__(self, root: str) -> None:
        self.root = os.path.abspath(root)

    def blob(self, path: str) -> Blob | None:
        location = f"{self.root}/{path}"
        try:
            mode = os.lstat(location).st_mode
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None
        if stat.S_ISLNK(mode):
            return Blob(SYMLINK, location)
        if stat.S_ISREG(mode):
            return Blob(EXECUTABLE if mode & stat.S_IXUSR else REGULAR, location)
        return None

    def files(self, *prefixes: str) -> dict[str, Blob]:
        return {path: blob for prefix in prefixes or ("",) for path, blob in self._walk(prefix)}

    def _walk(self, path: str) -> Iterator[tuple[str, Blob]]:
        if blob := self.blob(path):
            yield path, blob
        elif os.path.isdir(location := os.path.join(self.root, path)):
            for name in sorted(os.listdir(location)):
                if name != ".git":
                    yield from self._walk(f"{path}/{name}" if path else name)
