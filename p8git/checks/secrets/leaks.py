"""The secrets that a change brings in, wherever it brings them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from p8git.checks.secrets import sightings
from p8git.checks.secrets.blobscan import BlobScanner
from p8git.checks.secrets.filetypes import BASELINE_PATH, FOREIGN_PATH
from p8git.checks.secrets.sightings import Sighting
from p8git.core.findings import Skipped
from p8git.core.git.change import Change, FileChange, Step
from p8git.core.git.snapshot import Blob
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher

_STEPS_A_BATCH = 500


class Leak(NamedTuple):
    sighting: Sighting
    path: str | None = None
    commit: str | None = None
    place: str = ""  # for text that is no file's, such as "the commit message"
    is_new: bool = True  # false for an old value, to which the change only adds a pragma


class Search:
    """One pass over a change. No blob is scanned twice."""

    def __init__(self, change: Change, law: Law) -> None:
        self._change = change
        self._patterns = law.config["secrets"]["patterns"]
        self._is_excluded = path_matcher(law.config["secrets"]["exclude"])
        self._blobs = BlobScanner(change.repo, self._patterns)
        self.skipped: dict[Skipped, Blob] = {}
        self.touched_baseline = False

    def leaks(self) -> Iterator[Leak]:
        change = self._change
        steps = iter(change.steps())
        while batch := list(islice(steps, _STEPS_A_BATCH)):
            # Newest first, as git packs them: an old version is stored as a change to a newer.
            files = (file for step in reversed(batch) for file in step.files)
            self._blobs.prepare(
                (f.new, f.path) for f in files if f.new and not self._is_excluded(f.path)
            )
            for step in batch:
                yield from self._in_files(step)
                yield from self._in_text(step.message, "the commit message", step.commit)
        yield from self._in_text(change.message and change.message.raw, "the commit message")
        yield from self._in_text(change.title, "the title")
        yield from self._in_text(change.report, "the report")

    def values_in_files(self) -> set[str]:
        return self._blobs.values()

    def in_blob(self, blob: Blob | None, path: str) -> Sequence[Sighting]:
        found = self._blobs.result(blob, path) if blob else ()
        return () if isinstance(found, str) else found

    def _in_text(self, text: str | None, place: str, commit: str | None = None) -> list[Leak]:
        found = sightings.in_text(text, None, self._patterns) if text else ()
        return [Leak(sighting, None, commit, place) for sighting in found]

    def _in_files(self, step: Step) -> Iterator[Leak]:
        moved = None
        for file in step.files:
            self.touched_baseline |= file.path in (BASELINE_PATH, FOREIGN_PATH)
            if file.new is None or self._is_excluded(file.path):
                continue
            found = self._blobs.result(file.new, file.path)
            if isinstance(found, str):
                self.skipped[Skipped(file.path, found)] = file.new
            elif found:
                moved = self._taken_out(step) if moved is None else moved
                yield from self._new_in(file, found, moved, step.commit)

    def _new_in(
        self, file: FileChange, found: Sequence[Sighting], moved: "_Taken", commit: str | None
    ) -> Iterator[Leak]:
        if file.new and file.new.id in moved.blobs:
            return
        versions = (*file.before, self._change.base.blob(file.path))
        earlier = [sighting for blob in versions for sighting in self.in_blob(blob, file.path)]
        values = {sighting.value for sighting in earlier}
        excused = {sighting.value for sighting in earlier if sighting.has_pragma}
        for sighting in found:
            if sighting.value not in values and sighting.value not in moved.values:
                yield Leak(sighting, file.path, commit)
            elif sighting.has_pragma and not (
                sighting.value in excused or moved.values.get(sighting.value)
            ):
                yield Leak(sighting, file.path, commit, is_new=False)

    def _taken_out(self, step: Step) -> "_Taken":
        """What left a file in this step. Wherever it turns up again, it has only moved."""
        taken = _Taken(set(), {})
        for file in step.files:
            # An excluded file was never judged, so it cannot vouch for what comes out of it.
            if not file.before or self._is_excluded(file.path):
                continue
            if file.new is None:
                taken.blobs.update(blob.id for blob in file.before)
            kept = {sighting.value for sighting in self.in_blob(file.new, file.path)}
            had = (sighting for blob in file.before for sighting in self.in_blob(blob, file.path))
            taken.values.update((s.value, s.has_pragma) for s in had if s.value not in kept)
        return taken


class _Taken(NamedTuple):
    blobs: set[str]  # of deleted files
    values: dict[str, bool]  # each with whether it had a pragma
