"""Every rule, declared once. It feeds `p8 explain`, SARIF and `docs/rules.md`.

Each prefix has a module of `Rule` constants. Rules made from data go in a `GENERATED` sequence.
"""

from functools import cache
from importlib import import_module

from p8git.findings import Rule

CHECKS = ("skills", "law", "secrets", "decisions", "messages", "report", "tests")
PREFIXES = (*CHECKS, "guard", "gates", "audit")
_MODULES = (*PREFIXES, "claims")


@cache
def rules() -> dict[str, Rule]:
    """All rules by id, grouped by prefix."""
    found: list[Rule] = []
    for name in _MODULES:
        module = vars(import_module(f"{__name__}.{name}"))
        found += [value for value in module.values() if isinstance(value, Rule)]
        found += module.get("GENERATED", ())
    found.sort(key=lambda rule: PREFIXES.index(rule.id.partition("/")[0]))
    return {rule.id: rule for rule in found}
