"""Partial clones. Git would fetch each object that they lack alone, at the moment it is read."""

import os
from collections.abc import Iterable, Sequence

from p8git.core.git import process
from p8git.core.git.change import FileChange
from p8git.core.git.repo import Repo

# As git's own fetch of a missing object: no ref moves, and a tree comes without its files.
_FETCH = (
    *("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--stdin", "--no-tags"),
    *("--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none"),
)


def fetch_trees(repo: Repo, commits: Sequence[str]) -> None:
    """Fetch at once the trees that these commits lack."""
    if _is_partial(repo):
        _fetch(repo, _missing(repo, commits, "--filter=blob:none"))


def fetch_files(repo: Repo, commits: Sequence[str], files: Iterable[FileChange]) -> None:
    """Fetch at once each version of `files`, which lie in `commits`, that is not here."""
    if _is_partial(repo):
        wanted = {blob.id for file in files for blob in (*file.before, file.new) if blob}
        _fetch(repo, wanted and wanted & _missing(repo, commits))


def _is_partial(repo: Repo) -> bool:
    packs = os.path.join(repo.common_dir, "objects", "pack")
    return os.path.isdir(packs) and any(name.endswith(".promisor") for name in os.listdir(packs))


def _missing(repo: Repo, commits: Sequence[str], *options: str) -> set[str]:
    """Asking for an object by its id would fetch it, so this lists what the commits lack."""
    listing = ("--objects", "--no-object-names", "--missing=print", "--no-walk", "--stdin")
    lines = repo.lines("rev-list", *listing, *options, stdin="\n".join([*commits, ""]).encode())
    return {line[1:] for line in lines if line.startswith("?")}


def _fetch(repo: Repo, ids: set[str]) -> None:
    """If this fails, reading an object tries again, and names the one that is missing."""
    if not ids or repo.env.get("GIT_NO_LAZY_FETCH", "0") not in ("0", "false", ""):
        return
    pattern = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    for setting in repo.lines("config", "--get-regexp", pattern, ok=(0, 1)):
        key, _, value = setting.partition(" ")
        remote = key.removeprefix("remote.").removesuffix(".promisor")
        remote = value if key == "extensions.partialclone" else remote
        request = "\n".join([*sorted(ids), ""]).encode()
        if value != "false":
            fetched = process.run((*_FETCH, "--", remote), repo.root, repo.env, request)
            if fetched.status == 0:
                return
