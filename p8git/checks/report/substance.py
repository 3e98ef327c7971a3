"""Faults that no rule has to spell out: unfilled blanks, empty sections and padding."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from p8git.checks.report.report import Report
from p8git.checks.report.review_rules import Violation
from p8git.checks.report.rules import EMPTY_SECTION, PADDING, UNFILLED
from p8git.core.findings import Rule
from p8git.core.prose.markdown import Line, key
from p8git.core.text import counted

_MOST_SHOWN = 5  # of each kind
_MIN_REPEATS = 3
_RUN_LENGTH, _RUN_BYTES = 5, 64  # five "None" in a row are answers; five sentences are padding


def faults(report: Report) -> list[Violation]:
    if report.template.given and not report.answered:
        return [_violation(UNFILLED, "Nothing of the skill's template is filled in.")]
    return [*_unfilled(report), *_empty_sections(report), *_padding(report)]


def _violation(rule: Rule, message: str, line: Line | None = None) -> Violation:
    kind = rule.id.partition("/")[2]
    place = (line.number, line.source) if line else (None, None)
    return Violation(rule.id, kind, message, rule.fix, *place)


def _each(rule: Rule, message: str, lines: list[Line]) -> Iterator[Violation]:
    shown, others = lines[:_MOST_SHOWN], len(lines) - _MOST_SHOWN
    for line in shown:
        more = f" ({counted(others, 'other')} below.)" if others > 0 and line is shown[-1] else ""
        yield _violation(rule, message + more, line)


def _unfilled(report: Report) -> Iterator[Violation]:
    lines = [entry.line for entry in report.entries if entry.role == "unfilled"]
    return _each(UNFILLED, "A blank of the template is not filled in.", lines)


def _empty_sections(report: Report) -> Iterator[Violation]:
    lines = [
        report.entries[section.start].line
        for section in report.empty_sections()
        if all(report.entries[index].role != "unfilled" for index in section)
    ]
    return _each(EMPTY_SECTION, "This section says nothing.", lines)


def _padding(report: Report) -> Iterator[Violation]:
    """Logs and tables repeat themselves, and "None." may answer a few sections; prose does not."""
    prose = [
        entry
        for entry in report.entries
        if entry.role == "answer" and entry.line.kind == "prose" and not entry.line.quoted
    ]
    sentences = [
        (words, entry.line)
        for entry in prose
        for sentence in re.split(r"[.!?] |[。！？]", entry.answer)
        if (words := key(sentence))
    ]
    counts = Counter(words for words, _ in sentences)
    waste = {words: len(words) * (count - 1) for words, count in counts.items()}
    mostly = len(sentences) - len(counts) >= _MIN_REPEATS and sum(waste.values()) > sum(
        map(len, counts)
    )
    if mostly or _has_run(words for words, _ in sentences):
        worst = max(waste, key=waste.__getitem__)
        line = next(line for words, line in sentences if words == worst)
        yield _violation(PADDING, f"The report says this {counts[worst]} times.", line)
    elif report.template.given:
        stutters = [entry.line for entry in prose if _has_run(entry.answer.split())]
        yield from _each(PADDING, "This line says one word over and over.", stutters)


def _has_run(items: Iterable[str]) -> bool:
    runs = (list(run) for _, run in groupby(items))
    return any(len(run) >= _RUN_LENGTH and len("".join(run).encode()) > _RUN_BYTES for run in runs)
