"""What a turn's work comes to: which findings are the agent's, and who must hear of each."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from p8git.core.findings import Finding
from p8git.core.git import reflog, trees
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import judge, modes, policy
from p8git.judge.force import law_in_force
from p8git.judge.waivers import concerns_the_user
from p8git.runs.audit import rules as audit
from p8git.runs.stages import Occasion, verdict_at
from p8git.surfaces.hooks.agents.memory import Turn, fingerprint, new_findings, secrets_in

# Warnings about p8's own work, which no edit mends.
_NOT_THE_AGENTS = (audit.NOT_AUDITED.id, audit.PARTIAL.id, audit.NOT_CAPTURED.id)
_EXCHANGE = (audit.QUESTION.id, audit.ANSWER.id)


class Review(NamedTuple):
    errors: Sequence[Finding] = ()
    warnings: Sequence[Finding] = ()  # for the agent to tidy up
    unchecked: Sequence[Finding] = ()  # warnings that only the user can act on
    excused: Sequence[Finding] = ()  # new waivers, pragmas and baseline entries
    red_before: Sequence[Finding] = ()  # gates that failed at the prompt too
    exchange: Sequence[Finding] = ()  # the auditor's questions, and the answer once there is one
    tree: str = ""
    may_be_old: bool = False  # its only errors are gates, of which nobody knows how they stood


def baseline(repo: Repo) -> tuple[Turn, Law]:
    """Note what is there before the agent starts. That is the user's own."""
    change = modes.branch(repo)
    law = law_in_force(change)
    turn = Turn(bookmark=reflog.bookmark(repo))
    gates, depth = policy.at_every_turn(law)
    if gates or depth != "none" or policy.may_want_proof(law, "turn"):
        from p8git.runs.gates.standing import outcomes

        tree = trees.working(repo).tree
        turn = turn._replace(tree=tree, gates=outcomes(repo, law, gates, tree))
    findings = judge(change._replace(stage="turn"), law).findings
    secrets = {mark for marks in secrets_in(findings, change, law).values() for mark in marks}
    return turn._replace(earlier=list(map(fingerprint, findings)), secrets=sorted(secrets)), law


def review(repo: Repo, turn: Turn, occasion: Occasion) -> Review:
    change = modes.turn(repo, list(turn.bookmark))
    law = law_in_force(change)
    tree = cache(lambda: trees.working(repo).tree if turn.tree else "")

    def gate(finding: Finding) -> str | None:
        if not finding.rule.startswith("gates/"):
            return None
        from p8git.runs.gates.standing import failed_gate

        return failed_gate(finding)

    def was_red(finding: Finding) -> bool:
        name = gate(finding)
        untouched = bool(turn.tree) and name is not None and tree() == turn.tree
        return name is not None and not turn.gates.get(name, not untouched)

    def own(findings: Sequence[Finding]) -> list[Finding]:
        new = new_findings(findings, turn, secrets_in(findings, change, law))
        return [finding for finding in new if not was_red(finding)]

    occasion = occasion._replace(own=own, is_idle=lambda: bool(turn.tree) and tree() == turn.tree)
    findings = verdict_at(change, law, occasion).findings
    new = own(findings)
    excused = [f for f in new if f.severity != "error" and (f.waived or concerns_the_user(f))]
    rest = [f for f in new if f not in excused and f.rule not in _EXCHANGE]
    errors = [finding for finding in rest if finding.severity == "error"]
    warnings = [finding for finding in rest if finding.severity == "warning"]
    return Review(
        errors=errors,
        warnings=[finding for finding in warnings if finding.rule not in _NOT_THE_AGENTS],
        unchecked=[finding for finding in warnings if finding.rule in _NOT_THE_AGENTS],
        excused=excused,
        red_before=list(filter(was_red, findings)),
        exchange=[finding for finding in new if finding.rule in _EXCHANGE],
        tree=tree() if errors else "",
        may_be_old=all(name is not None and name not in turn.gates for name in map(gate, errors)),
    )
