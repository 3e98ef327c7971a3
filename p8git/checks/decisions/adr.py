"""Reading an architecture decision record, as MADR, adr-tools and log4brains write them."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.checks.decisions import adr_status
from p8git.checks.decisions.adr_blocks import LINK, Block, markdown_blocks
from p8git.checks.decisions.adr_markups import asciidoc_blocks, rst_blocks

_READERS = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), markdown_blocks),
    **dict.fromkeys((".adoc", ".asciidoc"), asciidoc_blocks),
    ".rst": rst_blocks,
}
_STATUS_SECTION = r"(?:decision )?status(?: history)?|状态"
_STATUS_LABEL = r"(?:status|状态)\s*[:：]"
_DATE_LABEL = (
    r"(?:(?:decision )?date|created|(?:last[ -])?(?:updated|modified|reviewed)|日期)"
    r"(?: on)?\s*[:：]"
)
_RELATION = (
    r"(?:partially |partly )?(?:super[sc]ede[sd]|amend(?:s|ed)|replace[sd]|deprecate[sd]"
    r"|refine[sd]|extend(?:s|ed)|clarifie[sd]|relate[sd]|links?|see|depends on|取代|已?被|参见)"
)
_LINK_SECTION = r"links?|references?|related(?: \w+)?|see also|more information|链接|参考.{0,2}"
_FRONT_MATTER = r"\A\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
_NOT_A_RECORD = (
    r"[0_.-]*(?:index|readme|toc|summary|log|chain|audit-log)(?:[._-]\w\w(?:[_-]\w\w)?)?"
    r"|[^a-z]*(?:m?adr|decision|[nx]{3,})?[^a-z]*template|(?:m?adr-)?template.*|\D*[-_.]template"
)
_MOST_WORDS_IN_A_NOTE = 8


class Record(NamedTuple):
    status: str  # as written; empty if there is none
    title: str
    wording: Sequence[str]  # its words, without status, dates, link targets and layout
    lines: Sequence[int]  # for each word, where its block starts
    amends: Sequence[str]  # the targets of its "Amends" links
    structured: bool  # whether it has a record's sections

    @property
    def standing(self) -> adr_status.Standing:
        return adr_status.standing(self.status)

    @property
    def retired(self) -> bool:
        return adr_status.is_retired(self.status)


def may_be_record(path: str) -> bool:
    stem, suffix = posixpath.splitext(posixpath.basename(path).lower())
    return suffix in _READERS and not re.fullmatch(_NOT_A_RECORD, stem)


def number(path: str) -> int | None:
    """The number that a file's name starts with. A date or a year is not one."""
    name = posixpath.basename(path)
    found = re.match(r"(?i)(?:adr[-_ ]?)?([0-9]{1,5})(?:[-_ ]|\.(?![0-9]))", name)
    is_date = re.match(r"(?i)(?:adr[-_ ]?)?(?:(?:19|20)\d\d\D|\d\d[-_.]\d\d[-_.]\d{2,4}\D)", name)
    return int(found[1]) if found and not is_date else None


def read(text: str, path: str = "record.md") -> Record:
    blocks = _READERS[posixpath.splitext(path)[1].lower()]
    text = unicodedata.normalize("NFC", text)
    front = re.match(_FRONT_MATTER, text, re.DOTALL)
    head = front[0] if front else ""
    in_front = re.search(r"(?im)^status[ \t]*:\s*(?:- )?(?![\w-]+:)(\S.*)", head)
    statuses = [in_front[1]] if in_front and in_front[1] != "---" else []
    title = section = ""
    wording: list[str] = []
    lines: list[int] = []
    amends: list[str] = []
    sections = []
    for block in blocks("\n" * head.count("\n") + text[len(head) :]):
        words = block.text
        if block.kind == "title" and not title:
            title = words = re.sub(r"(?i)^\W*(?:adr[-_ ]?)?\d+\s*[-.:：)\]]?\s", "", words)
        elif block.kind in ("title", "heading"):
            section = words.strip(" :：").lower()
            sections.append(section)
            words = _without_metadata(words, "", statuses)
            words = (
                ""
                if re.fullmatch(f"{_STATUS_SECTION}|date|日期|{_LINK_SECTION}", section)
                else words
            )
        elif block.kind == "text":
            amends += block.targets if re.match(r"(?i)amends\b", words) else ()
            if not sections or re.fullmatch(_STATUS_SECTION, section):
                words = _by_column(block) if _has_status_column(block) else words
            words = _without_metadata(words, section, statuses, early=not sections)
        found = re.findall(r"[A-Za-z0-9]+|[^\s\0]", words)
        wording += found
        lines += [block.line] * len(found)
    structured = any(re.match("context|decision|背景|决[策定]", name) for name in sections)
    status = adr_status.current([status.replace(LINK, "") for status in statuses])
    return Record(status, title.replace(LINK, ""), wording, lines, amends, structured)


