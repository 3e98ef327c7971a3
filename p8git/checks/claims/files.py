"""Which files there are, before or after a change, under the loose names that prose gives them."""

from collections.abc import Callable
from functools import cached_property

from p8git.checks.claims.diff import Diff, endings, path_key
from p8git.checks.claims.memo import cached_method
from p8git.core.git.snapshot import SUBMODULE, Blob, Snapshot
from p8git.core.kinds import is_source
from p8git.core.law.patterns import path_matcher
from p8git.core.lines import MAX_FILE_BYTES

_GROWN = 30  # files


class Files:
    """The whole tree is listed only when a path is not found as it is written."""

    def __init__(self, head: Snapshot, diff: Diff) -> None:
        self._head = head
        self._diff = diff

    def exists(self, path: str) -> bool:
        return bool(self._diff.named(path) or self._unchanged(path) or self._in_submodule(path))

    def has_under(self, folder: str) -> bool:
        return any(path.startswith(f"{folder.rstrip('/')}/") for path in self._all)

    def is_foreign(self, path: str) -> bool:
        """Whether a source file is in a language that a grown project has nothing in."""
        is_grown = len(self._all) >= _GROWN and bool(self._languages)
        return is_source(path) and is_grown and path.rpartition(".")[2] not in self._languages

    def is_ignored(self, path: str) -> bool:
        """Whether a `.gitignore` covers the path, as it does what a build generates."""
        parts = path.split("/")
        return any(
            self._ignores("".join(f"{part}/" for part in parts[:depth]))("/".join(parts[depth:]))
            for depth in range(len(parts))
        )

    @cached_method
    def most_lines(self, path: str) -> int | None:
        """The length of the longest version of any file so named; None if it is unknown."""
        changed = [blob for file in self._diff.named(path) for blob in (file.old, file.new) if blob]
        texts = [blob.text(MAX_FILE_BYTES) for blob in (*changed, *self._unchanged(path))]
        if not texts or None in texts:
            return None
        return max((len(text.removesuffix("\n").split("\n")) for text in texts if text), default=0)

    def _unchanged(self, path: str) -> list[Blob]:
        exact = self._head.blob(path) if "/" in path else None
        return [exact] if exact else self._by_ending.get(path_key(path), [])

    def _in_submodule(self, path: str) -> bool:
        parts = path.split("/")
        folders = (self._head.blob("/".join(parts[:depth])) for depth in range(1, len(parts)))
        return any(blob and blob.mode == SUBMODULE for blob in folders)

    @cached_method
    def _ignores(self, folder: str) -> Callable[[str], bool]:
        blob = self._head.blob(f"{folder}.gitignore")
        text = blob.text(MAX_FILE_BYTES) if blob else None
        try:
            return path_matcher(text.split("\n") if text else ())
        except ValueError:  # git passes over a malformed pattern
            return path_matcher(())

    @cached_property
    def paths(self) -> set[str]:
        return {*self._all, *(file.path for file in self._diff.files)}

    @cached_property
    def _all(self) -> dict[str, Blob]:
        return self._head.files()

    @cached_property
    def _languages(self) -> set[str]:
        return {path.rpartition(".")[2] for path in self._all if is_source(path)}

    @cached_property
    def top_folders(self) -> set[str]:
        return {path.partition("/")[0] for path in self._all}

    @cached_property
    def _by_ending(self) -> dict[str, list[Blob]]:
        index: dict[str, list[Blob]] = {}
        for path, blob in self._all.items():
            for ending in endings(path):
                index.setdefault(ending, []).append(blob)
        return index
