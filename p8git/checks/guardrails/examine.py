"""Handing a change to each kind of guardrail."""

from collections.abc import Iterator

from p8git.checks.guardrails import instructions, mcp, owners, steps, suppressions, workflows
from p8git.checks.guardrails.agent_settings import AGENTS
from p8git.checks.guardrails.checkers import CHECKERS
from p8git.checks.guardrails.sides import Sides
from p8git.checks.guardrails.tools import loosened_tools
from p8git.core.chain.amendments import excused
from p8git.core.findings import Finding, Outcome
from p8git.core.git.change import Change
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher


def examine(change: Change, law: Law, paths: list[str], marked: list[str]) -> Outcome:
    """`paths` may hold settings or instructions, and `marked` a new suppression."""
    first, *others = (Sides(change, parent, paths) for parent in (change.base, *change.merged))
    found = list(_loosened(first, marked))
    # A merge answers only for what is a loss against every parent.
    for sides in others:
        confirmed = set(_loosened(sides, marked)) if found else set()
        places = {(f.rule, f.path, f.line) for f in confirmed}
        found = [f for f in found if (f.rule, f.path, f.line) in places]
    if not found and not first.skipped:
        return Outcome()
    excluded = path_matcher(law.config["guardrails"]["exclude"])
    findings = [finding for finding in found if not excluded(finding.path or "")]
    skipped = [item for item in first.skipped if not excluded(item.path)]
    return Outcome(list(excused(findings, change, law)), skipped)


def _loosened(sides: Sides, marked: list[str]) -> Iterator[Finding]:
    yield from loosened_tools(sides, CHECKERS)
    yield from steps.weakened(sides)
    yield from suppressions.added(sides, marked)
    yield from owners.loosened(sides)
    yield from workflows.loosened(sides)
    yield from loosened_tools(sides, AGENTS)
    yield from mcp.changed(sides)
    yield from instructions.removed(sides)
