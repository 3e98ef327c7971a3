"""Cutting a description into sentences, and telling the author's account from what is quoted.

Commit messages are not Markdown, yet borrow from it, so one reader of lines serves them and
reports alike. It also keeps the Markdown parser's start-up out of the commit-msg hook.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_SENTENCE = 600  # longer ones are cut, so that no pattern's cost grows with the text
_LABEL, _LEAD_IN = 7, 8  # ranks below Markdown's six: a bold line, and a line ending in a colon

_BULLET = re.compile(r"(?:[-*+•]|\(?\d{1,3}[.)、]|[✅✓✔☑]\ufe0f?)\s+(?:\[([ xX])\]\s*)?")
_TRAILER = re.compile(
    r"(?:[a-z]+(?:-[a-z]+)*-(?:by|to|id|on|with|result|review|submit|bypass|rev|request|signature)"
    r"|run-trybot|cc|link): \S"
    r"|\W{0,3}generated (?:with|by) \[",
    re.IGNORECASE,
)
_LOG_START = re.compile(
    r"\$ |>>> |Traceback \(|panic: |thread '|={3,} \w|goroutine \d|[#; ]*Conflicts:$|--HG--$"
)
_LOG_LINE = re.compile(
    r"""File ".*", line \d|at \S+ ?\(\S+:\d+|at \S+:\d+:\d+$|#\d+ +0x|E {3}|--> \S|[+-]{3} [ab]/"""
    r"|\[?\d{4}-\d\d-\d\d[T ]\d|\[?(?:FAIL(?:ED)?|PASS(?:ED)?|ERROR|WARN(?:ING)?|INFO|DEBUG)[]: ]"
    r"|[^\s`]+:\d+(?::\d+)?: (?:error|warning|note|in |[A-Z]\w*\d|\w+Error)|\S+ (?:PASSED|FAILED)"
    r"|\w+(?:Error|Exception): |npm (?:ERR|WARN)|ok {2,}\S|\S+ [.sxF]+ +\[ ?\d+%\]"
    r"|--- (?:FAIL|PASS|SKIP): |==\d+==|\S+:\d+ \+0x|Benchmark\S+\s+\d"
    r"|.*│|.*?\S {3,}+\S.*?\S {3,}+\S"  # a table
)
# Sections that are about something other than what this change does.
_ELSEWHERE = re.compile(
    r"release notes|change ?log:?$|what's changed|upstream change|sourced from|^commits$"
    r"|\bfuture\b|next steps?|follow[- ]?ups?|\btodo\b|\blater\b|remaining|out of scope|non-goals"
    r"|not (?:in scope|in this|yet|changed|included|done|touched|modified|covered|addressed)"
    r"|(?:did ?n.t|did not|does not) (?:change|touch|do)|unchanged|untouched|alternatives?\b"
    r"|rejected|repro(?:duc|\b)|how to|to (?:test|verify|try|use)\b|\busage\b|examples?\b"
    r"|\blogs?:?$|output:?$|traceback|stack ?trace|original (?:prompt|issue)|related|see also"
    r"|references:?$|rollback|roll back|suggest|recommend|open questions|known (?:issues|limit)"
    r"|后续|未来|待办|下一步|未修改|不在.{0,4}范围|复现|重现|备选|发布说明|更新日志|回滚|建议"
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


def visible(text: str) -> str:
    """The text as it looks: no HTML comments or colour codes, and one kind of space."""
    text = re.sub(r"[\xa0\u2000-\u200a\u202f]", " ", re.sub(r"\x1b\[[\d;]*m", "", text))
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text) if "-->" in text else text


def sentences(text: str) -> Iterator[Sentence]:
    # GitHub lists each commit of a squashed branch, though later ones may undo earlier ones.
    own, star, listed = text.partition("\n\n* ")
    numbered = re.search(r"\([\w./-]*#\d+\)$", own.partition("\n")[0].rstrip())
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
    found = _ELSEWHERE.match(title) if is_title else _ELSEWHERE.search(title)
    return found is not None


def _split(text: str) -> list[str]:
    parts = re.split(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bcf\.)(?<=[^.][.!?])\s+|(?<=[。！？])", text)
    return [piece for part in parts for piece in _pieces(part.strip()) if piece]


def _pieces(sentence: str) -> list[str]:
    """Cut only between words: part of a secret would get past masking."""
    if len(sentence) <= _LONGEST_SENTENCE:
        return [sentence]
    return re.findall(rf"(\S.{{0,{_LONGEST_SENTENCE}}})(?:\s|$)|\S+", sentence)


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
    if heading := re.match(r"(#{1,6})\s+(.*)", line):
        return _Block("heading", [heading[2]], len(heading[1]))
    if bullet := _BULLET.match(line):
        unticked = bullet[1] == " "
        return _Block("quoted" if unticked else "item", [line[bullet.end() :]])
    if label := re.fullmatch(r"\*\*([^*]{1,80})\*\*[:：]?", line):
        return _Block("heading", [label[1]], _LABEL)
    if line.startswith("|"):
        return _Block("item", [line.strip("| ")])
    if line.count("|") > 2 and "`" not in line:  # a table that a tool printed
        return _Block("quoted", [line])
    start = line[:200]
    if line.startswith(">") or _LOG_START.match(start) or _LOG_LINE.match(start):
        return _Block("quoted", [line])
    return None


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is inside a fence or an HTML element that quotes."""
    first, *rest = visible(text).strip().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip()), default=0)
    margin = margin if margin < 4 else 0  # some tools indent a whole body
    closer = heading = ""
    for line in (first, *(line[margin:] for line in rest)):
        fence = re.match(r"[\s>*-]{0,20}(`{3,}(?!.*`)|~{3,})", line[:200])
        if closer:
            closer = "" if closer in line else closer
            yield line, True
        elif fence:
            closer = fence[1]
            yield "", False
        elif "<" in line and (closer := _html_closer(line, heading)):
            closer = "" if closer in line else closer
            yield line, True
        else:
            heading = line if re.match("#+ ", line) else heading
            yield re.sub(r"</?(?:details|summary|p|ul|li|br|b|strong) ?/?>", "", line), False


def _html_closer(line: str, heading: str) -> str:
    if element := re.search(r"(?<!`)<(blockquote|pre)\b", line):
        return f"</{element[1]}>"
    # Release notes bring headings of their own, which would end the section that holds them.
    folded = "<details" in line and "release notes" in heading[:100].lower()
    summary = re.search(r"<summary>(?:<\w+>)?([^<]{0,200})", line)
    is_aside = folded or (summary and _ELSEWHERE.search(summary[1].lower().strip()))
    return "</details>" if is_aside else ""
