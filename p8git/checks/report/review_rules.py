"""The five types of review rule. Nothing here quotes a rule's pattern, texts or limits."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from p8git.core.law import patterns
from p8git.core.law.review_rule import ReviewRule


class Violation(NamedTuple):
    rule: str  # its display name
    type: str
    message: str
    fix: str
    line: int | None = None
    excerpt: str | None = None


class Size(NamedTuple):
    chars: int
    lines: int

    @classmethod
    def of(cls, text: str) -> "Size":
        text = text.strip("\n")
        return cls(len(text), text.count("\n") + 1 if text else 0)


class Reading(NamedTuple):
    """A text as the rules see it. What can break a rule is more than what can satisfy one."""

    written: Sequence[str]  # spellings of all of it, each with the text's own line numbers
    credited: Sequence[str]  # spellings of the part that can satisfy a rule
    prose: str  # that part without code blocks
    visible: str  # all that a reader sees of the author's text
    credited_size: Size
    has_section: Callable[[str], bool]
    keeps: Callable[[str], bool] = lambda text: False  # is this a whole line of the template?
    lacks: Sequence[str] = ()  # the template's sections that it does not fill


class _Fault(NamedTuple):
    what: str
    fix: str
    line: int | None = None


def check_plain(rules: Sequence[ReviewRule], text: str) -> list[Violation]:
    """Check text that is shown just as it is written, such as a commit message."""

    def has_section(name: str) -> bool:
        from p8git.checks.report.report import Report

        return Report(text, required=[name]).has_section(name)

    return check(rules, Reading([text], [text], text, text, Size.of(text), has_section))


def check(rules: Sequence[ReviewRule], reading: Reading) -> list[Violation]:
    violations = []
    for rule in rules:
        if fault := _TYPES[rule.type](rule, reading):
            message = f"'{rule.name}' is not met: {fault.what}."
            violations.append(
                Violation(rule.name, rule.type, message, rule.fix or fault.fix, fault.line)
            )
    return violations


def _regex_match(rule: ReviewRule, reading: Reading) -> _Fault | None:
    if any(_offset(rule, text) is not None for text in dict.fromkeys(reading.credited)):
        return None
    return _Fault("nothing in the text has the form that it asks for", _ADD)


def _regex_exclude(rule: ReviewRule, reading: Reading) -> _Fault | None:
    for text in dict.fromkeys(reading.written):
        if (offset := _offset(rule, text)) is not None:
            line = text.count("\n", 0, offset) + 1
            fix = "Remove or reword it. Comments and code blocks are searched too."
            return _Fault(f"line {line} has text that it forbids", fix, line)
    return None


def _offset(rule: ReviewRule, text: str) -> int | None:
    name = f"the rule '{rule.name}'"
    match = patterns.search(rule.pattern, text, name=name, ignore_case=rule.case_insensitive)
    return match.start() if match else None


def _contains(rule: ReviewRule, reading: Reading) -> _Fault | None:
    absent = _absent(rule.required, reading.credited, ignore_case=rule.case_insensitive)
    if absent := [text for text in absent if not reading.keeps(text)]:
        return _Fault(f"the text lacks {_share(absent, rule, 'phrase')}", _ADD)
    return None


def _absent(wanted: Sequence[str], texts: Sequence[str], *, ignore_case: bool = True) -> list[str]:
    """Those of `wanted` that are in none of `texts`, wherever their lines happen to wrap."""

    def fold(text: str) -> str:
        return re.sub(r"\s+", " ", text.casefold() if ignore_case else text)

    folded = [fold(text) for text in texts]
    return [item for item in wanted if not any(fold(item) in text for text in folded)]


def _share(absent: Sequence[str], rule: ReviewRule, noun: str) -> str:
    total = len(rule.required)
    return f"the required {noun}" if total == 1 else f"{len(absent)} of {total} required {noun}s"


def _length_limit(rule: ReviewRule, reading: Reading) -> _Fault | None:
    more = "Say more. Blank, repeated and hidden lines add nothing."
    if reading.credited_size.chars < (rule.min_chars or 0):
        return _Fault("the text is too short", more)
    if reading.credited_size.lines < (rule.min_lines or 0):
        return _Fault("the text has too few lines", more)
    size = Size.of(reading.visible)
    if rule.max_chars is not None and size.chars > rule.max_chars:
        return _Fault("the text is too long", "Shorten it.")
    if rule.max_lines is not None and size.lines > rule.max_lines:
        return _Fault("the text has too many lines", "Shorten it.")
    return None


def _format_verify(rule: ReviewRule, reading: Reading) -> _Fault | None:
    if rule.format == "json":
        return _json_fields(rule, reading.visible)
    fix = "Give each section that the skill asks for a heading, and write under it."
    if reading.lacks:
        # The template is public, so naming all that is missing from it gives no rule away.
        fix = f"Write under each template heading. Missing or empty: {', '.join(reading.lacks)}."
    if rule.format is None:
        absent = _absent(reading.lacks, [reading.prose])
        return _Fault("sections of the template are missing or empty", fix) if absent else None
    absent = [name for name in rule.required if not reading.has_section(name)]
    if rule.format == "sections":
        absent = _absent(absent, [reading.prose])
    return _Fault(f"the text lacks {_share(absent, rule, 'section')}", fix) if absent else None


def _json_fields(rule: ReviewRule, text: str) -> _Fault | None:
    shortfalls = [
        [field for field in rule.required if not _has_field(value, field)]
        for value in _json_values(text)
    ]
    if not shortfalls:
        return _Fault("the text holds no valid JSON", "Write one JSON object, without comments.")
    if absent := min(shortfalls, key=len):
        fix = "Add the fields that the skill asks for."
        return _Fault(f"the JSON lacks {_share(absent, rule, 'field')}", fix)
    return None


def _json_values(text: str) -> Iterator[object]:
    """The outermost braces and brackets of the whole text, and of each fenced block in it."""
    for part in dict.fromkeys([text, *re.split(r"(?m)^ *(?:```|~~~).*", text)]):
        for opener, closer in ("{}", "[]"):
            start, end = part.find(opener), part.rfind(closer)
            if opener == "[" and -1 < part.find("{") < start:
                continue  # a list inside an object that is broken is no answer
            try:
                yield json.loads(part[start : end + 1] if start >= 0 else "")
            except (ValueError, RecursionError):
                continue


def _has_field(value: object, field: str) -> bool:
    records = value if isinstance(value, list) and value else [value]
    return all(isinstance(record, dict) and field in record for record in records)


_ADD = "Add what the rule's name describes, in your own words and where a reader can see it."
_TYPES: dict[str, Callable[[ReviewRule, Reading], _Fault | None]] = {
    "regex_match": _regex_match,
    "regex_exclude": _regex_exclude,
    "contains": _contains,
    "length_limit": _length_limit,
    "format_verify": _format_verify,
}
