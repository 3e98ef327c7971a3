"""Sign-off: all that the law requires, run now, and the result kept as a git note on the tree."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from p8git.core import state
from p8git.core.errors import CannotJudge
from p8git.core.findings import CheckStatus, Finding, Outcome, Verdict, finding_as_dict
from p8git.core.git import notes, trees
from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.force import law_in_force
from p8git.runs.gates.running import Progress
from p8git.runs.stages import Occasion, verdict_at

_VERSION = 1


def sign_off(
    repo: Repo,
    *,
    goal: Sequence[str] = (),
    intent: str = "",
    report: str | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """Judge all that this branch would bring. No argument chooses the result or skips a step."""
    before = trees.working(repo)
    change = modes.branch(repo)._replace(report=report, stage="signoff")
    occasion = Occasion(goal=goal, intent=intent or report or "", progress=progress)
    verdict = verdict_at(change, law_in_force(change), occasion)

    after = trees.working(repo).files
    edited = [path for path, entry in before.files.items() if after.get(path) != entry]
    if edited and not verdict.blocked:
        raise CannotJudge(f"{edited[0]} changed during the sign-off. Run `p8 signoff` again.")
    if state.is_read_only(repo):
        reason = "the git directory is read-only here. Run `p8 signoff` outside the sandbox"
        scope = f"unrecorded sign-off of tree {before.tree[:8]}, {verdict.scope}"
        return verdict.extended("record", Outcome(not_run=reason))._replace(scope=scope)
    note = json.dumps(_record(verdict, before.tree), indent=2)
    notes.write(repo, before.tree, note)
    if repo.head and trees.of_commit(repo, repo.head) == before.tree:
        notes.write(repo, repo.head, note)  # where `git log --notes=p8` shows it
    return verdict._replace(scope=f"sign-off of tree {before.tree[:8]}, {verdict.scope}")


def recorded(repo: Repo, ref: str | None) -> Verdict:
    """The sign-off of a commit's tree, or with no `ref`, of the working tree."""
    tree = trees.of_commit(repo, repo.commit(ref)) if ref else trees.working(repo).tree
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads(notes.read(repo, tree) or "")
        found = [Finding(**row) for row in (*record["blockers"], *record["warnings"])]
        checks = [CheckStatus(**row) for row in record["checks"]]
        scope = f"tree {tree[:8]}, signed off {record['time']}"
        verdict = Verdict(found, checks, base=record["base"], scope=scope, law=record["law"])
        if (record["version"], record["tree"], record["result"]) == (
            _VERSION,
            tree,
            verdict.status,
        ):
            return verdict
    raise CannotJudge(
        f"tree {tree[:8]} has no sign-off that p8 can read. Run `p8 signoff`, or fetch a "
        f"colleague's with `git fetch origin {notes.REF}:{notes.REF}`."
    )


def _record(verdict: Verdict, tree: str) -> dict[str, object]:
    def listed(severity: str) -> list[dict[str, object]]:
        # Notes can be pushed, so they keep no line of a file that may never be.
        found = (f._replace(excerpt=None) for f in verdict.findings if f.severity == severity)
        return list(map(finding_as_dict, found))

    return {
        "version": _VERSION,
        "result": verdict.status,
        "tree": tree,
        "base": verdict.base,
        "law": verdict.law,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "checks": [check._asdict() for check in verdict.checks],
        "blockers": listed("error"),
        "warnings": listed("warning"),
    }
