"""Running gates on a working tree."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge, nearest
from p8git.core.findings import Finding, Outcome, Receipt
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.repo import REPOSITORY_VARIABLES, Repo
from p8git.core.law.law import Law
from p8git.core.text import printable
from p8git.judge import receipts, settle
from p8git.runs import processes
from p8git.runs.gates.rules import CHANGED_FILES, FAILED, UNPROVEN
from p8git.runs.gates.summaries import tests_passed

Progress = Callable[[str], None]  # gets one line at a time, masked and safe to print

_KEPT_CHARACTERS = 8000
_QUOTED_LINES = 12
_QUOTED_CHARACTERS = 1000
COLOUR_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"


class GateRun(NamedTuple):
    gate: str
    passed: bool
    detail: str  # such as "`pytest -q` exited with status 1"
    output: str  # its end, with secrets masked
    seconds: float
    changed: Sequence[str] = ()  # files that were edited or deleted while it ran
    status: int | None = None  # None if it was ended early
    counts: Sequence[int] = ()  # of tests that passed, by each runner's summary

    @property
    def receipt(self) -> Receipt:
        if self.passed and self.changed:
            return Receipt(self.gate, "stale", "files changed as it ran")
        return Receipt(self.gate, "passed" if self.passed else "failed", self.detail, self.counts)


class Place(NamedTuple):
    """Where a gate runs, with its shell line and its environment as they must be there."""

    repo: Repo
    line: str
    env: dict[str, str]


def child_environment() -> dict[str, str]:
    """Under a git hook, git's variables would turn a test's scratch commits on this repository."""
    return {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}


def require_gates(law: Law, names: Sequence[str]) -> None:
    gates = list(law.config["gates"])
    for name in names:
        if name not in gates:
            hint = nearest(name, gates) or f" It has {', '.join(gates) or 'none'}."
            raise CannotJudge(f"the law in force ({law.origin}) has no gate '{name}'.{hint}")


def run_gates(
    repo: Repo,
    law: Law,
    names: Sequence[str] | None = None,
    *,
    progress: Progress | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> list[GateRun]:
    """Run the named gates, or all, in the law's order, and store their receipts.

    Once `stop` returns true, the gate at work is ended; it and the rest are not returned.
    """
    gates = law.config["gates"]
    require_gates(law, names or ())
    runs = []
    after = None
    for name in (name for name in gates if names is None or name in names):
        before = after or trees.working(repo)
        run = run_at(
            Place(repo, gates[name]["run"], child_environment()), law, name, progress, stop
        )
        if stop():
            break
        after = trees.working(repo)
        # Files that only appeared are the gate's own output, such as caches that nobody ignored.
        changed = [path for path, entry in before.files.items() if after.files.get(path) != entry]
        if not (run.passed and changed):
            listings = [before] if changed or after.tree == before.tree else [before, after]
            for tree in (
                t for one in listings for t in (*receipts.for_reports(one.files), one.tree)
            ):
                receipts.store(
                    repo, law, name, tree, passed=run.passed, detail=run.detail, counts=run.counts
                )
        runs.append(run._replace(changed=changed))
    return runs


def findings(runs: Iterable[GateRun], law: Law) -> list[Finding]:
    """What is wrong with these runs, with the law's severities."""
    found = []
    for run in runs:
        if not run.passed:
            end = ending(run.output)
            message = f"gate '{run.gate}' failed: {run.detail}."
            fix = f"Mend what it reports, then run `p8 gate {run.gate}`."
            found.append(FAILED.finding(f"{message} It ended: {end}" if end else message, fix=fix))
        elif run.changed:
            others = f" and {len(run.changed) - 1} more" if run.changed[1:] else ""
            message = f"gate '{run.gate}' passed, but {run.changed[0]}{others} changed as it ran."
            found.append(CHANGED_FILES.finding(message, path=run.changed[0]))
    return settle(found, law)


