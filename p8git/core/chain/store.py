"""Where the chain is kept, and which of its entries a change brings."""

import os
import posixpath
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from p8git.core.errors import CannotJudge
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import REGULAR, Blob, Disk, Snapshot
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import Law
from p8git.core.problems import InvalidFile
from p8git.core.text import decode

if TYPE_CHECKING:
    from p8git.core.chain.entry import Entry

DEFAULT_PATH = "docs/decisions/chain.md"
PI_PAIR_PATH = ".pi/decision-auditor/chain.md"


def chain_path(snapshot: Snapshot, law: Law) -> str:
    """Where `snapshot` keeps its tracked chain, whether or not the file is there."""
    section = _section(snapshot, law)
    path = DEFAULT_PATH if section["private"] else posixpath.normpath(section["chain"])
    if path == DEFAULT_PATH and snapshot.blob(PI_PAIR_PATH) and not section["private"]:
        return path if parse_entries(read_text(snapshot.blob(path))) else PI_PAIR_PATH
    return path


def adr_folders(law: Law) -> list[str]:
    folders = law.config["decisions"]["adr_folders"]
    return [posixpath.normpath(folder.replace("\\", "/")).strip("/") for folder in folders]


def private_file(repo: Repo, law: Law) -> str | None:
    """Where the private chain is on disk, if the law asks for one."""
    section = law.config["decisions"]
    if not section["private"]:
        return None
    if section["chain"] == DEFAULT_PATH:
        return os.path.join(repo.common_dir, "p8", "chain.md")
    return os.path.join(repo.root, section["chain"])


def working_file(repo: Repo, law: Law) -> str:
    """The file that commands read: the private chain, or the tracked one as it is on disk."""
    return private_file(repo, law) or os.path.join(repo.root, chain_path(Disk(repo.root), law))


def read_text(blob: Blob | None) -> str:
    """A chain's text; empty if there is no file. Stray bytes are kept, since they are sealed."""
    data = blob.read() if blob else b""
    if data is None:
        raise CannotJudge("the decision chain is over the limit of 100 MB. Take out what is new.")
    try:
        return decode(data, "surrogateescape")
    except UnicodeDecodeError:
        raise CannotJudge("the decision chain is not UTF-8 text. Save it as UTF-8.") from None


def read_file(file: str) -> str:
    return read_text(Blob(REGULAR, file) if os.path.exists(file) else None)


def parse_entries(text: str) -> "Sequence[Entry]":
    if not text:
        return ()
    from p8git.core.chain.parsing import parse

    return parse(text).entries


def read_entries(snapshot: Snapshot, law: Law) -> "Sequence[Entry]":
    """Every entry of the tracked chain in `snapshot`, oldest first."""
    return parse_entries(read_text(snapshot.blob(chain_path(snapshot, law))))


def working_entries(repo: Repo, law: Law) -> "Sequence[Entry]":
    from p8git.core.git.worktree import left_out

    file = working_file(repo, law)
    stored = left_out(repo, os.path.relpath(file, repo.root))
    return parse_entries(read_text(stored) if stored else read_file(file))


def unpublished(change: Change, law: Law) -> "list[Entry]":
    """The entries that this change brings. A published one, however altered, is not among them."""
    entries = read_entries(change.head, law)
    if not entries:
        return []
    from p8git.core.chain.identity import absent

    published = read_entries(change.published(), law)
    new = absent(entries, [*published, *(read_entries(change.tip, law) if change.tip else ())])
    taken = {entry.number for entry in absent(published, entries)}
    return [entry for entry in new if entry.status and entry.number not in taken]


def _section(snapshot: Snapshot, law: Law) -> Any:
    """Each snapshot says where its own chain is, so that the law can move it."""
    if snapshot.blob(CONFIG_PATH) != law.snapshot.blob(CONFIG_PATH):
        with suppress(InvalidFile):  # the law check reports it
            if config := law.vocabulary.read(snapshot):
                return config["decisions"]
    return law.config["decisions"]
