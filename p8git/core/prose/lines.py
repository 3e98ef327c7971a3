"""Whose words each line of a text is. Only a text with markup loads the Markdown parser."""

import re
from collections.abc import Iterable, Iterator

from p8git.core.regexes import compiled

CODE, QUOTE, OWN = "code", "quote", "own"

_SIGNS = ("```", "~~~", "</", "<!", "<?", "![", "]: ", "\n\n    ", "\n\n\t")
# Titles of sections that are about something other than the work in hand.
ELSEWHERE = (
    r"release notes|change ?log:?$|what's changed|upstream change|sourced from|^commits$"
    r"|\bfuture\b|next steps?|follow[- ]?ups?|\btodo\b|\blater\b|remaining|out of scope|non-goals"
    r"|not (?:in scope|in this|yet|changed|included|done|touched|modified|covered|addressed)"
    r"|(?:did ?n.t|did not|does not) (?:change|touch|do)|unchanged|untouched|alternatives?\b"
    r"|rejected|repro(?:duc|\b)|how to|to (?:test|verify|try|use)\b|\busage\b|examples?\b"
    r"|\blogs?:?$|output:?$|traceback|stack ?trace|original (?:prompt|issue)|related|see also"
    r"|references:?$|rollback|roll back|suggest|recommend|open questions|known (?:issues|limit)"
    r"|后续|未来|待办|下一步|未修改|不在.{0,4}范围|复现|重现|备选|发布说明|更新日志|回滚|建议"
)


def voiced(text: str) -> Iterator[tuple[str, str]]:
    """Each line that a reader sees, and its voice. Comments and struck text are left out."""
    if not text.isascii() or "\x1b" in text:  # odd spaces and colour codes, from a paste
        text = compiled(r"[\xa0\u2000-\u200a\u202f]").sub(" ", re.sub(r"\x1b\[[\d;]*m", "", text))
    closer = heading = ""
    for line, is_code in _shown(text.replace("\r\n", "\n")):
        if not (closer or is_code) and "<" in line and "-by: " not in line.lower():
            closer = _html_closer(line, heading)
        if is_code or closer or line.lstrip().startswith(">"):
            yield line, CODE if is_code else QUOTE
            closer = "" if closer in line else closer
        else:
            heading = line if line.startswith("#") else heading
            yield compiled(r"~~[^~]{1,500}~~").sub("", line) if "~~" in line else line, OWN


def own_words(lines: Iterable[str]) -> list[str]:
    """The lines that are not blank, fenced, indented or quoted."""
    own = (line for line, voice in voiced("\n".join(lines)) if voice == OWN)
    return [line.strip() for line in own if line.strip() and not line.startswith(("  ", "\t"))]


def _shown(text: str) -> list[tuple[str, bool]]:
    if not any(sign in text for sign in _SIGNS):
        return [(line, False) for line in text.split("\n")]
    from p8git.core.prose.markdown import read

    return [("" if ln.kind == "fence" else ln.source, ln.kind == "code") for ln in read(text)]


def _html_closer(line: str, heading: str) -> str:
    """The tag that ends the quotation which this line opens, if it opens one."""
    if element := compiled(r"(?<!`)<(blockquote|pre)\b").search(line):
        return f"</{element[1]}>"
    # Release notes bring headings of their own, which would end the section that holds them.
    folded = "<details" in line and "release notes" in heading[:100].lower()
    summary = compiled(r"<summary>(?:<\w+>)?([^<]{0,200})").search(line)
    is_aside = folded or (summary and compiled(ELSEWHERE).search(summary[1].lower().strip()))
    return "</details>" if is_aside else ""
