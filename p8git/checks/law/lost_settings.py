"""Comparing two versions of a YAML file. Each key's schema says, in `x-weakened-by`, how."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from p8git.checks.law.lost_rules import lost_rules
from p8git.core.law.review_rule import review_rules
from p8git.core.law.versions import release
from p8git.core.schemas import Schema

Location = tuple[str | int, ...]
Comparer = Callable[[Any, Any, Schema], Iterator[str]]

_DECISIONS = ("allow", "ask", "deny")


def lost_settings(
    old: Any, new: Any, schema: Schema, own: Mapping[str, Comparer] = {}, location: Location = ()
) -> Iterator[tuple[Location, str]]:
    """Yield (where, what) for each loss. Both sides have passed `schema` and have its defaults.

    `own` has the comparers that a section brings along.
    """
    if old == new:
        return
    how = schema.get("x-weakened-by")
    if how:
        yield from ((location, what) for what in (own.get(how) or COMPARERS[how])(old, new, schema))
    if how in (None, "removing", "adding") and isinstance(old, dict) and isinstance(new, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        for key in old | new:
            if key in known:
                yield from lost_settings(
                    old.get(key), new.get(key), known[key], own, (*location, key)
                )
            elif key in old and key in new and isinstance(other, dict):
                yield from lost_settings(old[key], new[key], other, own, (*location, key))


def _show(value: Any) -> str:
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
    return f"entry {old.index(item) + 1}" if schema.get("x-hidden") else _show(item)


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
    return "it was relaxed" if schema.get("x-hidden") else f"{_show(old)} became {_show(new)}"


def _raising(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if _rank(new, schema, math.inf) > _rank(old, schema, math.inf):
        yield _moved(old, new, schema)


def _lowering(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if _rank(new, schema, -math.inf) < _rank(old, schema, -math.inf):
        yield _moved(old, new, schema)


def _lowering_version(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if release(new) < release(old):
        yield _moved(old, new, schema)


def _changing(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if old is not None:
        yield _moved(old, new, schema)


def _review_rules(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    return lost_rules(review_rules(old), review_rules(new))


def _approvers(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    old, new = ([login.lower().lstrip("@") for login in logins] for logins in (old, new))
    return _widening(old, new, schema)


def _protected_branches(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    from p8git.core.git.branches import is_protected

    return (f"'{name}' is not protected any more" for name in old if not is_protected(name, new))


def _guard_rules(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    def holds(rule: dict[str, Any], among: list[dict[str, Any]], sign: int) -> bool:
        """Whether one of `among` is this rule, at least as strict (1) or as lax (-1)."""
        return any(
            (other["tool"], other["pattern"]) == (rule["tool"], rule["pattern"])
            and sign * (_DECISIONS.index(other["decision"]) - _DECISIONS.index(rule["decision"]))
            >= 0
            and other["priority"] >= rule["priority"]
            for other in among
        )

    for rule in old:
        if rule["decision"] != "allow" and not holds(rule, new, 1):
            yield f"the {rule['decision']} rule for {_show(rule)} was removed or relaxed"
    denials = [rule["priority"] for rule in old if rule["decision"] == "deny"]
    for rule in new:
        overrides = rule["decision"] == "ask" and any(rule["priority"] > p for p in denials)
        if (rule["decision"] == "allow" or overrides) and not holds(rule, old, -1):
            yield f"an {rule['decision']} rule for {_show(rule)} was added, or put above others"


COMPARERS: dict[str, Comparer] = {
    "removing": _removing,
    "adding": _adding,
    "widening": _widening,
    "raising": _raising,
    "lowering": _lowering,
    "lowering-version": _lowering_version,
    "changing": _changing,
    "nothing": lambda old, new, schema: iter(()),
    "review-rules": _review_rules,
    "approvers": _approvers,
    "protected-branches": _protected_branches,
    "guard-rules": _guard_rules,
}
