"""Secrets in CSV and TSV files, named by their column's heading or by the cell before them."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.filetypes import is_sample
from p8git.checks.secrets.names import Grade, grade
from p8git.checks.secrets.rules import NAMED
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.values import is_secret

_CELL = r'(?:"(?P<quoted>(?:[^"\n]|"")*+)"|(?P<bare>[^{0}\n]*+))(?P<end>[{0}\n]|\Z)'
_LONGEST_NAME = 60


def table_secrets(source: Source) -> Iterator[Secret]:
    header = source.after(0, 4096)
    separator = max(",;\t", key=header.count)
    headings = [heading.strip('" ').lower() for heading in header.split(separator)]
    grades = [_grade(heading) for heading in header.split(separator)]
    if not any(grades) and "value" not in headings:
        return
    column, previous = 0, ""
    for cell in re.compile(_CELL.format(separator)).finditer(source.text, len(header) + 1):
        group = "quoted" if cell["quoted"] else "bare"
        value = cell[group] or ""
        if len(value) >= 6 and column < len(headings):
            found = _grade(previous) if headings[column] == "value" else grades[column]
            if found and is_secret(value.strip(), "key" if is_sample(source.path) else found):
                yield Secret(NAMED, "Key or token", *cell.span(group), value.strip())
        column, previous = (column + 1, value) if cell["end"] == separator else (0, "")


def _grade(name: str) -> Grade | None:
    """A column called just `key` identifies its row."""
    found = grade(name) if len(name) <= _LONGEST_NAME else None
    return None if found == "key" and name.strip('" ').isalpha() else found
