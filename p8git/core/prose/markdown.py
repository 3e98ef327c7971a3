"""Markdown as a reader sees it, line by line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from p8git.core.prose.hidden import INVISIBLE, without_hidden

Kind = Literal["heading", "prose", "code", "fence", "row", "markup"]

LABEL = 7  # the level of a bold label, which is below every heading
CELL = " | "

_MAX_INLINE = 2000  # parsing a line takes time in the square of its length
_HAS_MARKUP = re.compile(r"[*~<&\\]|\]\(|\b_")
_BOLD_START = re.compile(
    r"(?:[^\w*<]|\d){0,12}(?:\*\*|__|<b>|<strong>)(.{1,200}?)(?:\*\*|__|</b>|</strong>)"
)
_HTML_HEADING = re.compile(r"(?i)<(?:h([1-6])|summary)\b[^<>]*>(.{0,300}?)</(?:h[1-6]|summary)>")
_NUMBERING = re.compile(
    r"^\W*(?:(?:step|part) \d+\W+|\d+(?:\.\d+)*\W+|[ivx]+[.)] |[一二三四五六七八九十]+[、.)])"
)


class Line(NamedTuple):
    number: int
    source: str  # as written, less what is hidden
    text: str = ""  # as rendered; code spans keep their backticks, and CELL parts a row
    kind: Kind = "markup"  # which includes blank lines and a table's head
    level: int = 0  # of the heading or bold label that starts it
    name: str = ""  # that heading's or label's text
    quoted: bool = False


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """What comparisons use: letters and digits, whatever their case or width."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def heading_key(text: str) -> str:
    """The key of a heading, without its number or its emoji."""
    plain = re.sub(r"^(?:\W|:\w+:|\d\ufe0f?\u20e3|[①-⑳])+", "", text)
    plain = unicodedata.normalize("NFKC", plain).casefold()
    return key(_NUMBERING.sub("", plain)) or key(text) or text.strip()


def split_heading(text: str) -> tuple[str, str]:
    """Part "Verdict: approve" into the section's name and what follows it."""
    name, *rest = re.split(r"[:：]| [-–—] ", text, maxsplit=1)
    return name, "".join(rest).strip()


@lru_cache(maxsize=16)  # choosing a skill and reviewing against it read the same texts
def read(text: str) -> Sequence[Line]:
    """Return one Line for each line of `text`."""
    text = INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    blocks = _blocks(text)
    if (visible := without_hidden(text, blocks)) != text:
        blocks = _blocks(visible)
    lines = [Line(number, source) for number, source in enumerate(visible.split("\n"), 1)]
    depth = 0
    for index, block in enumerate(blocks):
        depth += block.nesting if block.tag == "blockquote" else 0
        for row, line in _lines_of(blocks, index):
            lines[row] = line._replace(number=row + 1, source=lines[row].source, quoted=depth > 0)
    return tuple(lines)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"inline_definitions": True}).enable(["table", "strikethrough"])


def _blocks(text: str) -> list[Token]:
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {}, tokens)
    return tokens


def _lines_of(blocks: Sequence[Token], index: int) -> Iterator[tuple[int, Line]]:
    block = blocks[index]
    if block.map is None:
        return
    first, content = block.map[0], block.content.removesuffix("\n").split("\n")
    if block.type == "fence":  # what the code does not overwrite is its markers
        yield from ((row, Line(0, "", kind="fence")) for row in range(*block.map))
    if block.type in ("fence", "code_block") and block.content:
        code = (Line(0, "", text, "code") for text in content)
        yield from enumerate(code, first + (block.type == "fence"))
    elif block.type == "html_block":
        yield from enumerate(_html(content), first)
    elif block.type == "tr_open":
        kind: Kind = "markup" if blocks[index - 1].type == "thead_open" else "row"
        yield first, Line(0, "", CELL.join(_cells(blocks, index)), kind)
    elif block.type == "inline" and blocks[index - 1].tag not in ("td", "th"):
        lines = [_prose(text) for text in content]
        if _is_heading(blocks[index - 1], lines[-1].text):
            lines[-1] = _heading(lines[-1].text, int(blocks[index - 1].tag[1]))
        yield from enumerate(lines, first)


def _is_heading(opener: Token, text: str) -> bool:
    # A rule typed right under a sentence underlines it, which its author never meant.
    accidental = opener.markup == "-" and (text.endswith((".", "。")) or len(text) > 80)
    return opener.type == "heading_open" and not accidental


def _cells(blocks: Sequence[Token], index: int) -> Iterator[str]:
    while blocks[index].type != "tr_close":
        if blocks[index].type == "inline":
            yield _rendered(blocks[index].content)
        index += 1


def _html(content: Sequence[str]) -> Iterator[Line]:
    in_code = False
    for above, source in pairwise(["", *content]):
        in_code = in_code or bool(re.search(r"(?i)<pre\b|^\s*<code>\s*$", source))
        if in_code:
            yield Line(0, "", _rendered(source), "code")
        elif above.rstrip().endswith("<summary>"):
            yield _heading(_rendered(source), LABEL)
        else:
            yield _prose(source)
        in_code = in_code and not re.search(r"(?i)</pre>|^\s*</code>", source)


def _heading(text: str, level: int) -> Line:
    return Line(0, "", text, "heading", level, text)


def _prose(source: str) -> Line:
    # Right under a tag, or with a Chinese or no-break space, hashes still read as a heading.
    if hashes := re.match(r"(#{1,6})\s", source):
        return _heading(_rendered(source[hashes.end() :]), len(hashes[1]))
    text = _rendered(source)
    if source.lstrip().startswith("<") and (html := _HTML_HEADING.search(source)):
        name = _rendered(html[2])
        kind: Kind = "heading" if name == text else "prose"
        return Line(0, "", text, kind, int(html[1] or LABEL), name)
    if bold := _BOLD_START.match(source):
        return Line(0, "", text, "prose", LABEL, _rendered(bold[1]))
    return Line(0, "", text, "prose")


def _rendered(source: str) -> str:
    if _HAS_MARKUP.search(source):
        pieces = (source[i : i + _MAX_INLINE] for i in range(0, len(source), _MAX_INLINE))
        source = INVISIBLE.sub("", "".join(part for piece in pieces for part in _inline(piece)))
    return " ".join(source.split())


def _inline(source: str) -> Iterator[str]:
    struck = 0
    for token in _parser().inline.parse(source, _parser(), {}, []):
        struck += token.nesting if token.tag == "s" else 0
        if struck:
            continue
        if token.type in ("text", "text_special"):
            yield token.content
        elif token.type == "code_inline":
            yield f"`{token.content}`"
        elif token.type == "image" or token.content.startswith(("<img ", "<video ")):
            yield "(image)"
        elif token.type == "html_inline" and re.match(
            r"(?i)</?(br|p|li|td|summary)\b", token.content
        ):
            yield " "
