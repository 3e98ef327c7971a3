"""The two snapshots that are compared."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from posixpath import dirname, join, normpath
from textwrap import shorten
from typing import TypeVar

from p8git.core import settings
from p8git.core.findings import Finding, Rule, Skipped
from p8git.core.git.change import Change
from p8git.core.git.snapshot import SYMLINK, Snapshot
from p8git.core.kinds import is_source
from p8git.core.lines import added_text, changed_lines, text_of
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Document, line_at

T = TypeVar("T")

_STRICT_MODE = (
    r"(?i)\bstrict\W+true|mode\W+strict|(?:-D|--deny)\W*warnings|warnings\W+(?:deny|forbid)"
)
_MOST_LISTED = 5
_LONGEST_ITEM = 100


class Side:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def has(self, path: str) -> bool:
        return self.snapshot.blob(path) is not None

    def has_folder(self, folder: str) -> bool:
        return not folder or bool(self.snapshot.files(folder))

    def text(self, path: str) -> str:
        """Empty if there is no such file. A link has its target's text."""
        blob = self.snapshot.blob(path)
        if blob and blob.mode == SYMLINK:
            blob = self.snapshot.blob(beside(path, blob.text() or ""))
        if (text := text_of(blob)) is None:
            raise InvalidFile([Problem(path, 1, "yaml", "over the limit of 2 MB.")])
        return text

    def is_generated(self, path: str) -> bool:
        start = (text_of(self.snapshot.blob(path)) or "")[:600]
        return bool(
            re.search(
                r"(?i)^(?:dist|build)/|/dist/|generated|do not (?:edit|modify)", f"{path}\n{start}"
            )
        )

    def document(self, path: str) -> Document:
        return settings.read(path, self.text(path))

    def beyond(self, other: "Side", paths: list[str]) -> str:
        """The lines that the other side lacks, without comments, labels and messages."""
        texts = ((text_of(s.snapshot.blob(path)) or "" for s in (other, self)) for path in paths)
        lines = "\n".join(added_text(*pair) for pair in texts)
        return re.sub(r"(?:#|\b(?:echo|printf|name:|install) ).*", "", lines)

    @cached_property
    def paths(self) -> list[str]:
        """Every file, which costs time in a large repository."""
        return list(self.snapshot.files())


class Sides:
    """`paths` are the changed files that may hold a guardrail."""

    def __init__(self, change: Change, parent: Snapshot, paths: list[str]) -> None:
        self.change, self.paths = change, paths
        self.old, self.new = Side(parent), Side(change.head)
        self.skipped: list[Skipped] = []

    def earlier(self, path: str) -> str:
        """A file's path before the change."""
        renames = {} if self.old.has(path) else changed_lines(self.change.files).renames
        return renames.get(path, path)

    def is_dissolved(self, folder: str) -> bool:
        """Whether the change takes a folder away, or most of the source in it."""
        old, new = (side.snapshot.files(folder) if folder else {} for side in (self.old, self.new))
        had, has = (sum(map(is_source, files)) for files in (old, new))
        return bool(folder) and (not new or has * 2 < had)

    @cached_property
    def gets_stricter(self) -> bool:
        """Whether the change turns on some checker's strict mode."""
        return bool(re.search(_STRICT_MODE, self.new.beyond(self.old, self.paths)))

    def each(
        self, items: Iterable[T], judge: Callable[[T], Iterable[Finding]]
    ) -> Iterator[Finding]:
        """An item that needs a file which cannot be read is skipped."""
        for item in items:
            try:
                yield from list(judge(item))
            except InvalidFile as error:
                self.skipped.append(Skipped(error.problems[0].path, settings.reason(error)))

    def finding(self, rule: Rule, message: str, path: str, line: int | None = None) -> Finding:
        excerpt = line_at(self.new.text(path), line) if line else None
        return rule.finding(message, path=path, line=line, excerpt=excerpt)


def beside(path: str, relative: str) -> str:
    return normpath(join(dirname(path), relative))


def listed(items: Iterable[object]) -> str:
    texts = [" ".join(str(item).split()) for item in items]
    # Cut between words only: half of a secret would escape masking.
    shown = [f"`{shorten(t, _LONGEST_ITEM, break_on_hyphens=False)}`" for t in texts]
    more = f" and {len(shown) - _MOST_LISTED} more" if len(shown) > _MOST_LISTED else ""
    return ", ".join(shown[:_MOST_LISTED]) + more
