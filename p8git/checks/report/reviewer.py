"""Reviewing a report against a skill."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from p8git.checks.report import substance
from p8git.checks.report.report import Entry, Report
from p8git.checks.report.review_rules import Reading, Size, Violation, check
from p8git.checks.report.template import Template
from p8git.core.law.review_rule import ReviewRule
from p8git.core.prose.hidden import INVISIBLE
from p8git.core.prose.markdown import key


class Review(NamedTuple):
    """Each rule is one check. So is each kind of fault of substance, but only when it is found."""

    violations: Sequence[Violation]
    checks_total: int
    checks_passed: int

    @property
    def passed(self) -> bool:
        return not self.violations

    @property
    def score(self) -> int:
        return 100 * self.checks_passed // self.checks_total if self.checks_total else 100


def review(text: str, rules: Sequence[ReviewRule], template: str = "") -> Review:
    required = [
        n for rule in rules if rule.format in ("markdown", "sections") for n in rule.required
    ]
    report = Report(text, Template(template), required)
    faults = substance.faults(report)
    broken = check(rules, _reading(report))
    total = len(rules) + len({fault.type for fault in faults})
    return Review([*faults, *broken], total, len(rules) - len(broken))


def _reading(report: Report) -> Reading:
    template = report.template
    credited = _credited(report)
    shown = [entry.line for entry in report.entries if entry.role != "bot"]
    kept = {key(entry.line.text) for entry in report.entries if entry.role == "leftover"}
    rendered = "\n".join(entry.line.text for entry in credited)
    return Reading(
        written=[
            template.without_comments(report.text),
            _undisguised("\n".join(entry.line.source for entry in report.entries)),
        ],
        credited=["\n".join(entry.line.source for entry in credited), _half_width(rendered)],
        prose="\n".join(entry.line.source for entry in credited if entry.line.kind != "code"),
        visible="\n".join(line.source for line in shown),
        credited_size=_credited_size(credited, template),
        has_section=report.has_section,
        keeps=lambda text: report.answered and key(text) in kept,
        lacks=[s.name for s in template.sections.values() if not report.has_section(s.name)],
    )


def _credited(report: Report) -> list[Entry]:
    """The author's answers, and the headings and markup that frame them."""
    if report.template.given and not report.answered:
        return []
    empty = {index for section in report.empty_sections() for index in section}
    return [
        entry
        for index, entry in enumerate(report.entries)
        if entry.role in ("answer", "frame") and index not in empty
    ]


def _credited_size(entries: Iterable[Entry], template: Template) -> Size:
    """A line counts once. The template's words count for no more than the author's do."""
    said: set[str] = set()
    spacers: set[str] = set()  # wordless lines count again, once something new has been said
    lines = []
    borrowed = 0
    for line, role, answer in entries:
        words = key(line.text)
        if words in said:
            continue
        text = line.source and _squeezed(line.source)
        if text in spacers:
            continue
        if words:
            said.add(words)
            spacers.clear()
        else:
            spacers.add(text)
        lines.append(text)
        if template.given:
            borrowed += len(line.text) - len(answer) if role == "answer" else len(text) + 1
    chars, count = Size.of("\n".join(lines))
    return Size(min(chars, 2 * max(chars - borrowed, 0)), count)


def _squeezed(source: str) -> str:
    text = INVISIBLE.sub("", html.unescape(re.sub(r"</?[a-z][^<>]*>", "", source)))
    return re.sub(r"(\W)\1{3,}", r"\1\1\1", " ".join(text.split()))


def _undisguised(source: str) -> str:
    """Undo the spellings that read as a word and do not match it, such as TO**DO** or T&#79;DO."""
    text = re.sub(r"\\(?=[^\w\s])", "", INVISIBLE.sub("", html.unescape(source)))
    text = re.sub(r"(?<=\w)(?:[*~`]|</?\w{1,9}>){1,9}+(?=\w)", "", text)
    return re.sub("[０-９Ａ-Ｚａ-ｚ]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def _half_width(text: str) -> str:
    """Let a pattern typed with ASCII punctuation match Chinese, whose marks include their space."""
    return unicodedata.normalize("NFKC", re.sub("([，：；]) ?", r"\1 ", text))
