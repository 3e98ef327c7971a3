"""TOML, JSON with comments, and INI. Their usual parsers keep no lines, so these find them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Document, Location

_MAX_DEPTH = 50
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON_EXTRAS = rf"({_STRING})|//.*|/\*[\s\S]*?(?:\*/|\Z)"
_TOKEN = (
    rf'''"""(?:[^\\]|\\[\s\S])*?"{{3,5}}|\'\'\'[\s\S]*?'{{3,5}}|{_STRING}|'[^'\n]*'|#.*'''
    r"|[\w+-]+|[][{},:=\n]"
)


def parse(text: str, path: str, form: str) -> Document:
    try:
        return {"toml": _toml, "json": _json, "ini": _ini}[form](text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        problem = Problem(path, int(line[1]) if line else 1, "yaml", f"not valid {form.upper()}.")
        raise InvalidFile([problem]) from None


def _toml(text: str) -> Document:
    import tomllib

    return Document(tomllib.loads(text), dict(_locate(text, True)), text)


def _json(text: str) -> Document:
    bare = re.sub(_JSON_EXTRAS, lambda match: match[1] or "\n" * match[0].count("\n"), text)
    bare = re.sub(rf"({_STRING})|,(?=\s*[]}}])", lambda match: match[1] or "", bare)
    data = json.loads(bare) if bare.strip() else None
    return Document(data, dict(_locate(bare, False)), text)


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    line = 1
    for token in re.findall(_TOKEN, text):
        if token[0] != "#":
            yield line, token
        line += token.count("\n")


def _locate(text: str, is_toml: bool) -> Iterator[tuple[Location, int]]:
    """The line of each key and item, in text that has parsed."""
    tokens = _tokens(text)
    tables: dict[Location, int] = {}  # the last index in each array of tables
    table: Location = ()
    here: Location = ()  # of the value that comes next
    stack: list[tuple[str, Location]] = []  # each open bracket, and where its value is
    wants = "key" if is_toml else "value"
    for line, token in tokens:
        if token == "\n":
            here, wants = (table, "key") if is_toml and not stack else (here, wants)
        elif token == "[" and wants == "key":
            table = here = _table(tokens, tables)
            yield table, line
        elif token in ("]", "}"):
            here, wants = stack.pop()[1], "value"
        elif token == ",":
            bracket, outer = stack[-1]
            is_list = bracket == "["
            here, wants = ((*outer, int(here[-1]) + 1), "item") if is_list else (outer, "key")
        elif wants == "key" and token not in (":", "="):
            here = (*here, _unquoted(token))
            yield here, line
        else:
            yield from [(here, line)] if wants == "item" else ()
            wants = "value"
            if token in ("[", "{"):
                stack.append((token, here))
                here, wants = ((*here, 0), "item") if token == "[" else (here, "key")
        if len(here) > _MAX_DEPTH:
            raise RecursionError(f"line {line}")


def _table(tokens: Iterator[tuple[int, str]], tables: dict[Location, int]) -> Location:
    """Read the rest of a TOML header."""
    location: Location = ()
    is_array = False
    for _, token in tokens:
        if token == "]":
            break
        if token == "[":
            is_array = True
        else:
            location += (tables[location],) if location in tables else ()
            location += (_unquoted(token),)
    if is_array:
        next(tokens)
        tables[location] = tables.get(location, -1) + 1
        location += (tables[location],)
    return location


def _unquoted(token: str) -> str:
    return token[1:-1] if token[0] in "\"'" else token


def _ini(text: str) -> Document:
    """Sections of text values, as configparser has them. A key above every section is in ""."""
    data: dict[str, Any] = {}
    lines: dict[Location, int] = {}
    section, key, indent = "", "", 0
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip()
        if not content or content[0] in "#;":
            continue
        if key and len(line) - len(line.lstrip()) > indent:
            data[section][key] += f"\n{content}"
        elif header := re.match(r"\[(.+)\]", content):
            section, key = header[1], ""
            data.setdefault(section, {})
            lines[(section,)] = number
        elif pair := re.match(r"([^=:]+)[=:](.*)", content):
            key, indent = pair[1].strip(), len(line) - len(line.lstrip())
            data.setdefault(section, {})[key] = pair[2].strip()
            lines[section, key] = number
        else:
            raise ValueError(f"line {number}")
    return Document(data, lines, text)
