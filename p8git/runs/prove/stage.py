"""Getting the proof that a stage requires."""

from p8git.core.findings import Proof
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.history import merge_base
from p8git.core.law.law import Law
from p8git.judge import modes, proof
from p8git.judge.policy import Requirements
from p8git.runs.prove.proving import Watch, prove


def required_proof(
    change: Change, law: Law, needs: Requirements, watch: Watch, *, gates_pass: bool
) -> Proof:
    if needs.refusal or (needs.full and needs.gates is None):
        found = Proof("not-run", needs.refusal or "this job does not run the gates")
    elif not gates_pass:
        found = Proof("not-run", "a gate has not passed")
    elif needs.full:
        found = prove(_as_checked_out(change), law, proof.test_gates(law), watch, afresh=True)
    else:
        found = _stored_or_run(change, law, watch)
    return found._replace(required=True)


def _stored_or_run(change: Change, law: Law, watch: Watch) -> Proof:
    repo, stored = change.repo, proof.look_up(change, law)
    if stored and stored.state in ("proven", "load-only"):
        return stored
    if change.head.commit and not (
        repo.has_worktree and trees.working(repo).tree == trees.of_change(change)
    ):
        if stored and stored.state != "missing":
            return stored
        reason = "this commit has no proof, and the working tree differs from it (`git stash -u`)"
        return Proof("missing", reason)
    return prove(change, law, proof.test_gates(law), watch)


def _as_checked_out(change: Change) -> Change:
    """A pull request's job has it merged into its target, which is then the published code."""
    repo, tip = change.repo, change.tip and change.tip.commit
    if not (tip and repo.head) or change.head.commit in (None, repo.head):
        return change
    base = merge_base(repo, repo.head, [tip])
    return modes.commit_range(repo, base, repo.head, law=tip, excluded=[tip])
