"""One entry of the chain, and how entries bear on one another."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from p8git.core.chain.globs import PathIndex
from p8git.core.git.snapshot import is_under

REQUIRED_FIELDS = ("Context", "Decision", "Rationale")
CONFIDENCES = ("high", "medium", "low")
# Not \b, which finds no edge between Chinese text and an id.
ID_PATTERN = r"(?<![A-Za-z0-9_])D-([0-9]{1,9})(?![A-Za-z0-9_])"

_NOT_BINDING = ("superseded", "deprecated", "rejected", "withdrawn", "proposed", "draft")
_NOTHING = ("", "-", "—", "none", "n/a", "无")
_ITEM = r"`([^`]+)`[^,，、;；`]*|([^,，、;；`]+)"
_REMARK = r"(`[^`]*`)|(?:(?<!\S)\([^()]*\)(?!/)|（[^（）]*）|(?<=\S) (?:--?|—|–) .*)"


class Field(NamedTuple):
    name: str
    value: str  # with wrapped lines joined
    start: int  # its lines, as a slice of the entry's
    end: int


class Entry(NamedTuple):
    id: str
    number: int
    title: str
    status: str  # empty if the heading cannot be read
    line: int
    lines: Sequence[str]  # as written, from the heading on
    fields: Sequence[Field]

    def field(self, name: str) -> Field | None:
        """The last field of that name, which is the one that counts."""
        for field in reversed(self.fields):
            if field.name == name:
                return field
        return None

    def get(self, name: str) -> str:
        field = self.field(name)
        return field.value if field else ""

    def line_of(self, name: str) -> int:
        field = self.field(name)
        return self.line + (field.start if field else 0)

    def items(self, name: str) -> list[str]:
        return split_items(self.get(name))

    @property
    def content(self) -> tuple[str, ...]:
        """The lines that count. Two entries are the same if these are."""
        return tuple([line.rstrip(" \t") for line in self.lines if counts(line)])

    @property
    def binding(self) -> bool:
        return not self.status.lower().startswith(_NOT_BINDING)

    @property
    def confidence(self) -> str:
        """The first word of the field, in lower case; a remark may follow it."""
        word = re.match(r"[*_`]*([A-Za-z]+)", self.get("Confidence"))
        return word[1].lower() if word else self.get("Confidence")

    @property
    def supersedes(self) -> list[int]:
        return [number for item in self.items("Supersedes") for number in cited_numbers(item)]

    @property
    def amended_entries(self) -> list[int]:
        ids = (re.fullmatch(ID_PATTERN, item) for item in self.items("Amends"))
        return [int(found[1]) for found in ids if found]

    @property
    def amended_paths(self) -> list[str]:
        paths = (item for item in self.items("Amends") if not re.fullmatch(ID_PATTERN, item))
        return [posixpath.normpath(path.replace("\\", "/")).lstrip("/") for path in paths]

    @property
    def governs(self) -> list[str]:
        return [glob.removeprefix("./") for glob in self.items("Governs")]

    def amends(self, path: str) -> bool:
        """Whether `Amends:` names this file, or a folder that holds it."""
        return self.binding and is_under(path, *self.amended_paths)


def counts(line: str) -> bool:
    """Blank lines and `---` rules only set entries apart."""
    return line.strip(" \t") not in ("", "---")


def format_id(number: int) -> str:
    return f"D-{number:03}"


def cited_numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(ID_PATTERN, text)]


def split_items(value: str) -> list[str]:
    """Read a list of ids, paths or globs, without remarks. Backticks protect an item."""
    if not value:
        return []
    bare = re.sub(_REMARK, lambda found: found[1] or "", value)
    items = ((quoted or plain).strip() for quoted, plain in re.findall(_ITEM, bare))
    return [item for item in items if item.lower() not in _NOTHING]


def successors(entries: Iterable[Entry]) -> Mapping[int, list[Entry]]:
    """For each superseded number, the later entries that supersede it."""
    found: dict[int, list[Entry]] = {}
    earlier = set()
    for entry in entries:
        for number in entry.supersedes:
            if entry.binding and number in earlier:
                found.setdefault(number, []).append(entry)
        earlier.add(entry.number)
    return found


def in_force(entries: Sequence[Entry]) -> list[Entry]:
    superseded = successors(entries)
    return [entry for entry in entries if entry.binding and entry.number not in superseded]


def amending(entries: Iterable[Entry], path: str) -> Entry | None:
    """The first of `entries` whose `Amends:` covers `path`."""
    return next((entry for entry in entries if entry.amends(path)), None)


Governed = list[tuple[Entry, list[str]]]


def governing(entries: Iterable[Entry], paths: Sequence[str]) -> Governed:
    """Each of `entries` whose `Governs:` matches some of `paths`, with those paths."""
    index = PathIndex(paths)
    return [(entry, found) for entry in entries if (found := index.matching(entry.governs))]
