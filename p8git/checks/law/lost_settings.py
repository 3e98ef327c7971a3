"""Comparing two versions of a YAML file. Each key's schema says, in `x-weakened-by`, how."""

from collections.abc import Iterator, Mapping
from typing import Any

from p8git.checks.law.lost_rules import lost_rules
from p8git.core.law.review_rule import review_rules
from p8git.core.law.versions import release
from p8git.core.schemas import Schema
from p8git.core.settings import comparers
from p8git.core.settings.comparers import Comparer, show

Location = tuple[str | int, ...]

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


def _lowering_version(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    if release(new) < release(old):
        yield f"{show(old)} became {show(new)}"


def _review_rules(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    return lost_rules(review_rules(old), review_rules(new))


def _approvers(old: Any, new: Any, schema: Schema) -> Iterator[str]:
    old, new = ([login.lower().lstrip("@") for login in logins] for logins in (old, new))
    return COMPARERS["widening"](old, new, schema)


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
            yield f"the {rule['decision']} rule for {show(rule)} was removed or relaxed"
    denials = [rule["priority"] for rule in old if rule["decision"] == "deny"]
    for rule in new:
        overrides = rule["decision"] == "ask" and any(rule["priority"] > p for p in denials)
        if (rule["decision"] == "allow" or overrides) and not holds(rule, old, -1):
            yield f"an {rule['decision']} rule for {show(rule)} was added, or put above others"


COMPARERS: dict[str, Comparer] = {
    **comparers.COMPARERS,
    "lowering-version": _lowering_version,
    "review-rules": _review_rules,
    "approvers": _approvers,
    "protected-branches": _protected_branches,
    "guard-rules": _guard_rules,
}
