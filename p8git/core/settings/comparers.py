"""The ways in which a value is loosened. A schema names one in `x-weakened-by`."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from p8git.core.schemas import Schema

Comparer = Callable[[Any, Any, Schema], Iterator[str]]


def show(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("pattern") or value
    return f"'{value}'" if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _missing(these: Any, among: Any) -> list[Any]:
    def identity(item: Any) -> str:
        # An entry's name is only a label.
        parts = {k: v for k, v in item.items() if k != "name"} if isinstance(item, dict) else item
        return json.dumps(parts, sort_keys=True)

    present = set(map(identity, among or ()))
    return [item for item in these or () if identity(item) not in present]


def _entry(item: Any, old: Any, schema: Schema) -> str:
    return f"entry {old.index(item) + 1}" if schema.get("x-hidden") else show(item)


def _removing(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    verb = "was removed" if isinstance(old, dict) or not new else "was removed or changed"
    return (f"{_entry(item, old, schema)} {verb}" for item in _missing(old, new))


def _adding(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if schema.get("items", {}).get("format") == "glob":
        return _excluding(old or [], new or [])
    return (f"{_entry(item, new, schema)} was added" for item in _missing(new, old))


def _excluding(old: list[str], new: list[str]) -> Iterator[str]:
    """In gitignore patterns, `!` takes an exclusion back, but only from those above it."""
    yield from (f"'{glob}' was added" for glob in new if glob not in old and glob[0] != "!")
    for glob in old:
        if glob[0] == "!" and any(other[0] != "!" for other in new):
            overridden = set(old[: old.index(glob)])
            below = new[new.index(glob) + 1 :] if glob in new else new
            if any(other in overridden and other[0] != "!" for other in below):
                yield f"'{glob}' was removed or moved up"


def _widening(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if old and not new:
        yield "the limit was removed"
    elif old:
        yield from (f"{_entry(item, new, schema)} was added" for item in _missing(new, old))


def _rank(value: Any, schema: Schema, unset: float) -> float:
    if "enum" in schema and value in schema["enum"]:
        return float(schema["enum"].index(value))
    return float(value) if isinstance(value, int | float) else unset


def _moved(old: Any, new: Any, schema: Schema) -> str:
    return "it was relaxed" if schema.get("x-hidden") else f"{show(old)} became {show(new)}"


def _raising(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if _rank(new, schema, math.inf) > _rank(old, schema, math.inf):
        yield _moved(old, new, schema)


def _lowering(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if _rank(new, schema, -math.inf) < _rank(old, schema, -math.inf):
        yield _moved(old, new, schema)


def _changing(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if old is not None:
        yield _moved(old, new, schema)


COMPARERS: dict[str, Comparer] = {
    "removing": _removing,
    "adding": _adding,
    "widening": _widening,
    "raising": _raising,
    "lowering": _lowering,
    "changing": _changing,
    "nothing": lambda old, new, schema: iter(()),
}
