"""What tools add to a report: review bots' summaries, signatures and trailers."""

import re
from collections.abc import Iterator, Sequence

from p8git.core.prose.markdown import Line

_BOT_COMMENT = re.compile(
    r"""(?ix) <!--\s*(?:
        (?P<closes> end\ of\ auto-generated | /cursor_summary | /greptile_comment
                  | devin-review-badge-end )
      | (?P<toggles> ellipsis_hidden )
      | this\ is\ an\ auto-generated\ (?:comment|description) | cursor_summary | greptile_comment
      | devin-review-badge-begin | start\ copilot\ )"""
)
_BOT_HEADING = re.compile(r"(?i)\W*summary by (?:coderabbit|sourcery|cubic|korbit|bito)\b")
_TRAILER = re.compile(
    r"(?i)\W*(?:(?:generated|made) (?:with|by) (?:claude|codex|copilot|cursor|gemini)[\w .]{0,20}"
    r"|(?:co-authored|signed-off|reviewed|assisted)-by: .*)"
)
_SKILL_LINE = re.compile(r"(?i)(?:skill|技能) ?[:：][ *`\"']*(\S{1,64}?(?: \w+){0,2})[`\"'.。]*")


def bot_lines(text: str, lines: Sequence[Line]) -> Iterator[int]:
    """The indexes of the lines between a bot's marks, or under its heading."""
    marked, under = False, 0
    for index, (written, line) in enumerate(zip(text.split("\n"), lines, strict=True)):
        if line.kind != "code" and (mark := _BOT_COMMENT.match(written.lstrip())):
            marked, under = not (mark["closes"] or (mark["toggles"] and marked)), 0
        if line.kind == "heading" and _BOT_HEADING.match(line.text):
            under = line.level
        elif line.kind == "heading" and line.level <= under:
            under = 0
        if marked or under:
            yield index


def named_skill(line: Line) -> str | None:
    """The name in a `Skill: NAME` line that is neither code nor a quotation."""
    match = _SKILL_LINE.fullmatch(line.text)
    return match[1] if match and line.kind != "code" and not line.quoted else None


def is_trailer(line: Line) -> bool:
    return line.kind == "prose" and bool(_TRAILER.fullmatch(line.text) or named_skill(line))
