"""Records in reStructuredText and AsciiDoc: as much of each as tells status from wording.

Markup that is not known here stays in the text, and so counts as wording.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from p8git.checks.decisions.adr_blocks import Block, Kind, paragraph, row

Lines = list[tuple[int, str]]
Inline = Callable[[str], str]

_ITEM = r"\s*(?:[-+•]|\*+|\.+|(?:\d+|#)[.)])\s+"
_RULE = r"([!-/:-@\[-`{-~])\1{2,}\s*"
_FIELD = r"^:([\w -]+):(?:\s+|$)"
_UNTITLED = r"(?i)status|context|date"


def rst_blocks(text: str) -> Iterator[Block]:
    # Comments and link targets go with all that is indented under them; directives stay.
    text = _blanked(r"(?m)^( *)\.\.(?: +(?![ \[]|[\w:-]+::).*)?$(?:\n+\1 +.*)*", text)
    text = re.sub(r"(?m)^ *\.\. [\w:-]+::(?:(?= *\S+\.\w+$).*)?|^ +:[\w-]+:(?: .*)?$", "", text)
    titled = False
    for lines in _paragraphs(text):
        words = [(number, line) for number, line in lines if not re.fullmatch(_RULE, line)]
        if not words:
            continue
        if re.match(r"\s*(?:\+[-=]+\+|=+ +=+)", lines[0][1]):
            yield from _table(_drawn_rows(lines), _rst_inline)
        elif re.match(r"\s*\* - ", lines[0][1]):
            yield from _table(_listed_rows(lines), _rst_inline)
        else:
            if (words[0][0] + 1, True) in ((n, bool(re.fullmatch(_RULE, s))) for n, s in lines):
                number, heading = words.pop(0)
                kind: Kind = "heading" if titled or re.fullmatch(_UNTITLED, heading) else "title"
                titled = True
                yield paragraph(kind, _rst_inline(heading), number)
            yield from _items(words, _rst_inline)


def asciidoc_blocks(text: str) -> Iterator[Block]:
    text = _blanked(r"(?ms)^(/{4,})$.*?^\1$|^//[^\n]*", text)
    # Of the header's attributes only a status says anything; the rest are settings and dates.
    text = _blanked(r"(?mi)^(?::(?!(?:adr-)?status:)[\w!-]+:(?: .*)?|\[[^\n]*\]|\+)[ \t]*$", text)
    text = re.sub(r"(?mi)^:adr-status:", ":status:", text)
    text = re.sub(r"(?m)^(\w[\w ]*)::[ \t]*$", r"== \1", text)  # a term that heads a section
    first = 1
    for index, part in enumerate(re.split(r"(?m)^\|={3,}[ \t]*$", text)):
        if index % 2:
            yield from _table(_asciidoc_rows(part, first), _asciidoc_inline)
        else:
            yield from _asciidoc_prose(part, first)
        first += part.count("\n")


def _asciidoc_prose(text: str, first: int) -> Iterator[Block]:
    for lines in _paragraphs(text, first):
        words = [(number, line) for number, line in lines if not re.fullmatch(_RULE, line)]
        while words and (heading := re.match(r"([=#]+) +(.*?)[ =]*$", words[0][1])):
            kind: Kind = "title" if len(heading[1]) == 1 else "heading"
            yield paragraph(kind, _asciidoc_inline(heading[2]), words.pop(0)[0])
        terms = [(number, re.sub(r"^([^:]+)::\s+(?=\S)", r"\1: ", line)) for number, line in words]
        yield from _items(terms, _asciidoc_inline)


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text)


def _paragraphs(text: str, first: int = 1) -> Iterator[Lines]:
    numbered = enumerate(text.split("\n"), first)
    return (list(run) for full, run in groupby(numbered, lambda n: bool(n[1].strip())) if full)


def _items(lines: Lines, inline: Inline) -> Iterator[Block]:
    """A paragraph, or each item of a list."""
    items: list[tuple[int, list[str]]] = []
    for number, line in lines:
        marker = re.match(_ITEM, line)
        if marker or not items:
            items.append((number, []))
        items[-1][1].append(re.sub(_FIELD, r"\1: ", line[marker.end() if marker else 0 :].strip()))
    return (paragraph("text", inline("\n".join(item)), number) for number, item in items)


def _table(rows: Sequence[tuple[int, Sequence[str]]], inline: Inline) -> Iterator[Block]:
    header: list[str] = []
    for number, sources in rows:
        cells = [paragraph("text", inline(source.strip()), number).text for source in sources]
        header = header or cells
        yield row(cells, header, number)


def _drawn_rows(lines: Lines) -> list[tuple[int, Sequence[str]]]:
    drawn = [(n, line.strip()) for n, line in lines if not re.fullmatch(r"[-+= ]+", line)]
    return [(n, s.strip("|").split("|") if s[0] == "|" else re.split("  +", s)) for n, s in drawn]


def _listed_rows(lines: Lines) -> list[tuple[int, Sequence[str]]]:
    text = "\n".join(line.strip() for _, line in lines)
    return [
        (lines[0][0], re.split(r"\n-(?: |$)", part)) for part in re.split(r"(?m)^\* - ", text)[1:]
    ]


def _asciidoc_rows(text: str, first: int) -> list[tuple[int, Sequence[str]]]:
    """Cells may each have a line. The first line with several, or else paragraph, is a row."""
    cell = r"(?:(?<!\S)[\d.+<^>]*[ahs]?)?\|"
    opening = text.strip().partition("\n\n")[0]
    width = len(re.findall(cell, opening.partition("\n")[0]))
    width = max(width if width > 1 else len(re.findall(cell, opening)), 1)
    lead, *cells = re.split(cell, text)
    rows = (cells[start : start + width] for start in range(0, len(cells), width))
    return [(first, cells) for cells in ([[lead]] if lead.strip() else []) + list(rows)]


def _rst_inline(text: str) -> str:
    """As Markdown, whose emphasis and code spans are alike."""
    link = r"(?::(?:doc|ref|any):(?=`)|(?<!`)(?=`[^`]+`_))`([^`<]*?)\s*(?:<([^`>]*)>)?`_{0,2}"
    text = re.sub(link, lambda m: f"[{m[1]}]({(m[2] or m[1]).replace(' ', '%20')})", text)
    return re.sub(r":[\w:-]+:(?=`)", "", text).replace("<!--", r"\<!--")


def _asciidoc_inline(text: str) -> str:
    text = re.sub(r"(?:(?:link|xref):|(?=https?://))([^\s\[\]]+)\[([^\[\]]*)\]", r"[\2](\1)", text)
    text = re.sub(r"<<([^\s,<>]+)(?:, *([^<>]*))?>>", r"[\2](\1)", text)
    return re.sub(r"(?m) \+$", "", text).replace("<!--", r"\<!--")
