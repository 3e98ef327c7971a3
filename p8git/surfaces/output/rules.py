"""The catalogue of rules, for a terminal and as `docs/rules.md`."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from p8git.core.findings import Rule
from p8git.judge.catalogue import VOCABULARY

_PAGE_TOP = """\
# Rules

Made by `p8 explain --markdown`; `p8 explain RULE` prints one. The severities are the defaults:
`rules:` in [`.p8.yaml`](configuration.md) changes any of them.
"""


def describe_rule(rule: Rule) -> str:
    paragraphs = (
        f"{rule.id} ({rule.severity} by default): {rule.summary}",
        f"Why: {rule.why}",
        f"Fix: {rule.fix}",
        f"To change its severity, in .p8.yaml: rules: {{{rule.id}: error|warning|note|off}}",
    )
    return "\n\n".join(textwrap.fill(text, 96, break_on_hyphens=False) for text in paragraphs)


def list_rules(rules: Iterable[Rule]) -> str:
    return "\n".join(f"{rule.id:<38} {rule.severity:<8} {rule.summary}" for rule in rules)


def rules_page() -> str:
    parts = [_PAGE_TOP]
    for prefix, group in groupby(VOCABULARY.rules.values(), lambda r: r.id.partition("/")[0]):
        rules = list(group)
        generated = [rule for rule in VOCABULARY.generated if rule in rules]
        parts += [f"## {prefix}\n", "| Rule | Severity | What | Why | Fix |\n|---|---|---|---|---|"]
        parts += [_row(r, r.summary, r.why, r.fix) for r in rules if r not in generated]
        if generated:
            parts += ["\n| Rule | Severity | What |\n|---|---|---|"]
            parts += [_row(rule, rule.summary) for rule in generated]
        parts.append("")
    return "\n".join(parts)


def _row(rule: Rule, *texts: str) -> str:
    cells = (f"`{rule.id}`", rule.severity, *(text.replace("|", "\\|") for text in texts))
    return f"| {' | '.join(cells)} |"
