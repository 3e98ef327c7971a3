"""A file that a change adds, among the files that its folder had."""

from typing import NamedTuple

from p8git.checks.leftovers.work import Work, is_fixture, is_sample
from p8git.core import kinds
from p8git.core.git.snapshot import FOLDER, Blob


class NewFile(NamedTuple):
    path: str
    folder: str
    name: str
    blob: Blob
    work: Work

    def beside(self, name: str) -> str:
        return self.path.removesuffix(self.name) + name

    @property
    def neighbours(self) -> list[str]:
        """The names of the files that its folder had."""
        entries = self.work.base.folder(self.folder)
        return [name for name, entry in entries.items() if entry.mode != FOLDER]

    @property
    def has_kin(self) -> bool:
        """Whether the folder had a file with the same ending."""
        return any(ending_of(name) == ending_of(self.name) for name in self.neighbours)

    @property
    def is_input(self) -> bool:
        """Whether it lies where tests and samples keep files of every kind."""
        return is_fixture(self.path) or (
            (kinds.is_test(f"{self.folder}/x") or is_sample(self.path)) and self.is_used
        )

    @property
    def is_used(self) -> bool:
        """Whether another changed file names it, other than to ignore it."""
        texts = self.work.texts.items()
        return any(self.name in t for p, t in texts if p != self.path and "ignore" not in p[-7:])


def ending_of(name: str) -> str:
    return name.rpartition(".")[2].lower() if "." in name[1:] else ""
