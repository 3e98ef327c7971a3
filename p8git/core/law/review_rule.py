"""A review rule, as skills and `.p8.yaml` write it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

RULE_TYPES = ("regex_match", "regex_exclude", "contains", "length_limit", "format_verify")
LIMITS = ("min_chars", "max_chars", "min_lines", "max_lines")
_LIST_KEYS = {"markdown": "headings", "sections": "sections", "json": "required_fields"}


class ReviewRule(NamedTuple):
    """Only `name` and `fix` may be shown to an agent."""

    name: str
    type: str
    fix: str | None = None
    pattern: str = ""
    case_insensitive: bool = True
    format: str | None = None
    required: Sequence[str] = ()  # the texts, headings, sections or fields, as the type has it
    min_chars: int | None = None
    max_chars: int | None = None
    min_lines: int | None = None
    max_lines: int | None = None

    @property
    def follows_template(self) -> bool:
        return self.type == "format_verify" and self.format is None


def review_rules(entries: Sequence[Mapping[str, Any]]) -> list[ReviewRule]:
    """Type entries that have passed their schema."""
    return [_review_rule(entry, number) for number, entry in enumerate(entries, 1)]


def _review_rule(entry: Mapping[str, Any], number: int) -> ReviewRule:
    kind = entry["type"].lower()
    implied = next((form for form, key in _LIST_KEYS.items() if key in entry), None)
    form = entry.get("format", implied) if kind == "format_verify" else None
    list_key = "texts" if kind == "contains" else _LIST_KEYS.get(form or "", "")
    required = entry.get(list_key, ())
    return ReviewRule(
        name=entry.get("rule") or f"{kind} rule {number}",
        type=kind,
        fix=entry.get("fix") or entry.get("message"),
        pattern=entry.get("pattern", ""),
        case_insensitive=entry.get("case_insensitive", True),
        format=form,
        required=(required,) if isinstance(required, str) else tuple(required),
        **{limit: entry.get(limit) or None for limit in LIMITS},
    )


def missing_keys(entry: Mapping[str, Any]) -> str | None:
    """Say what an entry lacks, if without it the rule would pass, or fail, every text."""
    kind, form = str(entry.get("type")).lower(), entry.get("format")
    needs: Sequence[str] = ()
    if kind in ("regex_match", "regex_exclude"):
        needs = ("pattern",)
    elif kind == "contains":
        needs = ("texts",)
    elif kind == "length_limit":
        needs = LIMITS
    elif kind == "format_verify" and form in ("markdown", "sections"):
        needs = (_LIST_KEYS[form],)
    if needs and all(entry.get(key) in (None, [], 0) for key in needs):
        return " or ".join(f"'{key}'" for key in needs)
    for unit in ("chars", "lines"):
        low, high = entry.get(f"min_{unit}"), entry.get(f"max_{unit}")
        if isinstance(low, int) and isinstance(high, int) and low > high > 0:
            return f"'min_{unit}' no higher than 'max_{unit}'"
    return None