def must_pass(runs: Sequence[GateRun], law: Law) -> list[Finding]:
    """The findings of required gates, for which a pass that counts for no tree is not enough."""
    fix = "Add the gate's own output to .gitignore, or give it a check-only option."
    unproven = (
        UNPROVEN.finding(f"gate '{run.gate}' passed, but {run.changed[0]} changed.", fix=fix)
        for run in runs
        if run.passed and run.changed
    )
    return [*findings((run for run in runs if not run.passed), law), *settle(unproven, law)]


def ensure_passed(
    change: Change, law: Law, names: Sequence[str], progress: Progress | None
) -> Outcome:
    """Accept passing receipts for the change's tree. Run the rest, if that tree is checked out."""
    repo, tree, commit = change.repo, trees.of_change(change), change.head.commit
    due = [r for r in receipts.on_tree(repo, law, tree, names) if r.state != "passed"]
    if not due:
        return Outcome()
    if not commit or (repo.has_worktree and trees.working(repo).tree == tree):
        runs = run_gates(repo, law, [receipt.gate for receipt in due], progress=progress)
        return Outcome(must_pass(runs, law))
    # A fresh checkout would lack the project's dependencies, or import the working tree's code.
    message = "gate '{}' has not passed on this commit ({}), and the working tree differs from it."
    unproven = (UNPROVEN.finding(message.format(r.gate, r.detail), commit=commit) for r in due)
    return Outcome(settle(unproven, law))


def run_at(
    place: Place, law: Law, name: str, progress: Progress | None, stop: Callable[[], bool]
) -> GateRun:
    """Run one gate, and keep no receipt."""
    held = ""

    def show(text: str, *, last: bool = False) -> None:
        nonlocal held
        held += text
        # A private key is known only as a whole, and its lines may come one at a time.
        in_key = held.rfind("-----BEGIN") > held.rfind("-----END") and len(held) < _KEPT_CHARACTERS
        if last or not in_key:
            if progress:
                for line in _plain(held, law).splitlines():
                    progress(printable(line))
            held = ""

    gate = law.config["gates"][name]
    show(f"p8: gate {name}: {gate['run']}", last=True)
    with _command(place, law, name) as command:
        done = processes.run(
            command,
            cwd=place.repo.root,
            timeout=gate["timeout"],
            env=place.env,
            on_output=show,
            stop=stop,
        )
    if done.status is None:
        outcome = f"timed out after {gate['timeout']:g} s"
    elif done.status < 0:
        outcome = f"was killed by signal {-done.status}"
    else:
        outcome = f"exited with status {done.status}" if done.status else "passed"
    show(f"p8: gate {name} {outcome} ({done.seconds:.1f} s)", last=True)
    # Masked with room to spare, so that the cut cannot leave half a secret unrecognised.
    output = _plain(done.output[-4 * _KEPT_CHARACTERS :], law)[-_KEPT_CHARACTERS:]
    detail = mask(f"`{gate['run'].strip()}` {outcome}", law)
    # Where the start of the output was dropped, so may a summary have been.
    is_whole = done.status == 0 and 2 * len(done.output.encode()) < processes.KEPT_BYTES
    counts = tuple(tests_passed(re.sub(COLOUR_CODE, "", done.output))) if is_whole else ()
    return GateRun(name, done.status == 0, detail, output, done.seconds, (), done.status, counts)


def _command(place: Place, law: Law, name: str) -> AbstractContextManager[str | Sequence[str]]:
    if not law.config["gates"][name]["sandbox"]:
        return nullcontext(place.line)
    from p8git.runs.sandbox.run import sandboxed

    return sandboxed(place.repo, law, ["sh", "-c", place.line])


def ending(output: str) -> str:
    """The last lines as one, without the rules that test runners draw."""
    lines = (" ".join(re.sub(r"[-=_─]{4,}", " ", line).split()) for line in output.splitlines())
    return " | ".join([line for line in lines if line][-_QUOTED_LINES:])[-_QUOTED_CHARACTERS:]


def _plain(output: str, law: Law) -> str:
    return mask(re.sub(COLOUR_CODE, "", output), law)
