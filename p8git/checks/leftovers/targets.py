"""What `make`, `just` and `npm run` can be asked for, before and after a change."""

import re
from collections.abc import Iterator
from functools import lru_cache

from p8git.checks.leftovers.mentions import Mention
from p8git.checks.leftovers.tree import Paths
from p8git.checks.leftovers.work import Work
from p8git.core import settings
from p8git.core.git.snapshot import Blob, Snapshot
from p8git.core.lines import text_of
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import as_map

_FILES = {
    "make": ("Makefile", "GNUmakefile", "makefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "npm": ("package.json",),
}
_ANY = "*"  # the file takes in others, or has a rule for every name


class Targets:
    def __init__(self, work: Work, paths: Paths) -> None:
        self._work, self._paths = work, paths

    def has(self, target: Mention, document: str) -> bool:
        return any(
            target.name in names for names in _above(self._work.change.head, target, document)
        )

    def had(self, target: Mention, document: str) -> bool:
        return any(target.name in names for names in _above(self._work.base, target, document))

    def has_runner(self, target: Mention, document: str) -> bool:
        """Whether there is a file for this runner, and all its targets can be known."""
        found = list(_above(self._work.change.head, target, document))
        return bool(found) and not any(_ANY in names for names in found)

    def has_anywhere(self, target: Mention) -> bool:
        """A document may first say to change into another folder."""
        endings = (*_FILES[target.runner], *([".mk"] if target.runner == "make" else []))
        changed = [file.path for file in self._work.change.files if file.path.endswith(endings)]
        paths = {*self._paths.holding([target.name], endings), *changed}
        head = self._work.change.head
        return any(target.name in _names(target.runner, head.blob(path)) for path in paths)

    def lost_names(self) -> Iterator[str]:
        for file in self._work.change.files:
            for runner, names in _FILES.items():
                if file.old and file.path.rpartition("/")[2] in names:
                    yield from sorted(_names(runner, file.old) - _names(runner, file.new) - {_ANY})


def _above(snapshot: Snapshot, target: Mention, document: str) -> Iterator[frozenset[str]]:
    folders = document.split("/")[:-1]
    for depth in range(len(folders) + 1):
        for name in _FILES[target.runner]:
            if blob := snapshot.blob("/".join([*folders[:depth], name])):
                yield _names(target.runner, blob)


def _names(runner: str, blob: Blob | None) -> frozenset[str]:
    return _names_in(runner, text_of(blob) or "")


@lru_cache(maxsize=32)
def _names_in(runner: str, text: str) -> frozenset[str]:
    if runner == "npm":
        try:
            return frozenset(
                as_map(as_map(settings.read("package.json", text).data).get("scripts"))
            )
        except InvalidFile:
            return frozenset([_ANY])
    if runner == "just":
        names = re.findall(r"(?m)^(?:alias |@)?([\w-]+)", text)
    else:
        heads = re.findall(r"(?m)^(?!\.PHONY)([^\s#=:][^\n#=:]*):(?!=)", text)
        names = " ".join(heads).split()
    is_open = re.search(r"(?m)^(?:-?include|import|mod)\b|^[\w-]*%:|^\$\(.*\):", text)
    return frozenset([*names, *([_ANY] if is_open else [])])
