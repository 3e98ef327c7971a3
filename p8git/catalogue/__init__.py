"""Every rule, declared once. It feeds `p8 explain`, SARIF and `docs/rules.md`.

Each module holds `Rule` constants. Rules that are made from data go in its `GENERATED`.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from p8git.findings import Rule

CHECKS = ("skills", "law", "secrets", "decisions", "messages", "report", "tests")
PREFIXES = (*CHECKS, "guard", "gates", "audit", "loop")
_MODULES = (*PREFIXES, "claims", "approval")


@cache
def rules() -> dict[str, Rule]:
    """All rules by id, grouped by prefix."""
    found: list[Rule] = []
    for name in _MODULES:
        constants = vars(import_module(f"{__name__}.{name}")).values()
        found += [*(value for value in constants if isinstance(value, Rule)), *generated(name)]
    found.sort(key=lambda rule: PREFIXES.index(rule.id.partition("/")[0]))
    return {rule.id: rule for rule in found}


def generated(name: str) -> Sequence[Rule]:
    return getattr(import_module(f"{__name__}.{name}"), "GENERATED", ())
