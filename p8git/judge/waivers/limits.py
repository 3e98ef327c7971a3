"""Which rules can be waived, and where."""

from functools import cache

from p8git.core.findings import Rule
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law

WAIVABLE_CHECKS = ("team", "leftovers", "guardrails", "tests", "prove", "messages")
# Off until the law's `messages` section turns them on, and then errors.
_RAISED_BY_A_SETTING = ("conventional", "subject-length", "line-length", "trailer", "rule")


def is_waivable_kind(rule_id: str) -> bool:
    return rule_id.partition("/")[0] in WAIVABLE_CHECKS or rule_id in _claims()


def is_about_a_text(rule_id: str) -> bool:
    """Whether the rule judges a commit message or a report, which can then hold the waiver."""
    return rule_id.startswith("messages/") or rule_id in _claims()


def refusal(rule_id: str, law: Law) -> str | None:
    """Why this law lets nobody waive a built-in rule, if it does not."""
    check, _, name = rule_id.partition("/")
    if not is_waivable_kind(rule_id):
        return f"only findings of {', '.join(WAIVABLE_CHECKS)} and claims can be waived."
    chosen, settings = chosen_severity(law.config, rule_id), law.config["law"]
    is_raised = chosen == "error" or (
        chosen is None and check == "messages" and name in _RAISED_BY_A_SETTING
    )
    is_opened = settings["approvers"] or {rule_id, f"{check}/*"} & set(settings["waivable"])
    if check == "team" or is_opened or not is_raised:
        return None
    return (
        f"the law makes {rule_id} an error, so it can be waived only where `law.approvers` is set "
        "or `law.waivable` lists it."
    )


@cache
def _claims() -> frozenset[str]:
    from p8git.checks.claims import rules

    return frozenset(rule.id for rule in vars(rules).values() if isinstance(rule, Rule))
