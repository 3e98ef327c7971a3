"""A report beside its template: which lines are the author's, and which sections they fill."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from p8git.review.markdown import LABEL, Line, heading_key, key, read
from p8git.review.template import CHECKBOX, Template, puts_off, split_label

Role = Literal[
    "answer",  # the author's own words
    "frame",  # headings, labels, markup and other lines that say nothing by themselves
    "leftover",  # the template's prose, or one of its boxes not ticked
    "unfilled",  # one of the template's blanks
    "appended",  # a bot's summary, a signature or a trailer
]

SKILL_LINE = re.compile(r"(?i)(?:skill|技能)\W{0,3}[:：]\W{0,4}(\w[\w.-]{0,63}?)\W{0,3}")

_BOT_MARK = re.compile(
    r"(?i)<!--\s*(?P<end>/|end\b)?[^<>]{0,80}?(?:auto-generated|cursor_summary|greptile_comment"
    r"|ellipsis_hidden|copilot coding agent|devin-review-badge)[^<>]{0,80}-->"
)
_BOT_HEADING = re.compile(r"(?i)\W*summary by \w+\W*")
_SIGNATURE = re.compile(
    r"(?i)\W*(?:generated (?:with|by) (?:claude|codex|copilot|cursor|gemini)[\w ]{0,20}"
    r"|[a-z]+(?:-[a-z]+)*-by: .*)"
)


class Entry(NamedTuple):
    line: Line
    role: Role
    answer: str = ""  # the author's part of the line


class Report:
    def __init__(
        self, text: str, template: Template | None = None, required: Sequence[str] = ()
    ) -> None:
        self.text = text
        self.template = template or Template()
        self._wanted = dict.fromkeys([*self.template.sections, *map(heading_key, required)])
        lines = read(text)
        appended = set(_appended(text, lines))
        self._starts = {
            i: heading_key(line.name)
            for i, line in enumerate(lines)
            if line.level and i not in appended
        }
        tops = [index for index in self._starts if lines[index].level == 1]
        self._title = tops[0] if len(tops) == 1 else None
        entries = [
            Entry(line, "appended") if i in appended else self._entry(line, i)
            for i, line in enumerate(lines)
        ]
        self.entries = self._mark_bare_labels(entries)
        self._answers = [0, *accumulate(entry.role == "answer" for entry in self.entries)]
        self._ends = self._section_ends()

    @property
    def answered(self) -> bool:
        return self._answers[-1] > 0

    def has_section(self, name: str) -> bool:
        """Whether a heading or bold label of this name has the author's words under it."""
        return any(self._is_filled(start) for start in self._headings_for(heading_key(name)))

    def empty_sections(self) -> list[range]:
        """The entries of each section that is asked for and present, and that says nothing."""
        starts = {
            found[0]
            for found in map(self._headings_for, self._wanted)
            if found and not any(map(self._is_filled, found))
        }
        return [range(start, self._ends[start]) for start in sorted(starts)]

    def _headings_for(self, wanted: str) -> list[int]:
        """The best matches only, so that the title "Bug fix" cannot stand in for "Fix"."""
        found = [start for start, name in self._starts.items() if wanted in name]
        exact = [start for start in found if self._starts[start] == wanted]
        if wanted in self.template.sections:
            found = [start for start in found if start != self._title]
        return exact or found

    def _is_filled(self, start: int) -> bool:
        return self._answers[self._ends[start]] > self._answers[start]

    def _names_section(self, index: int) -> bool:
        return index in self._starts and self._starts[index].startswith(tuple(self._wanted))

    def _section_ends(self) -> dict[int, int]:
        ends = dict.fromkeys(self._starts, len(self.entries))
        opened: list[int] = []
        for index in self._starts:
            if self.entries[index].line.level == LABEL and not self._names_section(index):
                ends[index] = self._next_start(index)
                continue
            while opened and not self._nests(index, opened[-1]):
                ends[opened.pop()] = index
            opened.append(index)
        return ends

    def _next_start(self, index: int) -> int:
        following = range(index + 1, len(self.entries))
        return next((i for i in following if i in self._starts), len(self.entries))

    def _nests(self, inner: int, outer: int) -> bool:
        """The template knows best which section is part of which; else the report's levels do."""
        levels = [self.entries[index].line.level for index in (inner, outer)]
        sections = [self.template.sections.get(self._starts[index]) for index in (inner, outer)]
        if sections[0] and sections[1] and (levels[0] == LABEL) == (levels[1] == LABEL):
            return sections[0].level > sections[1].level
        if levels[1] == LABEL and levels[0] > 2:
            return not self._names_section(inner)
        return levels[0] > levels[1]

    def _entry(self, line: Line, index: int) -> Entry:
        if self.template.is_unfilled(line):
            return Entry(line, "unfilled")
        if line.kind in ("heading", "markup"):
            return Entry(line, "frame")
        label, value = split_label(line) if line.kind == "prose" else ("", line.text)
        known = self.template.has_label(label) or self._names_section(index)
        box = CHECKBOX.match(line.text)
        if self.template.has_line(line) and not (box and box[1] != " "):
            is_label = known and not key(value)
            return Entry(line, "frame" if is_label or line.kind == "code" else "leftover")
        answer = value if known else line.text
        return Entry(line, "frame") if puts_off(answer) else Entry(line, "answer", answer)

    def _mark_bare_labels(self, entries: list[Entry]) -> list[Entry]:
        """A template's "Label:" with no answer after it or under it is an unfilled blank."""
        answer_follows = False
        for index in reversed(range(len(entries))):
            line, role, _ = entries[index]
            label, value = split_label(line) if line.kind == "prose" else ("", "")
            if self.template.has_label(label) and not self._names_section(index):
                if role == "frame" and (key(value) or not answer_follows):
                    entries[index] = Entry(line, "unfilled")
                answer_follows = False
            elif role != "frame" or line.kind == "heading":
                answer_follows = role in ("answer", "unfilled", "leftover")
        return entries


def _appended(text: str, lines: Sequence[Line]) -> Iterator[int]:
    """The indexes of the lines that tools add to a report."""
    marked, under = False, 0
    for index, (written, line) in enumerate(zip(text.split("\n"), lines, strict=True)):
        mark = _BOT_MARK.search(written) if line.kind != "code" else None
        if mark:
            marked, under = not mark["end"] and not marked, 0
        if line.kind == "heading" and _BOT_HEADING.fullmatch(line.text):
            under = line.level
        elif line.kind == "heading" and line.level <= under:
            under = 0
        signed = _SIGNATURE.fullmatch(line.text) or SKILL_LINE.fullmatch(line.text)
        if marked or under or (signed and line.kind != "code"):
            yield index
