"""A record as headings, paragraphs and table rows, without its markup."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

LINK = "\0"  # stands around a link's text; the parser lets no NUL through
Kind = Literal["title", "heading", "text", "code"]


class Block(NamedTuple):
    kind: Kind
    text: str
    line: int
    targets: Sequence[str] = ()
    cells: Sequence[str] = ()  # of a table's row
    header: Sequence[str] = ()  # the cells of that table's first row


def paragraph(kind: Kind, source: str, line: int) -> Block:
    """A block made from Markdown's inline markup."""
    return _paragraph(kind, _parser().parseInline(source)[0], line)


def row(cells: Sequence[str], header: Sequence[str], line: int) -> Block:
    return Block("text", ": ".join(cells).replace("::", ":"), line, (), cells, header)


def markdown_blocks(text: str) -> Iterator[Block]:
    tokens = _parser().parse(text)
    cells: list[str] = []
    header: list[str] = []
    line = 1
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        opener = tokens[index - 1]
        if token.type == "inline" and opener.tag in ("th", "td"):
            cells.append(_plain(token))
        elif token.type == "tr_close":
            header = cells if opener.tag == "th" else header
            yield row(cells, header, line)
            cells = []
        elif token.type == "inline" and opener.type == "heading_open":
            yield _paragraph("title" if opener.tag == "h1" else "heading", token, line)
        elif token.type == "inline":
            yield _paragraph("text", token, line)
        elif token.type == "html_block":
            yield Block("code", _without_comments(token.content), line)
        elif token.content:
            yield Block("code", token.content, line)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table")


def _paragraph(kind: Kind, inline: Token, line: int) -> Block:
    links = [str(t.attrs["href"]) for t in inline.children or () if t.type == "link_open"]
    return Block(kind, _plain(inline), line, links)


def _plain(inline: Token) -> str:
    parts = []
    in_autolink = False
    for token in inline.children or ():
        if token.type in ("link_open", "link_close"):
            in_autolink = token.type == "link_open" and token.markup == "autolink"
            parts.append(LINK)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif not in_autolink:
            parts.append(
                _without_comments(token.content) if token.type == "html_inline" else token.content
            )
    # An address that is written out is a link's target too.
    return re.sub(r"https?://[^\s\0<>()]*[\w/]", LINK * 2, "".join(parts), flags=re.ASCII).strip()


def _without_comments(html: str) -> str:
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)|\b(?:href|src)=\"[^\"]*\"", "", html)
