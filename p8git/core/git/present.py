"""Searching files that a change does not touch. A partial clone is not made to fetch them."""

import os
from collections.abc import Iterator, Sequence

from p8git.core.git.blobs import read_many
from p8git.core.git.repo import Repo

_NO_FETCH = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}


def read_present(repo: Repo, ids: Sequence[str], limit: int) -> Iterator[tuple[str, bytes | None]]:
    """Each blob's id and content: None if this clone lacks it, and empty if it is over `limit`."""
    if not ids:
        return
    options = ("--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
    listed = set(repo.run("rev-list", *options, stdin="\n".join(ids).encode()).decode().split())
    present = [name for name in ids if name in listed]
    yield from ((name, None) for name in ids if name not in listed)
    for name, data in zip(present, read_many(repo, present, limit), strict=True):
        yield name, data or b""


def holding(repo: Repo, commit: str, words: Sequence[str], endings: Sequence[str]) -> list[str]:
    """The files of a commit that have one of these endings, and hold one of the words."""
    search = repo.with_env(_NO_FETCH | {"GIT_LITERAL_PATHSPECS": "0"})
    command = ("grep", "-lzF", "--no-color", "--no-recurse-submodules", "-f", "-", commit, "--")
    wanted = os.fsencode("\n".join(word for word in words if "\n" not in word))
    found = search.run(*command, *(f"*{end}" for end in endings), stdin=wanted, ok=(0, 1))
    return [name.partition(":")[2] for name in os.fsdecode(found).split("\0")[:-1]]
