"""Reading a chain as people and agents write it. Reading never fails; checks judge the result."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from p8git.core.chain.entry import Entry, Field, counts

EMPTY_CHAIN = """\
# Decision Chain

<!-- Append-only: add entries with `p8 decision add`. To change a published decision, add one
that supersedes it. After a merge conflict here, run `p8 decision resolve`. -->
"""
KNOWN_FIELDS = (
    *("Context", "Decision", "Rationale", "Alternatives", "Confidence"),
    *("Supersedes", "Amends", "Governs", "Reseals", "Date", "Seal"),
)
CONFLICT_MARKER = r"(?m)^(?:<{7,}|>{7,})(?: .*)?$"

# The brackets of "Use list[int]" belong to the title, so that heading has no status.
_HEADING = re.compile(
    r" {0,3}##[ \t]*(D-([0-9]{1,9}))\s*[:：](.*)"
    r"(?:(?<![A-Za-z0-9_])\[|\[(?=[A-Z][a-z]+ed\])|【)([^\[\]【】]+)[\]】]\s*"
)
# Whatever a reader would take for the start of an entry: a heading that opens with something
# like an id, a bare id with a status after it, a second-level heading with a status, or an id
# in any markup with a Context under it.
_START = re.compile(
    r"^[ \t\ufeff\u200b]{0,8}(?:"
    r"[#＃]{1,6}[^\w\n]{0,8}[DdＤ](?:[-‐‑–—－_]\d| ?\d\d| ?\d ?[:：])"
    r"|#{1,6}[ \t]*D-"
    r"|[*_]{0,2}D-\d+[*_]{0,2} ?[:：].*\[\w+\][*_ \t]*$"
    r"|##[ \t].*\[Accepted\][ \t]*$"
    r"|(?:[^\w\n]|\d){0,8}D-\d.*\n[\s>*_+-]{0,40}Context[*_]{0,2}[:：])",
    re.MULTILINE,
)
_FIELD = re.compile(
    r"(?P<indent>[ \t]*)(?P<bullet>[-*+][ \t]+)?(?P<bold>\*\*|__)?"
    r"(?P<name>[A-Za-z][A-Za-z -]{0,29})"
    r"(?(bold)(?:(?P=bold) ?[:：]|[:：](?P=bold))|[:：](?!//))"
)
_LABELS = {f"- {name}": name for name in KNOWN_FIELDS}
_EXAMPLE = r"(?m)^ {0,3}(<!--|```|~~~)"


class Chain(NamedTuple):
    preamble: str
    entries: Sequence[Entry]

    def text(self) -> str:
        blocks = [self.preamble, *("\n".join(entry.lines) for entry in self.entries)]
        return "\n\n".join(filter(None, (block.rstrip("\n") for block in blocks))) + "\n"


def parse(text: str) -> Chain:
    """`text` has LF line ends."""
    starts = [found.start() for found in _START.finditer(text, _preamble_end(text))]
    preamble = text[: starts[0]] if starts else text
    entries = []
    line = preamble.count("\n") + 1
    for start, end in pairwise([*starts, len(text)]):
        entries.append(parse_entry(text[start:end], line))
        line += text.count("\n", start, end)
    return Chain(preamble, entries)


def entries_with(text: str, *names: str) -> list[Entry]:
    """The entries that may have one of these fields, found without reading the others."""
    first = _preamble_end(text)
    spellings = {form for name in names for form in (name[1:], name[1:].upper())}
    entries = []
    line, counted_to, end = 1, 0, first
    for position in sorted(p for form in spellings for p in _positions(text, form, first)):
        if position < end or (start := _start_before(text, position, end)) is None:
            continue
        following = _START.search(text, position + 1)
        end = following.start() if following else len(text)
        line, counted_to = line + text.count("\n", counted_to, start), start
        entries.append(parse_entry(text[start:end], line))
    return entries


@lru_cache(1 << 15)  # a check reads several versions of the chain, which share most entries
def parse_entry(text: str, line: int = 1) -> Entry:
    lines = tuple(text.rstrip("\n").split("\n"))
    fields = tuple(_plain_fields(lines) or _fields(lines))
    if found := _HEADING.fullmatch(lines[0]):
        return Entry(
            found[1], int(found[2]), found[3].strip(), found[4].strip(), line, lines, fields
        )
    # An unreadable heading still opens an entry, so that it is frozen and reported.
    digits = re.match(r"\W*[DdＤ]\W?(\d{1,9})(?!\w)", lines[0])
    name, number = (f"D-{digits[1]}", int(digits[1])) if digits else ("D-?", -1)
    return Entry(name, number, lines[0].strip("#* \t"), "", line, lines, fields)


def _plain_fields(lines: Sequence[str]) -> list[Field]:
    """The quick way through an entry as tools write it; empty for any other."""
    fields = []
    for index, line in enumerate(lines[1:], 1):
        label, _, value = line.partition(":")
        if label not in _LABELS or value.startswith("//"):
            return []
        fields.append(Field(_LABELS[label], value.strip(), index, index + 1))
    return fields


def _fields(lines: Sequence[str]) -> Iterator[Field]:
    opened: list[tuple[int, str, int]] = []
    first = None
    for index in range(1, len(lines)):
        found = _FIELD.match(lines[index])
        if not found:
            continue
        name = found["name"].strip().capitalize()
        # An entry's first field shows how it writes them; any other shape continues a value.
        like = first or found
        nested = len(found["indent"].expandtabs(4)) > len(like["indent"].expandtabs(4)) + 1
        bare_field = name in KNOWN_FIELDS and (found["bold"] or not like["bullet"])
        if not nested and (found["bullet"] or bare_field):
            first = like
            opened.append((index, name, found.end()))
    for (start, name, column), (end, _, _) in pairwise([*opened, (len(lines), "", 0)]):
        value = lines[start][column:]
        if name == "Seal":
            end = start + 1  # what follows a seal is sealed like any other line
        elif end > start + 1:
            value = _join(name, [value, *filter(counts, lines[start + 1 : end])])
        yield Field(name, value.strip(), start, end)


def _join(name: str, lines: Sequence[str]) -> str:
    if name in ("Supersedes", "Amends", "Governs"):
        first, *rest = lines
        lines = [first, *(re.sub(r"^\s*[-*+]\s", ",", line) for line in rest)]
    return " ".join(line.strip() for line in lines).lstrip(", ").replace(" ,", ",")


def _preamble_end(text: str) -> int:
    """Skip the comments and code blocks before the first entry, which may show an example."""
    position = 0
    while True:
        start = _START.search(text, position)
        example = re.compile(_EXAMPLE).search(text, position, start.start() if start else 0)
        if not example:
            return position
        closer = "-->" if example[1] == "<!--" else f"\n{example[1]}"
        if (closed := text.find(closer, example.end())) < 0:
            return position
        position = closed + len(closer)


def _positions(text: str, word: str, start: int) -> Iterator[int]:
    while (start := text.find(word, start) + 1) > 0:
        yield start - 1


def _start_before(text: str, position: int, limit: int) -> int | None:
    while position >= limit:
        line_start = text.rfind("\n", 0, position) + 1
        if line_start >= limit and _START.match(text, line_start):
            return line_start
        position = line_start - 1
    return None
