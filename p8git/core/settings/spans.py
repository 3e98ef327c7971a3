"""Where each value lies in JSON or YAML text that has parsed."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_JSON_TOKEN = r'//.*|/\*[\s\S]*?\*/|("(?:[^"\\]|\\.)*+"|[][{}]|[^][{}\s,:/]+)'


class Span(NamedTuple):
    start: int
    end: int
    items: "Sequence[Item]" = ()
    is_bracketed: bool = False  # it has brackets, or lies within some


class Item(NamedTuple):
    key: str | None  # None in a list
    start: int  # of its key or dash
    value: Span


def json_spans(text: str) -> Span:
    tokens = (match for match in re.finditer(_JSON_TOKEN, text) if match[1])
    return _json_value(next(tokens), tokens)


def _json_value(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> Span:
    items, last = [], first
    if first[0] in "[{":
        while (last := next(tokens))[0] not in "]}":
            key = json.loads(last[0]) if first[0] == "{" else None
            value = _json_value(last if key is None else next(tokens), tokens)
            items.append(Item(key, last.start(), value))
    return Span(first.start(), last.end(), items, True)


def yaml_spans(text: str) -> Span:
    """An alias has no items, so an edit replaces it and leaves its anchor alone."""
    import yaml

    # Not the C parser, whose marks are not positions in a Python string.
    events = (e for e in yaml.parse(text, yaml.SafeLoader) if "Document" not in type(e).__name__)
    next(events)
    return _yaml_value(text, next(events), events, False)


def _yaml_value(text: str, first: Any, events: Iterator[Any], within: bool) -> Span:
    start, kind = first.start_mark.index, type(first).__name__
    if not kind.endswith("StartEvent"):
        return Span(start, start + len(text[start : first.end_mark.index].rstrip()), (), within)
    items, is_flow = [], bool(first.flow_style)
    while not type(event := next(events)).__name__.endswith("EndEvent"):
        opening = event.start_mark.index
        if kind.startswith("Mapping"):
            value = _yaml_value(text, next(events), events, is_flow)
            items.append(Item(getattr(event, "value", None), opening, value))
        else:
            dash = opening if is_flow else text.rfind("-", 0, opening)
            items.append(Item(None, dash, _yaml_value(text, event, events, is_flow)))
    if not items:  # `[]` is how a block that has no items yet is written
        return Span(start, event.end_mark.index, (), within)
    # A block ends, for the parser, only where the next thing starts.
    return Span(start, event.end_mark.index if is_flow else items[-1].value.end, items, is_flow)
