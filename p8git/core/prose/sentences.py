"""Cutting a text into sentences, and telling the author's account from asides."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from p8git.core.prose.lines import ELSEWHERE, OWN, voiced
from p8git.core.regexes import compiled

_LONGEST_SENTENCE = 600  # longer ones are cut, so that no pattern's cost grows with the text
_LABEL, _LEAD_IN = 7, 8  # ranks below Markdown's six: a bold line, and a line ending in a colon

_BULLET = compiled(r"(?:[-*+•]|\(?\d{1,3}[.)、]|[✅✓✔☑]\ufe0f?)\s+(?:\[([ xX])\]\s*)?")
_TRAILER = compiled(
    r"(?:[a-z]+(?:-[a-z]+)*-(?:by|to|id|on|with|result|review|submit|bypass|rev|request|signature)"
    r"|run-trybot|cc|link): \S"
    r"|\W{0,3}generated (?:with|by) \[",
    re.IGNORECASE,
)
_LOG_START = compiled(
    r"\$ |>>> |Traceback \(|panic: |thread '|={3,} \w|goroutine \d|[#; ]*Conflicts:$|--HG--$"
)
_LOG_LINE = compiled(
    r"""File ".*", line \d|at \S+ ?\(\S+:\d+|at \S+:\d+:\d+$|#\d+ +0x|E {3}|--> \S|[+-]{3} [ab]/"""
    r"|\[?\d{4}-\d\d-\d\d[T ]\d|\[?(?:FAIL(?:ED)?|PASS(?:ED)?|ERROR|WARN(?:ING)?|INFO|DEBUG)[]: ]"
    r"|[^\s`]+:\d+(?::\d+)?: (?:error|warning|note|in |[A-Z]\w*\d|\w+Error)|\S+ (?:PASSED|FAILED)"
    r"|\w+(?:Error|Exception): |npm (?:ERR|WARN)|ok {2,}\S|\S+ [.sxF]+ +\[ ?\d+%\]"
    r"|--- (?:FAIL|PASS|SKIP): |==\d+==|\S+:\d+ \+0x|Benchmark\S+\s+\d"
    r"|.*│|.*?\S {3,}+\S.*?\S {3,}+\S"  # a table
)


class Sentence(NamedTuple):
    text: str
    heading: str = ""  # the nearest heading or lead-in, in lower case
    item: bool = False  # it opens a list item or a table row
    aside: bool = False  # it is quoted, or is in a section about something else
    squashed: bool = False  # it is from one of the commits that a forge squashed into this one


class _Block(NamedTuple):
    kind: str  # "paragraph", "item", "quoted" or "heading"
    lines: list[str]
    rank: int = 0  # of a heading


def sentences(text: str) -> Iterator[Sentence]:
    # GitHub lists each commit of a squashed branch, though later ones may undo earlier ones.
    own, star, listed = text.partition("\n\n* ")
    numbered = compiled(r"\([\w./-]*#\d+\)$").search(own.partition("\n")[0].rstrip())
    if star and (numbered or own == "Merge commit from fork"):
        yield from _sentences(own)
        yield from (sentence._replace(squashed=True) for sentence in _sentences(star + listed))
    else:
        yield from _sentences(text)


def _sentences(text: str) -> Iterator[Sentence]:
    headings: list[tuple[int, str, bool]] = []  # rank, text, whether it opens an aside
    led_in = False  # the block after a lead-in has been seen
    for kind, lines, rank in _blocks(text):
        joined = " ".join(lines)
        if kind == "heading" or (kind == "paragraph" and led_in):
            headings = [heading for heading in headings if heading[0] < (rank or _LEAD_IN)]
        aside = kind == "quoted" or any(heading[2] for heading in headings)
        nearest = headings[-1][1] if headings else ""
        parts = _split(joined)
        for number, part in enumerate(parts):
            yield Sentence(part, nearest, kind == "item" and not number, aside)
        led_in = True
        if parts and (kind == "heading" or (kind == "paragraph" and joined.endswith((":", "：")))):
            title = parts[-1].lower().strip("*_ ")
            headings = [heading for heading in headings if heading[0] < (rank or _LEAD_IN)]
            headings.append((rank or _LEAD_IN, title, _is_elsewhere(title, rank)))
            led_in = False


def _is_elsewhere(title: str, rank: int) -> bool:
    # A report's title, such as "Fix the usage example", heads the whole text.
    is_title = rank == 1 or (0 < rank < _LABEL and len(title.split()) > 5)
    return bool((re.match if is_title else re.search)(ELSEWHERE, title))


def _split(text: str) -> list[str]:
    parts = compiled(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bcf\.)(?<=[^.][.!?])\s+|(?<=[。！？])").split(
        text
    )
    return [piece for part in parts for piece in _pieces(part.strip()) if piece]


def _pieces(sentence: str) -> list[str]:
    """Cut only between words: part of a secret would get past masking."""
    if len(sentence) <= _LONGEST_SENTENCE:
        return [sentence]
    return compiled(rf"(\S.{{0,{_LONGEST_SENTENCE}}})(?:\s|$)|\S+").findall(sentence)


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    is_open = False  # the next line may continue the last block
    for line, quoted in _lines(text):
        stripped = line.strip()
        last = blocks[-1] if blocks else _Block("quoted", [])
        block = _Block("quoted", [stripped]) if quoted else _opening(stripped)
        if not stripped or _TRAILER.match(stripped):
            is_open = False
        elif not quoted and not stripped.strip("-=|:*_ "):
            if is_open and last.kind == "paragraph" and len(last.lines) == 1:
                blocks[-1] = _Block("heading", last.lines, 1 if "=" in stripped else 2)
            is_open = False
        elif block is None and is_open and last.kind != "heading":
            last.lines.append(stripped)
        elif block is None:
            indented = line.startswith(("  ", "\t"))
            blocks.append(_Block("quoted" if indented else "paragraph", [stripped]))
            is_open = not indented
        else:
            blocks.append(block)
            is_open = block.kind == "item" or (not quoted and bool(_LOG_START.match(stripped)))
    return blocks


def _opening(line: str) -> _Block | None:
    """The block that a line starts, whatever comes before it."""
    if heading := compiled(r"(#{1,6})\s+(.*)").match(line):
        return _Block("heading", [heading[2]], len(heading[1]))
    if bullet := _BULLET.match(line):
        unticked = bullet[1] == " "
        return _Block("quoted" if unticked else "item", [line[bullet.end() :]])
    if label := compiled(r"\*\*([^*]{1,80})\*\*[:：]?").fullmatch(line):
        return _Block("heading", [label[1]], _LABEL)
    if line.startswith("|"):
        return _Block("item", [line.strip("| ")])
    if line.count("|") > 2 and "`" not in line:  # a table that a tool printed
        return _Block("quoted", [line])
    start = line[:200]
    if _LOG_START.match(start) or _LOG_LINE.match(start):
        return _Block("quoted", [line])
    return None


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line without its layout, and whether it is quoted."""
    lines = list(voiced(text.strip()))
    indents = (len(line) - len(line.lstrip(" ")) for line, _ in lines[1:] if line.strip())
    margin = " " * min(indents, default=0)  # some tools indent a whole body
    for line, voice in lines:
        bare = compiled(r"</?(?:details|summary|p|ul|li|br|b|strong) ?/?>").sub("", line)
        yield bare.removeprefix(margin if len(margin) < 4 else ""), voice != OWN
