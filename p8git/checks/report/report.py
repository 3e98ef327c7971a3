"""A report beside its template: which lines are the author's, and which sections they fill."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from p8git.checks.report.appended import bot_lines, is_trailer
from p8git.checks.report.template import Template, puts_off, split_label
from p8git.core.prose.markdown import LABEL, Line, heading_key, key, read, split_heading

Role = Literal[
    "answer",  # the author's own words
    "frame",  # headings, labels, markup, trailers: what answers nothing by itself
    "leftover",  # the template's prose, or one of its boxes not ticked
    "unfilled",  # one of the template's blanks
    "bot",  # a summary that a review bot added
]


class Entry(NamedTuple):
    line: Line
    role: Role
    answer: str = ""  # the author's part of the line


class Report:
    """`required` names sections that are asked for, beside those of the template."""

    def __init__(
        self, text: str, template: Template | None = None, required: Sequence[str] = ()
    ) -> None:
        self.text = text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        self.template = template or Template()
        wanted = [*self.template.sections, *map(heading_key, required)]
        self._lines = lines = _without_stray_underlines(read(text), wanted)
        bots = set(bot_lines(text, lines))
        self._names = {
            i: heading_key(line.name)
            for i, line in enumerate(lines)
            if line.level and i not in bots
        }
        self._matches = {name: self._best_matches(name) for name in wanted}
        self._starts = {index for found in self._matches.values() for index in found}

        self.entries = [
            Entry(line, "bot") if i in bots else self._entry(line, i in self._starts)
            for i, line in enumerate(lines)
        ]
        self._mark_bare_labels()
        self._answers_above = [0, *accumulate(entry.role == "answer" for entry in self.entries)]
        self._ends = self._section_ends()

    @property
    def answered(self) -> bool:
        return self._answers_above[-1] > 0

    def has_section(self, name: str) -> bool:
        """Whether this section, which must be one that was asked for, has an answer in it."""
        return any(map(self._is_filled, self._matches[heading_key(name)]))

    def empty_sections(self) -> list[range]:
        """The entries of each section that is asked for and present, and that says nothing."""
        empty = (found for found in self._matches.values() if not any(map(self._is_filled, found)))
        starts = sorted({found[0] for found in empty if found})
        return [range(start, self._ends[start]) for start in starts]

    def _is_filled(self, start: int) -> bool:
        return self._answers_above[self._ends[start]] > self._answers_above[start]

    def _best_matches(self, wanted: str) -> list[int]:
        """Where a section starts. A near name counts only if there is no nearer one."""
        found = {index: name for index, name in self._names.items() if wanted in name}
        in_template = wanted in self.template.sections
        tops = [index for index in self._names if self._lines[index].level == 1]
        # The title "Bug fix report" must not stand in for the template's section "Fix".
        title = tops if in_template and len(tops) == 1 else []
        headings = [index for index in found if self._lines[index].level < LABEL]
        labels = [index for index in found if self._lines[index].level == LABEL]
        return (
            [index for index in headings if found[index] == wanted]
            or [index for index in labels if found[index] == wanted]
            or [index for index in headings if index not in title]
            or [index for index in labels if found[index].startswith(wanted)]
            or [index for index in labels if not in_template]
        )

    def _section_ends(self) -> dict[int, int]:
        ends = dict.fromkeys(self._names, len(self._lines))
        opened: list[int] = []
        for index in self._names:
            if index in self._starts or self._lines[index].level < LABEL:
                while opened and not self._nests(index, opened[-1]):
                    ends[opened.pop()] = index
                opened.append(index)
        return ends

    def _nests(self, inner: int, outer: int) -> bool:
        """The template knows best which section is part of which; else the report's levels do."""
        sections = [self.template.sections.get(self._names[index]) for index in (inner, outer)]
        if sections[0] and sections[1] and inner in self._starts:
            return sections[0].level > sections[1].level
        if self._lines[outer].level == LABEL:
            return inner not in self._starts and self._lines[inner].level > 2
        return self._lines[inner].level > self._lines[outer].level

    def _entry(self, line: Line, starts_section: bool) -> Entry:
        if not line.source:
            return Entry(line, "frame")
        if self.template.is_unfilled(line):
            return Entry(line, "unfilled")
        if line.kind == "heading" and starts_section and (answer := self._after_name(line)):
            return Entry(line, "answer", answer)
        if line.kind in ("heading", "fence", "markup") or is_trailer(line):
            return Entry(line, "frame")
        label, value = split_label(line)
        labelled = starts_section or self.template.has_label(label)
        if labelled and not key(value):
            # A tick or a dash can answer a label, as "{" can in a JSON template.
            says = re.search(r"""[^\s.…_"',]""", value)
            return Entry(line, "answer", value) if says else Entry(line, "frame")
        if self.template.is_left_over(line):
            return Entry(line, "frame" if line.kind == "code" else "leftover")
        answer = value if labelled else line.text
        return Entry(line, "frame") if puts_off(answer) else Entry(line, "answer", answer)

    def _after_name(self, heading: Line) -> str:
        """The answer in a heading such as "Verdict: approve"."""
        name, rest = split_heading(heading.text)
        borrowed = (
            heading_key(heading.text) in self._matches
            or self.template.is_left_over(heading)
            or self.template.is_unfilled(Line(heading.number, rest, rest, "prose"))
        )
        named = heading_key(name) in self._matches
        return rest if named and not borrowed and not puts_off(rest) else ""

    def _mark_bare_labels(self) -> None:
        """A template's "Label:" with no answer after it or under it is an unfilled blank."""
        said = [i for i, entry in enumerate(self.entries) if key(entry.line.text)]
        for index, following in zip(said, [*said[1:], None], strict=False):
            line, role, _ = self.entries[index]
            is_field = self._is_label(line) and index not in self._starts and not is_trailer(line)
            if role == "frame" and is_field:
                below = None if following is None else self._lines[following]
                if key(split_label(line)[1]) or not below or not self._continues(below, line):
                    self.entries[index] = Entry(line, "unfilled")

    def _is_label(self, line: Line) -> bool:
        return self.template.has_label(split_label(line)[0])

    def _continues(self, below: Line, label: Line) -> bool:
        if below.kind == "heading" or below.number - 1 in self._starts:
            return False
        return _indent(below) > _indent(label) or not self._is_label(below)


def _without_stray_underlines(lines: Sequence[Line], wanted: Sequence[str]) -> Sequence[Line]:
    """Where the sections have hashes, a `---` right under an answer was meant as a rule."""
    sections = [ln for ln in lines if ln.kind == "heading" and heading_key(ln.name) in wanted]
    if not sections or any(map(_is_underlined, sections)):
        return lines
    return [
        line._replace(kind="prose", level=0, name="") if _is_underlined(line) else line
        for line in lines
    ]


def _is_underlined(line: Line) -> bool:
    return line.level == 2 and not re.search(r"(?i)##\s|<h2", line.source)


def _indent(line: Line) -> int:
    return len(line.source) - len(line.source.lstrip())
