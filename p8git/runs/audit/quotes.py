"""Finding an auditor's evidence in the change. Models tidy white space, so it is ignored."""

import re
from collections.abc import Sequence

from p8git.core.lines import Line
from p8git.runs.audit.diffs import Patch

_TELLING = 8  # characters; a shorter part of a line could be found anywhere
_MAX_PIECES = 60
_PLACE = r"(?i)^(?:\S+:|line )?\d+[:|]\s*"  # such as "app.py:3: "


def squeeze(text: str) -> str:
    return "".join(text.split())


def locate(quote: str, path: str, patches: Sequence[Patch]) -> tuple[str, Line] | None:
    """The added or removed line that `quote` shows, if all of the quote is in one file.

    The file at `path` is tried first. Unchanged lines alone are no evidence: the change does
    not answer for old faults.
    """
    rows = (row.strip() for row in re.split(r"\n|(?<!\S)(?:\.\.\.|…)(?!\S)", quote))
    pieces = [row for row in rows if row and not row.startswith(("```", "@@", "==="))]
    readings = [_readings(piece) for piece in pieces[:_MAX_PIECES]]
    for patch in sorted(patches, key=lambda patch: patch.path != path):
        if line := _anchor(readings, patch.lines):
            return patch.path, line
    return None


def _readings(piece: str) -> list[str]:
    """A piece may follow its place or the diff's own mark, or be the code in a sentence."""
    span = re.fullmatch(r"[^`]*`+([^`]+)`+[^`]*", piece)
    code = span[1] if span else re.sub(_PLACE, "", piece.strip("`"))
    return [squeeze(form) for form in (piece, code, re.sub(r"^[+-]", "", code))]


def _anchor(readings: list[list[str]], lines: Sequence[Line]) -> Line | None:
    squeezed = [(line, squeeze(line.text)) for line in lines]
    sides = ["".join(text for line, text in squeezed if line.mark != mark) for mark in "+-"]
    found = [[form for form in forms if any(form in side for side in sides)] for forms in readings]
    if not all(found):
        return None
    changed = [pair for mark in "+-" for pair in squeezed if pair[0].mark == mark]
    quoted = [form for forms in found for form in forms]
    return next((line for line, text in changed if any(_shows(q, text) for q in quoted)), None)


def _shows(quote: str, line: str) -> bool:
    if quote == line:
        return bool(re.search(r"\w", line))
    shorter, longer = sorted((quote, line), key=len)
    return len(shorter) >= _TELLING and shorter in longer
