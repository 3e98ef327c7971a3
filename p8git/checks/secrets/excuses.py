"""Whether a leak is excused, and whether the change itself supplies the excuse."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Literal, TypeVar

from p8git.checks.secrets import foreign_baseline as foreign
from p8git.checks.secrets.baseline import fingerprints, read_baseline
from p8git.checks.secrets.filetypes import BASELINE_PATH, FOREIGN_PATH
from p8git.checks.secrets.leaks import Leak, Search
from p8git.core.git.change import Change
from p8git.core.git.diff import same_content
from p8git.core.git.history import commits_touching
from p8git.core.git.snapshot import Snapshot, Tree
from p8git.core.problems import InvalidFile

T = TypeVar("T")

# "standing" was there before the change. The others name what the change adds.
Excuse = Literal["standing", "a pragma", "a baseline entry"]


class Excuses:
    def __init__(self, change: Change, search: Search, leaks: Sequence[Leak]) -> None:
        self._change, self._search = change, search
        self._is_survey = change.mode in ("all", "history")  # nothing is "added" there
        self._own = read_baseline(change.head)
        self._foreign = foreign.read_foreign(change.head)
        self._own_before = {entry for entries in self._before(read_baseline) for entry in entries}
        self._foreign_before = {
            digest
            for results in self._before(foreign.read_foreign)
            for entries in results.values()
            for digest in entries
        }
        self._used: set[str] = set()
        self._at_head = cache(self._pragmas_at_head)
        self._when_baselined = cache(self._files_when_baselined)
        paths = {leak.path for leak in leaks if leak.path}
        if not self._is_survey and any(leak.commit for leak in leaks):
            paths.update(file.path for file in change.files)
        self._allowed_at_head = {
            value for path in paths for value, has in self._at_head(path).items() if True in has
        }

    def of(self, leak: Leak) -> Excuse | None:
        digests = fingerprints(leak.sighting.value)
        theirs = foreign.whole_value_entry(self._foreign, leak.path, leak.sighting)
        if digests & self._own_before or theirs in self._foreign_before:
            return "standing"
        if digests & self._own.keys() or theirs:
            self._used.update(digests, [theirs] if theirs else [])
            return "a baseline entry"
        if self._has_pragma(leak):
            return "standing" if self._is_survey else "a pragma"
        return "standing" if self._is_survey and self._was_baselined_in_part(leak) else None

    def other_new_entries(self) -> dict[str, int]:
        """By baseline, how many entries the change adds beyond those that `of` has met."""
        theirs = {digest for entries in self._foreign.values() for digest in entries}
        added = {
            BASELINE_PATH: self._own.keys() - self._own_before - self._used,
            FOREIGN_PATH: theirs - self._foreign_before - self._used,
        }
        return {path: len(entries) for path, entries in added.items() if entries}

    def _before(self, read: Callable[[Snapshot], T]) -> Iterator[T]:
        change = self._change
        for snapshot in (
            (change.head,) if self._is_survey else (change.law, change.base, *change.merged)
        ):
            # A broken baseline excuses nothing, and must not stop the change that mends it.
            with suppress(InvalidFile):
                yield read(snapshot)

    def _pragmas_at_head(self, path: str) -> dict[str, set[bool]]:
        """For each value in the file, whether its occurrences have pragmas."""
        found: dict[str, set[bool]] = {}
        for sighting in self._search.in_blob(self._change.head.blob(path), path):
            found.setdefault(sighting.value, set()).add(sighting.has_pragma)
        return found

    def _has_pragma(self, leak: Leak) -> bool:
        value = leak.sighting.value
        now = self._at_head(leak.path).get(value, set()) if leak.path else set()
        if leak.sighting.has_pragma:
            return now != {False}
        return False not in now and value in self._allowed_at_head

    def _was_baselined_in_part(self, leak: Leak) -> bool:
        """Such an entry excuses only the value that was on its line when it was written."""
        if leak.path is None:
            return False
        lines = list(foreign.partial_entry_lines(self._foreign, leak.path, leak.sighting))
        then = (
            self._search.in_blob(self._when_baselined().blob(leak.path), leak.path) if lines else ()
        )
        # A slim baseline has no line numbers.
        return any(
            s.value == leak.sighting.value and (s.line in lines or None in lines) for s in then
        )

    def _files_when_baselined(self) -> Snapshot:
        repo, head = self._change.repo, self._change.head
        commits = commits_touching(repo, repo.head, FOREIGN_PATH) if repo.head else []
        last = Tree(repo, next(iter(commits), None))
        committed = same_content(last.blob(FOREIGN_PATH), head.blob(FOREIGN_PATH))
        return last if committed else head
