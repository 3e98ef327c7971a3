"""The repository that is being set up. Every write goes through here, so any run can be dry."""

import codecs
import copy
import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from p8git.core import settings
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.git.repo import Repo
from p8git.core.git.settings import set_config
from p8git.core.git.snapshot import REGULAR, Blob, Disk, Overlay, Snapshot, is_under
from p8git.core.git.writes import git
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.settings.editing import rewritten
from p8git.core.text import decode_document
from p8git.judge.catalogue import VOCABULARY

Name = str | Path  # from the root, or absolute


class _Unwritten(Blob):
    """A file that a dry run would have written. Its id is its content."""

    def read(self, limit: int = 0) -> bytes:
        return self.id.encode("latin-1")


class Site:
    """What a dry run would have written is read back as if it had been."""

    def __init__(self, repo: Repo, *, dry_run: bool = False) -> None:
        self.repo, self.dry_run = repo, dry_run
        self.root = Path(repo.root)
        self.changed = False
        self._unwritten: dict[Path, bytes | None] = {}

    @cached_property
    def _index(self) -> dict[str, tuple[str, Blob]]:
        listing = self.repo.run("ls-files", "-t", "--stage", "-z") * self.repo.has_worktree
        records = (record.split("\t", 1) for record in os.fsdecode(listing).split("\0")[:-1])
        rows = ((path, details.split()) for details, path in records)
        return {path: (row[0], Blob(row[1], row[2], self.repo)) for path, row in rows}

    @property
    def tracked(self) -> list[str]:
        return list(self._index)

    @cached_property
    def left_out(self) -> dict[str, Blob]:
        """The tracked files that a sparse checkout keeps off the disk."""
        skipped = ((path, blob) for path, (tag, blob) in self._index.items() if tag == "S")
        return {path: blob for path, blob in skipped if not os.path.lexists(self.root / path)}

    @property
    def snapshot(self) -> Snapshot:
        planned = {
            self.shown(path): None if data is None else _Unwritten(REGULAR, data.decode("latin-1"))
            for path, data in self._unwritten.items()
        }
        return Overlay(Disk(self.repo.root), {**self.left_out, **planned})

    def law(self) -> Law:
        snapshot = self.snapshot
        return Law(VOCABULARY, snapshot, VOCABULARY.read(snapshot), f"{CONFIG_PATH} on disk")

    def shown(self, name: Name) -> str:
        path = self.root / name
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def exists(self, name: Name) -> bool:
        path, shown = self.root / name, self.shown(name)
        if path in self._unwritten:
            return self._unwritten[path] is not None
        return os.path.lexists(path) or any(is_under(other, shown) for other in self.left_out)

    def read(self, name: Name) -> bytes:
        """Empty if there is no such file."""
        path = self.root / name
        if path in self._unwritten:
            return self._unwritten[path] or b""
        if path.is_file():
            return path.read_bytes()
        blob = self.left_out.get(self.shown(name))
        return (blob and blob.read()) or b""

    def text(self, name: Name) -> str:
        return decode_document(self.read(name), self.shown(name))

    def write(self, name: Name, data: bytes, *, executable: bool = False) -> bool:
        """Return whether anything changed. A link is written through."""
        path = self.root / name
        can_run = not executable or os.access(path, os.X_OK) or not path.exists()
        if self.exists(name) and self.read(name) == data and can_run:
            return False
        if self.shown(name) in self.left_out and not (path.exists() or self.dry_run):
            raise CannotJudge(
                f"{self.shown(name)} needs an edit, but is outside this sparse checkout. "
                "Bring it in with `git sparse-checkout add`, and run this again."
            )
        self.changed = True
        if self.dry_run:
            self._unwritten[path] = data
            return True
        for litter in path.parent.glob(f"{glob.escape(path.name)}.{'[0-9a-f]' * 8}.tmp"):
            litter.unlink()  # of a run that was killed
        write_atomically(str(path), data)
        if executable:
            path.chmod(path.stat().st_mode | 0o111)
        return True

    def create(self, name: Name, data: bytes) -> bool:
        """Write a file unless it is there. One that a write left unfinished is completed."""
        if self.exists(name) and not self.is_unfinished(name, data):
            return False
        return self.write(name, data)

    def is_unfinished(self, name: Name, whole: bytes) -> bool:
        """Whether the file is new, and holds only a start of `whole` that nobody would save."""
        start = self.read(name)
        is_own = self.shown(name) in self._index or not (self.root / name).is_file()
        return not is_own and whole.startswith(start) and not start.endswith(b"\n")

    def link(self, name: Name, target: str) -> bool:
        if self.exists(name):
            return False
        path, self.changed = self.root / name, True
        if self.dry_run:
            self._unwritten[path] = b""
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target, (path.parent / target).is_dir())
        return True

    def rename(self, old: Path, new: Path) -> None:
        self.changed = True
        if self.dry_run:
            self._unwritten |= {new: self.read(old), old: None}
        else:
            old.replace(new)

    def remove(self, name: Name) -> bool:
        """Delete a file, and the project's folders that this leaves empty."""
        path = self.root / name
        if not os.path.lexists(path):
            return False
        self.changed = True
        if self.dry_run:
            self._unwritten[path] = None
            return True
        path.unlink()
        with suppress(OSError):  # the folder holds other files
            while (path := path.parent).is_relative_to(self.root) and ".git" not in path.parts:
                path.rmdir()
        return True

    def settings(self, name: Name) -> Any:
        """A JSON, YAML or TOML file's data, to edit and put back; None if it has none."""
        return copy.deepcopy(settings.read(self.shown(name), self.text(name)).data)

    def put_settings(self, name: Name, data: Any) -> bool:
        """Edit a JSON or YAML file to hold `data`, keeping its layout and comments."""
        old = self.text(name)
        text = rewritten(self.shown(name), old, data)
        return text != old and self.put_text(name, text)

    def put_text(self, name: Name, text: str) -> bool:
        """Write UTF-8 text with the line ends and byte order mark that the file has."""
        old = self.read(name)
        text = text.replace("\n", "\r\n") if b"\r\n" in old else text
        mark = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8)
        return self.write(name, mark + text.encode(errors="backslashreplace"))

    def bring_in(self, folder: str) -> Iterator[str]:
        """Have a sparse checkout hold a folder, as it must one whose scripts are run."""
        if any(is_under(path, folder) for path in self.left_out):
            if not self.dry_run:
                is_cone = self.repo.config("core.sparseCheckoutCone") == "true"
                git(self.repo, "sparse-checkout", "add", folder if is_cone else f"/{folder}/")
            self.changed = True
            yield f"{folder}/: added to this sparse checkout, since the hooks need it"

    def configure(self, key: str, value: str) -> bool:
        """Set one of this clone's git settings."""
        if self.repo.config(key) == value:
            return False
        self.changed = True
        if not self.dry_run:
            set_config(self.repo, key, value)
        return True
