"""Whether a description and a diff agree in outline: the kind of work, and its numbers."""

import re
from collections.abc import Sequence
from math import log1p

from p8git.checks.claims.diff import Diff
from p8git.checks.claims.statements import Reading, subject
from p8git.core.kinds import is_doc, is_source, is_test
from p8git.core.regexes import compiled

_KINDS = {
    "tests": r"\btest|\bflak[ey]|\bspecs?\b",
    "documents": r"\bdocs?\b|\bdocument|readme|changelog|\.md\b|\bguide|\bexample",
    "settings": r"\b(?:ci|gha|deps|bump|chore|build|workflows?|dependenc\w+|release|cmake|lock\w*"
    r"|audit|vulnerab\w+|upgrade|pin|actions)\b",
}
_VERSION = r"v?(\d{1,9}(?:\.\d{1,9})+)\b"
_NUMBER = r"\d[\d.]+\d|[\da-f]{7,40}"


def signals(readings: Sequence[Reading], diff: Diff) -> dict[str, float]:
    return _of_kind(subject(readings).sentence.text.lower(), diff) | _of_numbers(readings, diff)


def _of_kind(title: str, diff: Diff) -> dict[str, float]:
    said = {kind for kind, words in _KINDS.items() if re.search(words, title)}
    kinds = {_kind(file.path) for file in diff.files}
    added = sum(len(edit.added) for edit in diff.edits)
    removed = sum(len(edit.removed) for edit in diff.edits)
    growth = (added - removed) / (added + removed + 2)
    # Its text names a linter's rules, and its diff rewords lines that are about anything.
    sweeps = compiled(r"\b(?:lint|clippy|formatt|style|typos|warnings|prettier)").search(title)
    removes = compiled(r"\b(?:remov|drop|delet|simplif|clean)").search(title)
    return {
        "no code changed, unsaid": "code" not in kinds and not kinds <= said,
        "a removal that grows": growth if removes else 0,
        "a sweep that only rewords": 1 - abs(growth) if sweeps else 0,
    }


def _kind(path: str) -> str:
    if is_test(path):
        return "tests"
    return "documents" if is_doc(path) else "code" if is_source(path) else "settings"


def _of_numbers(readings: Sequence[Reading], diff: Diff) -> dict[str, float]:
    """Tickets, versions and commit ids are shared by no other change."""
    names = diff.added.uses.keys() ^ diff.removed.uses.keys()
    written = {*map(_number, names), *re.findall(r"\d{3,}", " ".join(f.path for f in diff.files))}
    text = " ".join(reading.sentence.text for reading in readings)
    said = {number[:7] for number in compiled(rf"\bv?({_NUMBER})\b").findall(text)}
    reached = new_versions(readings, diff)
    return {
        "numbers shared": log1p(min(len(said & written), 3)),
        "new version missed": bool(reached) and not any(reached),
        "versions said": bool(compiled(rf"\b{_VERSION}").search(text)),
        "squashed sentences": log1p(sum(reading.sentence.squashed for reading in readings)),
    }


def _number(name: str) -> str:
    found = compiled(rf"v?({_NUMBER})").fullmatch(name)
    return found[1][:7] if found else ""


def new_versions(readings: Sequence[Reading], diff: Diff) -> list[bool]:
    """For each version that something is said to go to, whether the diff brings it."""
    text = " ".join(reading.sentence.text for reading in readings if not reading.unreal)
    versions = set(compiled(rf"(?:\bto|[-=]>|→|\|) `?{_VERSION}").findall(text))
    return [
        any(diff.added.uses[v] > diff.removed.uses[v] for v in (version, f"v{version}"))
        for version in versions
    ]