def _has_status_column(block: Block) -> bool:
    """Whether the row is of a table headed "Status", not of one with that as a key."""
    names = [name.strip(" :：").lower() for name in block.header]
    is_pair = len(names) == 2 and not re.match(_DATE_LABEL, f"{names[1]}:")
    return "status" in names[is_pair:] or "状态" in names[is_pair:]


def _by_column(block: Block) -> str:
    """A row as a field for each column. Its date goes with its status, to order a history."""
    if block.cells is block.header:
        return ""
    date = next((cell for cell in block.cells if re.fullmatch(adr_status.DATE, cell, re.I)), "")
    fields = (f"{name}: {cell}" for name, cell in zip(block.header, block.cells, strict=False))
    return "\n".join(f"{f} {date}" if re.match(_STATUS_LABEL, f, re.I) else f for f in fields)


def _fields(text: str) -> Iterator[str]:
    """The lines of a paragraph. One such as "Date: ... | Status: ..." is several."""
    for line in text.split("\n"):
        labelled = re.match(rf"(?i)(?:\w+ ?){{1,3}}[:：]|{adr_status.DATE}", line)
        between = rf"(?i)[\s|·•,;—–-]+(?={_STATUS_LABEL})|\s*[|·•]\s*(?=(?:\w+ ?){{1,3}}[:：])"
        yield from re.split(between, line) if labelled and len(line) < 300 else [line]


def _without_metadata(text: str, section: str, statuses: list[str], early: bool = True) -> str:
    """Drop what may change from a paragraph, and note the status if it gives one."""
    in_status = re.fullmatch(_STATUS_SECTION, section) is not None
    if _is_link_note(text, section) and (statuses or not in_status):
        return ""
    kept = []
    for line in _fields(text) if early or in_status else text.split("\n"):
        label = re.match(_STATUS_LABEL, line, re.IGNORECASE)
        value = line[label.end() if label else 0 :].strip()
        # Further down, "Status:" is the record's own only if it is the first and a known one.
        known = adr_status.is_known(value)
        if label and (early or in_status or (known and not statuses)):
            statuses.append(value)
        elif in_status and (_is_date_line(line) or re.fullmatch(adr_status.DATE, line, re.I)):
            continue
        elif in_status and (not statuses or (known and _is_short(line, 16))):
            statuses.append(value)
        elif not (
            _is_date_line(line)
            or ((in_status or section in ("date", "日期")) and _is_status_note(line))
        ):
            kept.append(line)
    return "\n".join(kept)


def _is_link_note(text: str, section: str) -> bool:
    """Whether a paragraph only points elsewhere, such as "Superseded by [ADR-7](...)"."""
    links = LINK in text or "://" in text
    if links and re.fullmatch(f"{_STATUS_SECTION}|{_LINK_SECTION}", section):
        return _is_short(text)
    cites = links or re.search(r"(?i)adr\W?\d", text)
    return bool(cites and re.match(_RELATION, text, re.IGNORECASE)) and _is_short(text, 4)


def _is_date_line(line: str) -> bool:
    """Whether this is "Date:" and a date, or a template's stand-in for one, and little else."""
    label = re.match(_DATE_LABEL, line, re.IGNORECASE)
    if not label:
        return False
    value = line[label.end() :]
    return "YYYY" in value.upper() or _is_short(value, 6 if re.search(r"\d", value) else 1)


def _is_status_note(line: str) -> bool:
    pattern = rf"^\W*(?:{adr_status.KNOWN}|{_RELATION}|\[ \])|{adr_status.DATE}|\b(?:19|20)\d\d\b"
    return re.search(pattern, line, re.IGNORECASE) is not None and _is_short(line, 16)


def _is_short(text: str, limit: int = _MOST_WORDS_IN_A_NOTE) -> bool:
    outside_links = re.sub(r"\0[^\0]*\0|\S+://\S+", " ", text)
    return len(re.findall(r"[A-Za-z]+|[^\W\d_]{1,2}", outside_links)) <= limit
