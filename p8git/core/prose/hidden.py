"""Removing from Markdown what a reader of the rendered page cannot see."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

INVISIBLE = re.compile(
    "[\x00\xad\u034f\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2800\u3164\ufeff\uffa0]"
)
_MARKUP = re.compile(
    r"""
      \\. | (?P<code>`+)
    | (?P<opener><!--|<\?|<!\[CDATA\[)
    | <(?P<element>[a-z][a-z0-9]*)(?P<attributes>\s[^<>]*)?>
    | (?P<empty_link>(?<!!)\[\s{0,9}\]\([^()]*\))
    | !\[(?P<alt>[^\[\]]+)(?=\]\()
    | \]\([^\s()]*(?P<title>\s+(?:"[^"]*"|'[^']*'))(?=\))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>"}
_NEVER_SHOWN = ("script", "style", "template")
_CONTAINER = re.compile(r"a|b|details|div|h\d|i|p|pre|section|span|table|[ou]l")
_HIDING = re.compile(r"(?i)\shidden(?![\w-])|display\s*:\s*none|visibility\s*:\s*hidden")
_LABELLING = re.compile(r"""(?i)\s(?!(?:src|href)=)[\w-]+=(?:"[^"]*"|'[^']*')""")

Span = tuple[int, int]


def without_hidden(text: str, blocks: Sequence[Token]) -> str:
    """Drop comments, unused link definitions, tooltips and the like. Line numbers are kept."""
    parts, position = [], 0
    for start, end in _hidden_spans(text, blocks):
        parts += [text[position:start], "\n" * text.count("\n", start, end)]
        position = end
    return "".join([*parts, text[position:]])


def _hidden_spans(text: str, blocks: Sequence[Token]) -> Iterator[Span]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    used = {normalizeReference(label) for label in re.findall(r"\[([^\[\]]+)\](?!:)", text)}
    position = 0
    for block in blocks:
        if block.map is None:
            continue
        start, end = max(starts[block.map[0]], position), min(starts[block.map[1]], len(text))
        if start >= end:
            continue
        if block.type == "definition" and block.meta["id"] not in used:
            yield start, end
        elif block.type == "fence" and (extra := block.info.strip().partition(" ")[2]):
            if (found := text.find(extra, start, starts[block.map[0] + 1])) >= 0:
                yield found, found + len(extra)
        elif block.type in ("inline", "html_block"):
            position = end
            for span in _within(text, start, end, is_html=block.type == "html_block"):
                position = max(position, span[1])
                yield span


def _within(text: str, position: int, end: int, *, is_html: bool) -> Iterator[Span]:
    """In a paragraph, what is never closed is plain text; in raw HTML it hides all that follows."""
    unclosed = set()  # so that a thousand openers do not each search the rest of the block
    while position < end and (match := _MARKUP.search(text, position, end)):
        position = match.end()
        closer = _closer(match, is_html)
        if closer is None:
            yield from _tooltips(match)
        elif closer not in unclosed:
            found = re.compile(closer, re.IGNORECASE).search(
                text, position, len(text) if is_html else end
            )
            if found or is_html:
                position = found.end() if found else len(text)
                if not match["code"]:
                    yield match.start(), position
            else:
                unclosed.add(closer)


def _closer(match: re.Match[str], is_html: bool) -> str | None:
    """The pattern that ends what `match` opens, if that is a code span or is hidden."""
    if match["code"]:
        return None if is_html else f"(?<!`)`{{{len(match['code'])}}}(?!`)"
    if match["opener"]:
        return re.escape(_CLOSERS[match["opener"].lower()])
    element = (match["element"] or "").lower()
    hides = _CONTAINER.fullmatch(element) and _HIDING.search(_unlabelled(match["attributes"] or ""))
    return f"</{element}>" if hides or element in _NEVER_SHOWN else None


def _unlabelled(attributes: str) -> str:
    return _LABELLING.sub(lambda match: match[0] if "style=" in match[0] else "", attributes)


def _tooltips(match: re.Match[str]) -> Iterator[Span]:
    yield from (match.span(name) for name in ("empty_link", "alt", "title") if match[name])
    if match["attributes"]:
        labels = _LABELLING.finditer(match.string, *match.span("attributes"))
        yield from (label.span() for label in labels)
