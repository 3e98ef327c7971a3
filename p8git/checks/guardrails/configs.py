"""A tool's settings in one folder of one snapshot, in one form whatever the file."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from posixpath import join
from typing import Any, NamedTuple

from p8git.checks.guardrails.sides import Side, beside
from p8git.checks.guardrails.table import Source, Tool, Value, Values
from p8git.core import settings
from p8git.core.settings.document import Document, Location, as_list, as_map, children, find

_MOST_PARENTS = 10


class Config(NamedTuple):
    path: str
    values: Values
    scopes: dict[str, Values]  # what differs for some files, by their pattern


def sources_for(tool: Tool, path: str) -> tuple[str, tuple[Source, ...]] | None:
    """If a file may configure a tool: the folder that it is for, and the files that compete."""
    for source in tool.sources:
        parts = path.split("/")
        depth = source.name.count("/") + 1
        folder, name = "/".join(parts[:-depth]), "/".join(parts[-depth:])
        if fnmatchcase(name, source.name):
            # Files that fit a wildcard are each a configuration of their own.
            return folder, (Source(name),) if "*" in source.name else tuple(tool.sources)
    return None


def load(tool: Tool, side: Side, folder: str, sources: tuple[Source, ...]) -> Config | None:
    for name, section in sources:
        path = join(folder, name)
        if side.has(path) and (config := _read(tool, side, path, section, _MOST_PARENTS)):
            return config
    return None


def _read(tool: Tool, side: Side, path: str, section: str, depth: int) -> Config | None:
    text = side.text(path)
    if section and section.removeprefix("tool.") not in text:
        return None
    document = (tool.parse or settings.read)(path, text)
    if settings.format_of(path) == "ini":
        document = _with_nested_sections(document, section, tool)
    for at, data in find(document.data, section):
        values = dict(_flat(tool, document, path, data, at))
        scopes: dict[str, Values] = {}
        for place, part in children(as_map(data).get(tool.scopes)):
            named = (as_list(as_map(part).get(key)) for key in tool.scope_key.split())
            for name in next(filter(None, named), [place]):
                own = _flat(tool, document, path, part, (*at, tool.scopes, place))
                scopes.setdefault(str(name), {}).update(own)
        return Config(path, _inherited(tool, side, path, values, depth), scopes)
    return None


def _with_nested_sections(document: Document, section: str, tool: Tool) -> Document:
    """INI has `[coverage:run]` and `[mypy-a.*,b]` where TOML has tables and lists."""
    data: dict[str, Any] = {name: dict(keys) for name, keys in document.data.items()}
    lines = dict(document.lines)
    for name, keys in document.data.items():
        at: Location = ()
        if name.startswith(f"{section}:"):
            at = section, name.partition(":")[2]
            data.setdefault(section, {})[at[1]] = keys
        elif name.startswith(f"{section}-") and tool.scopes:
            scopes = data.setdefault(section, {}).setdefault(tool.scopes, [])
            at = section, tool.scopes, len(scopes)
            scopes.append({tool.scope_key: re.split(", *", name.partition("-")[2]), **keys})
        lines |= {(*at, key): document.line((name, key)) for key in keys if at}
    return document._replace(data=data, lines=lines)


def _flat(
    tool: Tool, document: Document, path: str, data: Any, at: Location, prefix: str = ""
) -> Iterator[tuple[str, Value]]:
    for name, child in as_map(data).items():
        key = f"{prefix}{name}"
        if isinstance(child, dict):
            yield from _flat(tool, document, path, child, (*at, name), f"{key}.")
        else:
            for pattern, spelling in tool.renames.items():
                key = re.sub(pattern, spelling, key)
            yield key, Value(child, path, document.line((*at, name)))


def _inherited(tool: Tool, side: Side, path: str, own: Values, depth: int) -> Values:
    """With the values of the files that it extends. Those that p8 cannot read stay listed."""
    if not tool.extends or tool.extends not in own or not depth:
        return own
    values: Values = {}
    unknown = []
    for name in map(str, as_list(own[tool.extends].data)):
        parent = next(filter(side.has, (beside(path, name), beside(path, f"{name}.json"))), None)
        section = next((s.section for s in tool.sources if name.endswith(s.name)), "")
        if parent and (config := _read(tool, side, parent, section, depth - 1)):
            values |= config.values
            unknown += as_list(config.values.get(tool.extends, Value(None)).data)
        elif not name.startswith("."):
            unknown.append(name)
    # ruff adds to these lists of the file that it extends.
    for key in own.keys() & values.keys() & {"ignore", "extend-ignore", "extend-select"}:
        own[key] = own[key]._replace(data=as_list(values[key].data) + as_list(own[key].data))
    return values | own | {tool.extends: own[tool.extends]._replace(data=unknown)}
