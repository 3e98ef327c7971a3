"""A team rule's finding as the guard's answer."""

from collections.abc import Iterator

from p8git.core.findings import Finding, Rule
from p8git.guard.decision import Objection


def objection(finding: Finding, subject: str) -> Iterator[Objection]:
    """As with the guard's own rules, an error denies, a warning asks and a note lets it by."""
    if finding.severity != "note":
        rule = Rule(finding.rule, finding.severity, finding.message, finding.message, finding.fix)
        yield Objection(rule, f"{subject} breaks {finding.rule}: {finding.message}")
