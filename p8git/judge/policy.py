"""What each stage requires beyond the checks. Only this decides; `runs/stages.py` meets it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from p8git.checks.team import asks_for_approvals
from p8git.core.findings import SEVERITIES, Finding, Verdict
from p8git.core.git.branches import is_protected
from p8git.core.git.change import Change
from p8git.core.law.law import Law

Depth = Literal["none", "pair", "deep"]
_DEPTHS = ("none", "pair", "deep")


class Asked(NamedTuple):
    """What a caller's own options add. They cannot take away what the law requires."""

    checks: Sequence[str] = ()
    strict: bool = False
    gates: bool = False  # on GitHub, where the job and not the law has the tools to run them
    audit: bool = False
    privileged: bool = False  # the job holds secrets that the change's author must not reach
    accounts: Sequence[str] = ()  # words on the change, besides its own, that may name a skill


class Requirements(NamedTuple):
    capture: bool = False  # record the decisions made in the conversation
    gates: Sequence[str] | None = None  # None where the stage does not ask for gates at all
    proof: bool = False  # that the change's tests fail without its other edits
    audit: Depth = "none"
    # A full account runs every step now. Otherwise a passing receipt stands for its gate, and no
    # model is paid to read a change that is blocked already.
    full: bool = False
    exact: bool = True  # whether a gate that passes but rewrites files has proved nothing
    approvers: Sequence[str] = ()  # one of them must approve a weakening or a suppression
    reviews: bool = False  # an approval could excuse a match of a team rule
    refusal: str | None = None  # why neither gates nor models may be run
    draft: bool = False  # only a secret blocks, since that is leaked once it is pushed anywhere


def required(change: Change, law: Law, asked: Asked) -> Requirements:
    if _goes_to_a_draft(change, law):
        return Requirements(draft=True)
    return _by_stage(change, law, asked)._replace(proof=_needs_proof(change, law, asked))


def _by_stage(change: Change, law: Law, asked: Asked) -> Requirements:
    every_gate = list(law.config["gates"])
    match change.stage:
        case "turn" | "push":
            wanted = law.config["require"][change.stage]
            needs = Requirements(capture=wanted.get("capture", False))
            if not change.files or (change.stage == "push" and not change.head.commit):
                return needs
            return needs._replace(gates=wanted["gates"] or None, audit=wanted["audit"])
        case "round":  # the loop's strategy says in which rounds its critic is heard
            return Requirements(
                gates=every_gate, audit="pair" if asked.audit else "none", full=True
            )
        case "signoff":
            # Receipts are files that anyone could have written, so every gate runs again.
            return Requirements(gates=every_gate, audit=deepest_audit(law), full=True)
        case "pull-request" | "landing":
            return Requirements(
                gates=every_gate if asked.gates else None,
                audit="pair" if asked.audit else "none",
                full=True,
                exact=False,  # the checkout is thrown away, and no receipt outlives it
                # A change that adopts p8 names its own approvers, who are not yet in force.
                approvers=() if law.snapshot is change.head else law.config["law"]["approvers"],
                reviews=law.snapshot is not change.head and asks_for_approvals(change, law),
                refusal=_why_nothing_may_run(change, law, asked),
            )
    return Requirements()


def as_draft(verdict: Verdict) -> Verdict:
    """The same findings, but that only those of secrets can block."""

    def eased(finding: Finding) -> Finding:
        if finding.rule.startswith("secrets/") or finding.severity == "note":
            return finding
        return finding._replace(severity="note" if verdict.strict else "warning")

    findings = sorted(map(eased, verdict.findings), key=lambda f: SEVERITIES.index(f.severity))
    return verdict._replace(findings=findings, scope=f"{verdict.scope}, a draft")


def at_every_turn(law: Law) -> tuple[Sequence[str], Depth]:
    """The gates and the audit that a turn will have to pass, should it change anything."""
    wanted = law.config["require"]["turn"]
    return wanted["gates"], wanted["audit"]


def may_want_proof(law: Law, stage: str) -> bool:
    """Whether any change at all could need a proof at the end of a turn, or before a push."""
    return bool(law.config["require"][stage]["proof"] or law.config["prove"]["skills"])


def deepest_audit(law: Law) -> Depth:
    depths: list[Depth] = [stage["audit"] for stage in law.config["require"].values()]
    return max(depths, key=_DEPTHS.index)


def audit_is_binding(law: Law) -> bool:
    """Once the law requires an audit anywhere, one that could not finish blocks everywhere."""
    return deepest_audit(law) != "none"


def _needs_proof(change: Change, law: Law, asked: Asked) -> bool:
    stages = {name: wanted["proof"] for name, wanted in law.config["require"].items()}
    match change.stage:
        case "turn" | "push":
            by_stage = stages[change.stage]
        case "round" | "signoff" | "pull-request" | "landing":
            by_stage = any(stages.values())
        case "check" if change.report is not None:
            by_stage = False
        case _:
            return False
    if not (by_stage or law.config["prove"]["skills"]):
        return False
    from p8git.judge import proof

    return proof.edits_source(change, law) and (
        by_stage or proof.follows_listed_skill(change, law, asked.accounts)
    )


def _goes_to_a_draft(change: Change, law: Law) -> bool:
    # A protected branch is a target, and so has a tip. A tag goes by its whole ref.
    if change.stage not in ("push", "receive", "landing") or change.tip or not change.branch:
        return False
    drafts = law.config["branches"]["drafts"]
    return not change.branch.startswith("refs/") and is_protected(change.branch, drafts)


def _why_nothing_may_run(change: Change, law: Law, asked: Asked) -> str | None:
    if asked.privileged:
        return "nothing is run under pull_request_target"
    if law.snapshot is change.head:
        return "the target has no law yet, so the change would choose what is run"
    return None if change.head.commit else "the branch was deleted"
