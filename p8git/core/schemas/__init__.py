"""The JSON Schemas of the files that p8 reads and of the verdict that it prints."""

import json
import os
from functools import cache
from typing import Any

FOLDER = os.path.dirname(__file__)
Schema = dict[str, Any]


def names() -> list[str]:
    suffix = ".schema.json"
    return sorted(name.removesuffix(suffix) for name in os.listdir(FOLDER) if name.endswith(suffix))


@cache
def load(name: str) -> Schema:
    """Return a schema that stands alone, with the files it refers to written in."""
    return _read(os.path.join(FOLDER, f"{name}.schema.json"))


def part(path: str) -> Schema:
    """Return a schema that is to stand inside another."""
    return {key: value for key, value in _read(path).items() if key != "$schema"}


def _read(path: str) -> Schema:
    def inline(node: Schema) -> Schema:
        if "$ref" not in node:
            return node
        return part(os.path.join(FOLDER, node.pop("$ref"))) | node

    with open(path, "rb") as file:
        schema: Schema = json.load(file, object_hook=inline)
    return schema


def with_defaults(value: Any, schema: Schema) -> Any:
    """Return `value` with every key that it leaves out, or leaves empty, set to its default."""
    if "x-shorthand" in schema and isinstance(value, str):
        value = {schema["x-shorthand"]: value}
    if isinstance(value, list):
        return [with_defaults(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    known = schema.get("properties", {})
    other = schema.get("additionalProperties")
    defaults = {key: part["default"] for key, part in known.items() if "default" in part}
    given = {key: item for key, item in value.items() if item is not None or key not in defaults}
    return {
        key: with_defaults(item, known.get(key) or (other if isinstance(other, dict) else {}))
        for key, item in (defaults | given).items()
    }
