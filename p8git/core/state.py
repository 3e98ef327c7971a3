"""Small JSON records that p8 keeps in the git directory, shared by all its worktrees."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from p8git.core.files import write_atomically
from p8git.core.git.repo import Repo

VERSION = 1
_KEPT = 100  # records in a folder


def location(repo: Repo, *names: str) -> str:
    return os.path.join(repo.common_dir, "p8", *names)


def is_read_only(repo: Repo) -> bool:
    """As the git directory is in some agents' sandboxes."""
    return not os.access(repo.common_dir, os.W_OK)


def stand_in(repo: Repo, *names: str) -> str:
    """A place among the temporary files, for what cannot be written in the git directory."""
    import tempfile

    folder = f"p8git-{file_name(repo.common_dir, os.path.expanduser('~'))}"
    return os.path.join(tempfile.gettempdir(), folder, *names)


def places(repo: Repo, *names: str) -> list[str]:
    """The first is written to. What a sandbox keeps elsewhere counts only inside it."""
    return [place(repo, *names) for place in ([stand_in] * is_read_only(repo) + [location])]


def file_name(*parts: object) -> str:
    """A name for `parts` that is safe on every file system."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def read(path: str, **types: type) -> dict[str, Any] | None:
    """A record with these fields. One that is damaged, or of another version, counts as none."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        record = json.load(file)
        if isinstance(record, dict) and record.get("version") == VERSION:
            return record if all(isinstance(record.get(k), t) for k, t in types.items()) else None
    return None


def write(path: str, record: Mapping[str, object]) -> None:
    """Store a record, and drop the oldest ones beside it."""
    write_atomically(path, json.dumps({"version": VERSION, **record}, indent=2).encode())
    with suppress(FileNotFoundError):  # another p8 is doing the same
        entries = sorted(os.scandir(os.path.dirname(path)), key=lambda e: e.stat().st_mtime_ns)
        for entry in entries[:-_KEPT]:
            os.unlink(entry.path)
