"""`min_version`: the oldest p8 that can read a law."""

import re

from p8git import __version__
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Document, as_map, line_at

KEY = "min_version"
IF_NEWER = f" If a newer p8 has it, upgrade: this is {__version__}."
_NUMBERS = r"\d{1,9}(?:\.\d{1,9})*"


def release(version: object) -> tuple[int, ...]:
    """A version's numbers, to compare; none if it has none. 0.2 is 0.2.0."""
    found = re.match(rf"v?({_NUMBERS})", str(version))
    return tuple(map(int, re.sub(r"(\.0+)+$", "", found[1]).split("."))) if found else ()


def require_new_enough(file: Document, path: str) -> None:
    """Call this before any key is checked: what looks like a fault may only be new."""
    data, line = as_map(file.data), file.line((KEY,))
    if type(data.get(KEY)) in (int, float):  # YAML reads 0.10 as 0.1
        written = re.search(rf"{KEY}\W+({_NUMBERS})", line_at(file.text, line))
        data[KEY] = written[1] if written else str(data[KEY])
    if release(data.get(KEY)) > release(__version__):
        message = f"upgrade p8: this law needs {data[KEY]} or later, and this is {__version__}."
        raise InvalidFile([Problem(path, line, "too-new", message)])
