"""Reading an architecture decision record, as MADR, adr-tools and log4brains write them."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

Standing = Literal["settled", "draft", "unknown"]

_ACCEPTED = (
    r"accepted|approved|adopted|decided|implemented|final|active|amended"
    r"|已?(?:接受|采纳|通过|批准)"
)
_RETIRED = (
    r"super[sc]eded|replaced|deprecated|obsolete|retired|rejected|withdrawn"
    r"|已?(?:取代|废弃|拒绝|被)"
)
_SETTLED = f"{_ACCEPTED}|{_RETIRED}"
_DRAFT = (
    r"draft|propos(?:ed|al)|pending|open|wip|on hold|(?:in|under) (?:review|progress|discussion)"
    r"|rfc|草稿|草案|提议|提案|待定"
)
_STATUS_LABEL = r"(?:status|状态)\s*[:：]"
_DATE_LABEL = (
    r"(?:(?:decision )?date|created|(?:last[ -])?(?:updated|modified|reviewed)|日期)"
    r"(?: on)?\s*[:：]"
)
_DATE = r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}"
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
_LINK = "\0"  # stands around a link's text; the parser lets no NUL through
_MOST_WORDS_IN_A_NOTE = 8


class Block(NamedTuple):
    """A heading, paragraph, table row or code block."""

    kind: Literal["title", "heading", "text", "code"]
    text: str
    line: int
    targets: Sequence[str] = ()


class Record(NamedTuple):
    status: str  # as written; empty if there is none
    title: str
    wording: Sequence[str]  # its words, without status, dates, link targets and layout
    lines: Sequence[int]  # for each word, where its block starts
    amends: Sequence[str]  # the targets of its "Amends" links
    structured: bool  # whether it has a record's sections

    @property
    def standing(self) -> Standing:
        is_template = re.search(f"(?i)(?:{_DRAFT}) ?\\|", self.status)  # its list of choices
        if is_template or self._is(_DRAFT):
            return "draft"
        return "settled" if self._is(_SETTLED) else "unknown"

    @property
    def retired(self) -> bool:
        return self._is(_RETIRED)

    def _is(self, words: str) -> bool:
        return re.match(rf"(?i)[\W_]*(?:{words})", self.status) is not None


def may_be_record(path: str) -> bool:
    stem, suffix = posixpath.splitext(posixpath.basename(path).lower())
    return suffix in (".md", ".markdown", ".mdx") and not re.fullmatch(_NOT_A_RECORD, stem)


def number(path: str) -> int | None:
    """The number that a file's name starts with. A date or a year is not one."""
    name = posixpath.basename(path)
    found = re.match(r"(?i)(?:adr[-_ ]?)?([0-9]{1,5})(?:[-_ ]|\.(?![0-9]))", name)
    is_date = re.match(r"(?i)(?:adr[-_ ]?)?(?:(?:19|20)\d\d\D|\d\d[-_.]\d\d[-_.]\d{2,4}\D)", name)
    return int(found[1]) if found and not is_date else None


def read(text: str) -> Record:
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
    for block in _blocks("\n" * head.count("\n") + text[len(head) :]):
        words = block.text
        if block.kind == "title" and not title:
            title = words = re.sub(r"(?i)^\W*(?:adr[-_ ]?)?\d+\s*[-.:：)\]]?\s", "", words)
        elif block.kind in ("title", "heading"):
            section = words.strip(" :：").lower()
            sections.append(section)
            words = _without_metadata(words, "", statuses)
            words = "" if re.fullmatch(f"status|状态|date|日期|{_LINK_SECTION}", section) else words
        elif block.kind == "text":
            amends += block.targets if re.match(r"(?i)amends\b", words) else ()
            words = _without_metadata(words, section, statuses, early=len(sections) == 0)
        found = re.findall(r"[A-Za-z0-9]+|[^\s\0]", words)
        wording += found
        lines += [block.line] * len(found)
    structured = any(re.match("context|decision|背景|决[策定]", name) for name in sections)
    status = statuses[0].replace(_LINK, "").strip(" \"'") if statuses else ""
    return Record(status, title.replace(_LINK, ""), wording, lines, amends, structured)


def _without_metadata(text: str, section: str, statuses: list[str], early: bool = True) -> str:
    """Drop what may change from a paragraph, and note the status if it gives one."""
    in_status = section in ("status", "状态")
    if _is_link_note(text, section) and (statuses or not in_status):
        return ""
    kept = []
    for line in text.split("\n"):
        label = re.match(_STATUS_LABEL, line, re.IGNORECASE)
        value = line[label.end() if label else 0 :].strip()
        # Further down, "Status:" is the record's own only if it is the first and a known one.
        known = not statuses and re.match(rf"\W*(?:{_SETTLED}|{_DRAFT})", value, re.IGNORECASE)
        if (label and (early or in_status or known)) or (in_status and not statuses):
            statuses.append(value)
        elif not (
            _is_date_line(line)
            or ((in_status or section in ("date", "日期")) and _is_status_note(line))
        ):
            kept.append(line)
    return "\n".join(kept)


def _is_link_note(text: str, section: str) -> bool:
    """Whether a paragraph only points elsewhere, such as "Superseded by [ADR-7](...)"."""
    links = _LINK in text or "://" in text
    if links and re.fullmatch(f"status|状态|{_LINK_SECTION}", section):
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
    pattern = rf"^\W*(?:{_SETTLED}|{_DRAFT}|{_RELATION})|{_DATE}|\b(?:19|20)\d\d\b"
    return re.search(pattern, line, re.IGNORECASE) is not None and _is_short(line, 16)


def _is_short(text: str, limit: int = _MOST_WORDS_IN_A_NOTE) -> bool:
    outside_links = re.sub(r"\0[^\0]*\0|\S+://\S+", " ", text)
    return len(re.findall(r"[A-Za-z]+|[^\W\d_]{1,2}", outside_links)) <= limit


def _blocks(text: str) -> Iterator[Block]:
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    row: list[str] = []
    line = 1
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        opener = tokens[index - 1]
        if token.type == "inline" and opener.tag in ("th", "td"):
            row.append(_plain(token))
        elif token.type == "tr_close":
            yield Block("text", ": ".join(row).replace("::", ":"), line)
            row = []
        elif token.type == "inline" and opener.type == "heading_open":
            yield Block("title" if opener.tag == "h1" else "heading", _plain(token), line)
        elif token.type == "inline":
            links = [str(t.attrs["href"]) for t in token.children or () if t.type == "link_open"]
            yield Block("text", _plain(token), line, links)
        elif token.type == "html_block":
            yield Block("code", _without_comments(token.content), line)
        elif token.content:
            yield Block("code", token.content, line)


def _plain(inline: Token) -> str:
    parts = []
    in_autolink = False
    for token in inline.children or ():
        if token.type in ("link_open", "link_close"):
            in_autolink = token.type == "link_open" and token.markup == "autolink"
            parts.append(_LINK)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif not in_autolink:
            parts.append(
                _without_comments(token.content) if token.type == "html_inline" else token.content
            )
    # An address that is written out is a link's target too.
    return re.sub(r"https?://[^\s\0<>()]*[\w/]", _LINK * 2, "".join(parts), flags=re.ASCII).strip()


def _without_comments(html: str) -> str:
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)|\b(?:href|src)=\"[^\"]*\"", "", html)
