"""The id that git would give a set of files, worked out without storing anything."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import SUBMODULE

# A split index would leave its shared half in the repository, and writing an index fires a hook.
_SETTINGS = ("-c", "core.splitIndex=false", "-c", f"core.hooksPath={os.devnull}")


class Listing(NamedTuple):
    tree: str
    files: dict[str, str]  # each path's mode and object id


def of_change(change: Change) -> str | None:
    """The tree that a change leads to. None for a branch that is deleted."""
    if change.head.commit:
        return of_commit(change.repo, change.head.commit)
    if change.mode == "staged":
        with _scratch_index(change.repo) as scratch:
            return _write_tree(scratch)
    return None if change.mode == "range" else working(change.repo).tree


def of_commit(repo: Repo, commit: str) -> str:
    return repo.read_object(f"{commit}^{{tree}}", limit=0).id


def working(repo: Repo) -> Listing:
    """The tree that `git add --all` and a commit would make now."""
    repo.require_worktree()
    with _scratch_index(repo) as scratch:
        _forget_promises(scratch)
        edited = scratch.run("diff-files", "--name-only", "-z", "--ignore-submodules=dirty")
        new = scratch.run("ls-files", "-z", "--others", "--exclude-standard")
        # A name that ends in a slash is a repository of its own.
        paths = [path for path in _records(edited + new) if not path.endswith("/")]
        _update(scratch, paths, "--add", "--remove", "--replace", "--info-only", "--stdin")
        files = _entries(scratch)
        if dirty := dict(_dirty_submodules(repo, files)):
            _update(scratch, [f"{entry}\t{path}" for path, entry in dirty.items()], "--index-info")
        return Listing(_write_tree(scratch), files | dirty)


@contextmanager
def _scratch_index(repo: Repo) -> Iterator[Repo]:
    """The same repository, except that its index and new objects go to a temporary folder."""
    paths = repo.lines("rev-parse", "--git-path", "index", "--git-path", "objects")
    index, objects = (os.path.join(repo.root, path) for path in paths)
    with tempfile.TemporaryDirectory(prefix="p8-") as folder:
        os.makedirs(f"{folder}/objects/info")
        with open(f"{folder}/objects/info/alternates", "wb") as alternates:
            alternates.write(os.fsencode(objects) + b"\n")
        with suppress(FileNotFoundError):
            shutil.copy2(index, f"{folder}/index")  # git trusts an index by its time
        yield repo.with_env(
            {"GIT_INDEX_FILE": f"{folder}/index", "GIT_OBJECT_DIRECTORY": f"{folder}/objects"}
        )


def _forget_promises(scratch: Repo) -> None:
    """Make git look at files marked as unchanged: a gate reads them all the same."""
    tagged = [(record[0], record[2:]) for record in _records(scratch.run("ls-files", "-v", "-z"))]
    assumed = [path for tag, path in tagged if tag.islower()]
    skipped = [p for tag, p in tagged if tag in "Ss" and os.path.lexists(f"{scratch.root}/{p}")]
    _update(scratch, assumed, "--no-assume-unchanged", "--stdin")
    _update(scratch, skipped, "--no-skip-worktree", "--stdin")


def _dirty_submodules(repo: Repo, files: dict[str, str]) -> Iterator[tuple[str, str]]:
    """An edited submodule is entered by its working tree's id, which no commit of it has."""
    for path, entry in files.items():
        if entry.startswith(SUBMODULE) and os.path.exists(f"{repo.root}/{path}/.git"):
            with Repo(f"{repo.root}/{path}") as inner:
                tree = working(inner).tree
                if inner.head and tree != of_commit(inner, inner.head):
                    yield path, f"{SUBMODULE} {tree}"


def _entries(scratch: Repo) -> dict[str, str]:
    rows = (record.partition("\t") for record in _records(scratch.run("ls-files", "--stage", "-z")))
    return {path: details.rpartition(" ")[0] for details, _, path in rows}


def _update(scratch: Repo, records: list[str], *options: str) -> None:
    if records:
        listing = os.fsencode("\0".join([*records, ""]))
        scratch.run(*_SETTINGS, "update-index", "-z", *options, stdin=listing)


def _write_tree(scratch: Repo) -> str:
    return scratch.lines(*_SETTINGS, "write-tree", "--missing-ok")[0]


def _records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
