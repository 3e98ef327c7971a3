"""Telling a change's tests from its other edits, also where one file holds both."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from p8git.core.git.change import FileChange
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import SUBMODULE, SYMLINK, Blob, Disk, Tree
from p8git.core.git.trees import Listing
from p8git.core.kinds import is_source
from p8git.core.lines import added_text, text_of
from p8git.core.syntax import parse, span
from p8git.runs.prove.copies import Version, is_cache

_RUST_TEST = r"#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*\w*test\b)"
# An added line that shows a test inside a source file, by the file's ending.
_EMBEDDED = {
    ".rs": rf"{_RUST_TEST}|^\s*//[/!].*\bassert",
    ".py": r"^\s*>>> ",
    ".ex": r"^\s*iex> ",
    ".zig": r'^\s*test [{"]',
    ".js": r"\bimport\.meta\.vitest\b",
    ".ts": r"\bimport\.meta\.vitest\b",
}


class Parts(NamedTuple):
    tests: list[str]  # files that hold the change's tests, alone or beside other edits
    others: list[FileChange]  # files that hold its other edits
    tangled: list[str]  # those of `others` with new tests that cannot be taken out
    published: dict[str, Version | None]  # each changed file as it was
    trial: dict[str, Version | None]  # each of `others` as it was, with any tests of the change


def differences(repo: Repo, base: str, listing: Listing) -> list[FileChange]:
    """All that a gate could notice, which is more than the checks read: a mode, or a submodule."""
    old, disk, files = Tree(repo, base).files(), Disk(repo.root), []
    for path in sorted(old.keys() | listing.files.keys()):
        blob, entry = old.get(path), listing.files.get(path)
        is_installed = not blob and "node_modules/" in path  # and nobody ignored it
        if entry != (blob and f"{blob.mode} {blob.id}") and not is_installed:
            is_submodule = entry and entry.startswith(SUBMODULE)
            new = Blob(SUBMODULE, "") if is_submodule else disk.blob(path) if entry else None
            files.append(FileChange(path, blob, new))
    return files


def part(repo: Repo, files: Sequence[FileChange], is_test: Callable[[str], bool]) -> Parts:
    parts = Parts([], [], [], {}, {})
    for file in files:
        path = file.path
        parts.published[path] = _as_checked_out(repo, path, file.old)
        if is_cache(path) and not file.old:  # one that nobody ignored
            parts.trial[path] = None
        elif is_test(path):
            parts.tests.extend([path] if file.new else [])
        else:
            _part_source(file, parts)
    return parts


def _part_source(file: FileChange, parts: Parts) -> None:
    path, version = file.path, parts.published[file.path]
    old, new = (text_of(blob) or "" if is_source(path) else "" for blob in (file.old, file.new))
    if version and new and path.endswith(".rs"):
        (old, old_tests), (new, new_tests) = _split_rust(old), _split_rust(new)
        if new_tests.split() != old_tests.split():
            parts.tests.extend([path] if new_tests else [])
            version = version._replace(data=f"{old}\n{new_tests}".encode())
            if old.split() == new.split():
                return
    parts.others.append(file)
    parts.trial[path] = version
    sign = _EMBEDDED.get(path[path.rfind(".") :])
    if sign and re.search(sign, added_text(old, new), re.MULTILINE):
        parts.tangled.append(path)


def _split_rust(text: str) -> tuple[str, str]:
    """A file without its top-level test modules and functions, and those."""
    code, tests, done, attributes = "", "", 0, ""
    for node in parse(text, "rust").children():
        if node.kind() == "attribute_item":
            attributes += node.text()
        elif not node.kind().endswith("comment"):
            item, done = text[done : span(node)[1]], span(node)[1]
            if re.search(_RUST_TEST, attributes):
                tests += item
            else:
                code += item
            attributes = ""
    return code + text[done:], tests


def _as_checked_out(repo: Repo, path: str, blob: Blob | None) -> Version | None:
    if blob is None or blob.mode == SUBMODULE:
        return None
    filters = ("blob",) if blob.mode == SYMLINK else ("--filters", f"--path={path}")
    return Version(blob.mode, repo.run("cat-file", *filters, blob.id))
