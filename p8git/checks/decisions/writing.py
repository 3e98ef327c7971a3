"""Appending to the working chain: under a lock, whole or not at all."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from filelock import FileLock, Timeout

from p8git.checks.decisions import seal
from p8git.checks.decisions.validity import entry_faults
from p8git.checks.secrets.masking import mask
from p8git.core import state
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, format_id, split_items
from p8git.core.chain.parsing import CONFLICT_MARKER, EMPTY_CHAIN, parse, parse_entry
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.git.ignored import is_ignored
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk
from p8git.core.git.worktree import exclude, require_checked_out
from p8git.core.law.law import Law

_LOCK_SECONDS = 60


class Draft(NamedTuple):
    """A decision that has no id yet. Its text may be anything: it is made safe to store."""

    title: str
    context: str
    decision: str
    rationale: str
    alternatives: str = ""
    confidence: str = ""
    supersedes: Sequence[str] = ()
    amends: Sequence[str] = ()
    governs: Sequence[str] = ()


def append(repo: Repo, law: Law, draft: Draft, *, public: bool = False) -> Entry:
    """Number, date, seal and store `draft`. `public` passes over a private chain."""
    file = file_to_write(repo, law, public=public)
    with locked(repo):
        text = store.read_file(file) or EMPTY_CHAIN
        if re.search(CONFLICT_MARKER, text):
            raise CannotJudge("the chain has a merge conflict. Run `p8 decision resolve` first.")
        entries = parse(text).entries
        entry = new_entry(draft, entries, law)
        if file == store.private_file(repo, law):
            _keep_private(repo, file, entry)
        entry = seal.extend(entries, [entry])[-1]
        text = text.rstrip("\n") + "\n\n"
        save(file, text + "\n".join(entry.lines) + "\n")
    return entry._replace(line=text.count("\n") + 1)


def new_entry(draft: Draft, earlier: Sequence[Entry], law: Law) -> Entry:
    """Write `draft` as the entry after `earlier`, without a seal. Refuse one that would block."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    values = {
        "Context": draft.context,
        "Decision": draft.decision,
        "Rationale": draft.rationale,
        "Alternatives": draft.alternatives,
        "Confidence": draft.confidence,
        "Supersedes": _listed(draft.supersedes),
        "Amends": _listed(draft.amends),
        "Governs": _listed(draft.governs),
        "Date": now,
    }
    for name, value in {"the title": draft.title, **values}.items():
        if any(mask(form, law) != form for form in (value, _one_line(value))):
            raise CannotJudge(
                f"{name} holds what looks like a secret, and the chain keeps its text for good. "
                "Say where the secret is kept instead."
            )
    number = max([0, *(entry.number for entry in earlier)]) + 1
    lines = [f"## {format_id(number)}: {_one_line(draft.title)} [Accepted]"]
    lines += [f"- {name}: {line}" for name, value in values.items() if (line := _one_line(value))]
    entry = parse_entry("\n".join(lines))
    for _, fault in entry_faults([*earlier, entry], {len(earlier)}):
        if fault.severity == "error":
            raise CannotJudge(f"not added: {fault.message}. {fault.fix}")
    return entry


def file_to_write(repo: Repo, law: Law, *, public: bool = False) -> str:
    repo.require_worktree()
    if not public and (private := store.private_file(repo, law)):
        if private.startswith(repo.common_dir + os.sep) and state.is_read_only(repo):
            raise CannotJudge(
                "the private chain is in the git directory, which is read-only here. Run this "
                "outside the sandbox, or use the `decision_add` tool of p8's MCP server."
            )
        return private
    path = store.chain_path(Disk(repo.root), law)
    # An ignored pi-pair chain is that tool's own: no commit would carry an entry added to it.
    if path != law.config["decisions"]["chain"] and is_ignored(repo, path):
        path = store.DEFAULT_PATH
    file = os.path.normpath(os.path.join(repo.root, path))
    if os.path.realpath(file) != file:
        raise CannotJudge(f"{path} is reached by a symbolic link. Make it a real file.")
    require_checked_out(repo, path)
    return file


@contextmanager
def locked(repo: Repo) -> Iterator[None]:
    """The system drops a lock when its holder dies, so a kill leaves nothing to clear.

    A sandbox may not reach the git directory's, nor another user the temporary folder's.
    """
    files = [state.stand_in(repo, "chain.lock")]
    files += [] if state.is_read_only(repo) else [os.path.join(repo.common_dir, "p8-chain.lock")]
    try:
        with ExitStack() as held:
            for file in files:
                held.enter_context(FileLock(file, timeout=_LOCK_SECONDS))
            yield
    except Timeout:
        raise CannotJudge("another p8 process is still writing the chain. Try again.") from None


def save(file: str, text: str) -> None:
    """Keep the line ends that the file has."""
    if os.path.exists(file):
        with open(file, "rb") as old:
            text = text.replace("\n", "\r\n") if old.readline().endswith(b"\r\n") else text
    write_atomically(file, text.encode(errors="surrogateescape"))


def _keep_private(repo: Repo, file: str, entry: Entry) -> None:
    if entry.amended_paths:
        raise CannotJudge(
            "the chain is private, and a decision that amends a file must be seen by reviewers. "
            "Add --public to record it in the tracked chain."
        )
    if not file.startswith(repo.common_dir + os.sep):
        exclude(repo, os.path.relpath(file, repo.root).replace(os.sep, "/"))


def _one_line(text: str) -> str:
    """With no line break left in it, no value can pose as another field or entry."""
    unsafe = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return " ".join(re.sub(unsafe, " ", text).split())


def _listed(items: Sequence[str]) -> str:
    lines = filter(None, (_one_line(item.replace("`", "")) for item in items))
    return ", ".join(item if split_items(item) == [item] else f"`{item}`" for item in lines)
