"""What a new entry must be, on its own and among those before it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from p8git.checks.decisions import rules
from p8git.core.chain.entry import (
    CONFIDENCES,
    ID_PATTERN,
    REQUIRED_FIELDS,
    Entry,
    cited_numbers,
    format_id,
)
from p8git.core.chain.globs import is_valid
from p8git.core.chain.parsing import KNOWN_FIELDS
from p8git.core.findings import Finding, Rule

_EVIDENCE = r"\d|\w/|://|\w\w\.[a-z]{1,4}(?![A-Za-z])"
_UNFILLED = r"(?i)[\W_]*(?:(?:todo|tbd|fixme|待补充|待填写|待定)[\W_]*)?"
_PATH = r"(?<![\w/.:@~$*{}<>\\-])((?:[\w.-]+/)+[\w.-]*)(?![\w/*{<])"


def fault(rule: Rule, entry: Entry, message: str, field: str = "") -> Finding:
    """A finding at an entry's heading or field. The caller knows the path."""
    line = entry.line_of(field)
    return rule.finding(message, line=line, excerpt=entry.lines[line - entry.line])


def entry_faults(entries: Sequence[Entry], new: Collection[int]) -> Iterator[tuple[Entry, Finding]]:
    """Judge the entries at the positions in `new`."""
    earlier: dict[int, Entry] = {}
    replaced: dict[int, Entry] = {}
    for index, entry in enumerate(entries):
        if index in new:
            yield from ((entry, finding) for finding in _faults(entry, earlier, replaced))
        if entry.binding:
            replaced |= {n: entry for n in entry.supersedes if n in earlier}
        earlier.setdefault(entry.number, entry)


def cited_paths(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each (field, path) that is offered as a fact. Decision may name what is still to be made."""
    for name in ("Context", "Rationale"):
        if "/" in (value := entry.get(name)):
            paths = (path.rstrip(".") for path in re.findall(_PATH, value, re.ASCII))
            yield from ((name, path.removeprefix("./")) for path in paths)
    yield from (("Amends", path) for path in entry.amended_paths)


def _faults(
    entry: Entry, earlier: Mapping[int, Entry], replaced: Mapping[int, Entry]
) -> Iterator[Finding]:
    if not entry.status:
        yield fault(rules.UNREADABLE, entry, "this looks like an entry, but cannot be read as one")
        return
    if twin := earlier.get(entry.number):
        message = f"{entry.id} is already the id of the entry at line {twin.line}"
        yield fault(rules.DUPLICATE_ID, entry, message)
    yield from _field_faults(entry)
    yield from _reference_faults(entry, earlier, replaced)


def _field_faults(entry: Entry) -> Iterator[Finding]:
    if not entry.title:
        yield fault(rules.MISSING_FIELD, entry, f"{entry.id} has no title")
    for name in REQUIRED_FIELDS:
        if re.fullmatch(_UNFILLED, re.sub(r"<!--[^<>]*-->", "", entry.get(name))):
            yield fault(rules.MISSING_FIELD, entry, f"{entry.id} has no {name}", name)
    for name, times in Counter(field.name for field in entry.fields).items():
        if times > 1 and name in KNOWN_FIELDS:
            message = f"{entry.id} has {times} {name} fields, so a heading may be lost"
            yield fault(rules.UNREADABLE, entry, message, name)
    if re.search("[\udc80-\udcff]", "".join(entry.lines)):
        finding = fault(rules.UNREADABLE, entry, f"{entry.id} is not UTF-8 text")
        yield finding._replace(fix="Save the file as UTF-8.")
    if not is_valid(entry.governs):
        finding = fault(rules.UNREADABLE, entry, f"{entry.id} has a malformed Governs", "Governs")
        yield finding._replace(fix="List gitignore-style patterns, with commas between them.")
    if entry.confidence not in ("", *CONFIDENCES):
        message = f"{entry.id} has the unknown Confidence '{entry.confidence}'"
        yield fault(rules.CONFIDENCE, entry, message, "Confidence")
    if entry.confidence == "high" and not re.search(_EVIDENCE, entry.get("Context")):
        message = f"{entry.id} has high Confidence, but its Context has no number, path or link"
        yield fault(rules.NO_EVIDENCE, entry, message, "Context")


def _reference_faults(
    entry: Entry, earlier: Mapping[int, Entry], replaced: Mapping[int, Entry]
) -> Iterator[Finding]:
    def about(field: str, message: str) -> Finding:
        return fault(rules.REFERENCE, entry, f"{entry.id} {field.lower()} {message}", field)

    items = entry.items("Supersedes")
    if (items and not cited_numbers(items[0])) or any(_mistyped(item) for item in items):
        yield about("Supersedes", f"'{entry.get('Supersedes')}', which is not a list of ids")
    for field, numbers in (("Supersedes", entry.supersedes), ("Amends", entry.amended_entries)):
        for number in numbers:
            if number not in earlier:
                yield about(field, f"{format_id(number)}, which is not an earlier entry")
            elif field == "Supersedes" and number in replaced:
                by = replaced[number].id
                yield about(field, f"{format_id(number)}, which {by} has already superseded")


def _mistyped(item: str) -> bool:
    return bool(re.fullmatch(r"(?i)d?\W?\d+", item)) and not re.fullmatch(ID_PATTERN, item)
