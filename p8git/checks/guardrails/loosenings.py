"""What one configuration of a tool loosens against another, by effective values."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import groupby
from typing import Any, NamedTuple

from p8git.checks.guardrails.configs import Config
from p8git.checks.guardrails.reach import Reach, covers
from p8git.checks.guardrails.sides import listed
from p8git.checks.guardrails.table import Tool, Value, Values, Way
from p8git.core import settings
from p8git.core.settings.comparers import COMPARERS, show
from p8git.core.settings.document import as_list

_UNSET = Value(None)
_MOST_IN_A_FINDING = 4


class Loosening(NamedTuple):
    value: Value  # the new one
    what: str


class _Found(NamedTuple):
    way: Way
    key: str
    old: Value
    new: Value
    what: str


def loosenings(tool: Tool, old: Config, new: Config, reach: Reach | None) -> list[Loosening]:
    """`reach` tells which entries of a list of paths bear on any file. Without it, all do."""
    found = _differences(tool, old.values, new.values, reach)
    if _gained_a_preset(tool, old.values, new.values):
        # What it brings is unknown: an exception to it loses nothing, nor does a key that went.
        found = [f for f in found if f.old.path and f.new.path and f.way.how != "removing"]
    # Keys of one kind, such as a linter's rules, share a finding.
    kinds = (list(group) for _, group in groupby(found, lambda f: f.way))
    result = [Loosening(group[0].new, _together(group)) for group in kinds]
    if tool.compare:
        result += map(Loosening._make, tool.compare(old.values, new.values, reach))
    # Scopes that lose the same, as the patterns of one block do, share a finding.
    blocks: dict[str, tuple[Value, list[str]]] = {}
    for scope in old.scopes | new.scopes:
        if found := _in_scope(tool, old, new, scope, reach):
            blocks.setdefault(_together(found), (found[0].new, []))[1].append(scope)
    return result + [Loosening(v, f"for {listed(at)}, {what}") for what, (v, at) in blocks.items()]


def _together(found: list[_Found]) -> str:
    rest = len(found) - _MOST_IN_A_FINDING
    return "; ".join(f.what for f in found[:_MOST_IN_A_FINDING]) + f"; and {rest} more" * (rest > 0)


def _in_scope(
    tool: Tool, old: Config, new: Config, scope: str, reach: Reach | None
) -> list[_Found]:
    def own(config: Config) -> Values:
        wider = [name for name in config.scopes if name != scope and covers(name, scope)]
        return {k: v for name in (*wider, scope) for k, v in config.scopes.get(name, {}).items()}

    before, after = own(old), own(new)
    found = _differences(tool, old.values | before, new.values | after, reach)
    found = [f for f in found if f.key in before | after]
    # An exception to what the same change switches on loses nothing.
    is_new_preset = _gained_a_preset(tool, old.values, new.values)
    found = [f for f in found if f.old.path or not (is_new_preset or f.key in new.values)]
    # For one module, this says that a library has no types.
    found = [f for f in found if f.key != "ignore_missing_imports"]
    ways = (way for way in tool.ways if (way.how, way.entries) == ("adding", "globs"))
    excluded = [entry for way in ways for entry in _entries(way, way.keys.split(), old.values)]
    is_checked = found and _uncovered([scope], excluded) and (not reach or reach.was_checked(scope))
    return found if is_checked else []


def _gained_a_preset(tool: Tool, old: Values, new: Values) -> bool:
    presets = tool._replace(ways=[way for way in tool.ways if way.is_preset])
    return bool(_differences(presets, new, old, None))


def _differences(tool: Tool, old: Values, new: Values, reach: Reach | None) -> list[_Found]:
    found: list[_Found] = []
    unclaimed = dict.fromkeys([*new, *old])
    for way in tool.ways:
        keys = [k for k in unclaimed if any(fnmatchcase(k, name) for name in way.keys.split())]
        if way.how in ("raising", "lowering"):
            found += (f for key in keys for f in _moved(way, key, old, new))
            unclaimed = {key: None for key in unclaimed if key not in keys}
        elif keys:
            found += _relisted(way, keys, old, new, reach)
    return found


def _moved(way: Way, key: str, old: Values, new: Values) -> Iterator[_Found]:
    was, now = (_effective(way, key, values) for values in (old, new))
    ranks = [level.split("|") for level in way.order.split()]
    # A value that p8 does not know, such as a variable, is neither looser nor tighter.
    levels = [next((r[0] for r in ranks if v in r), None) if ranks else v for v in (was, now)]
    if None not in levels:
        schema = {"enum": [spellings[0] for spellings in ranks]} if ranks else {}
        if any(COMPARERS[way.how](levels[0], levels[1], schema)):
            what = f"{key}: {show(was)} became {show(now)}"
            yield _Found(way, key, old.get(key, _UNSET), new.get(key, _UNSET), what)


def _effective(way: Way, key: str, values: Values) -> bool | str:
    if key not in values and way.follows in values:
        key = way.follows
    data = values[key].data if key in values else way.default
    if way.order:
        first = next(iter(as_list(data)), "")  # ESLint puts a rule's options after its level
        return str(first).lower() if isinstance(first, bool) else str(first)
    return str(data).strip().lower() not in ("false", "0", "no", "off", "none", "")


def _relisted(
    way: Way, keys: list[str], old: Values, new: Values, reach: Reach | None
) -> Iterator[_Found]:
    before, after = (_entries(way, keys, values) for values in (old, new))
    others = _entries(way, way.unless.split(), new)
    if way.how == "removing":
        # With no list of what to check, a tool checks everything.
        is_all = way.entries == "globs" and not after
        entries = [] if is_all else _uncovered(before, after + others)
    else:
        entries = [] if way.how == "widening" and not before else _uncovered(after, before + others)
    if entries and reach and way.entries != "names":
        entries = reach.telling(way, entries, after if way.how == "removing" else before)
    key = next((k for k in keys if old.get(k, _UNSET).data != new.get(k, _UNSET).data), keys[0])
    was, now = old.get(key, _UNSET), new.get(key, _UNSET)
    if entries and way.how != "removing" and reach and now.line:
        now = now._replace(line=reach.line_of(entries[0], now))
    if entries:
        verb = "lost" if way.how == "removing" else "gained"
        yield _Found(way, key, was, now, f"{key} {verb} {listed(entries)}")
    elif way.how == "widening":
        for what in COMPARERS["widening"](before, before if key in new else [], {}):
            yield _Found(way, key, was, now, f"{key}: {what}")


def _uncovered(entries: list[str], patterns: list[str]) -> list[str]:
    same = set(patterns)
    return [e for e in entries if e not in same and not any(covers(p, e) for p in patterns)]


def _entries(way: Way, keys: list[str], values: Values) -> list[str]:
    given = [values[key] for key in keys if key in values]
    entries = [entry for value in given for entry in _items(way, value)]
    if way.pick:
        return [" ".join(found.split()) for found in re.findall(way.pick, "\n".join(entries))]
    return list(dict.fromkeys(entries)) if given or not keys else as_list(way.default)


def _items(way: Way, value: Value) -> list[str]:
    if isinstance(value.data, str) and way.entries == "regexes":
        # One pattern often stands for a list, as `(?x)^(a|b)$` does.
        return [part for part in re.split(r"\(\?x\)|[|\n]", value.data) if re.search(r"\w", part)]
    if isinstance(value.data, str) and settings.format_of(value.path) in ("ini", "toml"):
        parts = re.split(r"\n" if way.pick else r"[,\s]+", re.sub(r"\s#.*", "", value.data))
        return [part.strip() for part in parts if part.strip()]
    return [_text(item) for item in as_list(value.data)]


def _text(item: Any) -> str:
    if isinstance(item, dict):
        return ", ".join(f"{key}: {_text(item[key])}" for key in sorted(item))
    return " ".join(sorted(map(str, item))) if isinstance(item, list) else str(item)
