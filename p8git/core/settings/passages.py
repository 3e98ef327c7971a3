"""Any file that configures a tool, as text for patterns to search, free of comments and layout."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from p8git.core import settings
from p8git.core.settings.document import Document, Location, children

_COMMENT = r"(?m)^[ \t]*(?:#|//|;).*|<!--[\s\S]*?(?:-->|\Z)"


class Passage(NamedTuple):
    at: Location  # empty in a file that is code
    text: str
    line: Callable[[int], int]  # in the file, of an offset into the text


@lru_cache(maxsize=64)
def passages(path: str, text: str) -> list[Passage]:
    """Each `key: value` of a settings file, however it is written. Code is one passage."""
    if settings.format_of(path):
        document = settings.read(path, text)
        return list(_values(document, document.data, (), ""))
    code = _uncommented(text)
    return [Passage((), code, lambda offset: code.count("\n", 0, offset) + 1)]


def _values(document: Document, value: Any, at: Location, key: str) -> Iterator[Passage]:
    if isinstance(value, list) and any(str(word).startswith("-") for word in value):
        # A command's arguments mean something only together.
        value = " ".join(f'"{word}"' if " " in word else word for word in map(str, value))
    if not isinstance(value, dict | list):
        text = f"{key}: {_uncommented(str(value))}"
        yield Passage(at, text, partial(_line, document, at, text, len(key) + 2))
    for name, child in children(value):
        yield from _values(document, child, (*at, name), name if isinstance(name, str) else key)


def _line(document: Document, at: Location, text: str, start: int, offset: int) -> int:
    if offset < start:
        return document.line(at)
    if "\n" in text.strip():
        return document.line(at, text[start:].split("\n")[text.count("\n", 0, offset)].strip())
    return document.line(at, text[:offset].rpartition(" ")[2] + text[offset:].partition(" ")[0])


def _uncommented(text: str) -> str:
    return re.sub(_COMMENT, lambda match: "\n" * match[0].count("\n"), text)
