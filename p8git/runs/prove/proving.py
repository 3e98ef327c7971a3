"""Which runs a proof takes, and what they show.

the change   must pass; a receipt stands for this run
the trial    the published code under the change's tests: must fail
the control  after a failed trial, the published code and tests: must pass, or the trial may
             have failed for any reason
the canary   after a trial that passed, the same with its code spoiled: must fail, or the gate
             takes its code from somewhere other than the copy
"""

import os
import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.checks.tests.paths import holds_settings
from p8git.core import kinds, state
from p8git.core.errors import CannotJudge
from p8git.core.findings import Proof, ProofState
from p8git.core.git import trees
from p8git.core.git.change import Change
from p8git.core.git.snapshot import REGULAR, SUBMODULE, Disk
from p8git.core.law.law import Law
from p8git.core.lines import added_text, text_of
from p8git.core.text import printable
from p8git.judge import proof as proofs
from p8git.judge import receipts
from p8git.runs import processes
from p8git.runs.gates import running
from p8git.runs.gates.running import GateRun, Progress
from p8git.runs.prove import failures
from p8git.runs.prove.copies import Copier, Swaps, Version, is_cache
from p8git.runs.prove.parting import differences, part

_SPOILED = Version(REGULAR, b'<?php p8 prove ) "\n')  # no language can load this
_KEPT_LINES = 5000
_QUIET_SECONDS = 10  # after which p8 says that a silent gate is still running
_KILLED = (-9, 128 + 9)  # as for want of memory; a crash is a failure like any other


class Watch(NamedTuple):
    progress: Progress | None = None
    stop: Callable[[], bool] = lambda: False


def prove(
    change: Change, law: Law, gates: Sequence[str], watch: Watch, *, afresh: bool = False
) -> Proof:
    """Try each gate until one proves the change, which must be what is checked out.

    With `afresh`, no earlier control is trusted.
    """
    repo, base, found = change.repo, change.published().commit, []
    if base is None:
        return Proof("unknown", "nothing is published yet to run the tests on")
    listing = trees.working(repo)
    tree, change = listing.tree, change._replace(files=differences(repo, base, listing))
    if not change.files:
        return Proof("unknown", "nothing differs from the published code; make the fix on a branch")
    for gate in gates:
        attempt = _Attempt(change, law, gate, watch, afresh=afresh)
        with processes.exit_on_sigterm():
            found.append(attempt.result(tree))
        if not watch.stop() and trees.working(repo).tree == tree:
            proofs.store(repo, law, gate, base, tree, found[-1])
            if (run := attempt.passed_in_a_copy) and not run.changed:
                receipts.store(repo, law, gate, tree, passed=True, detail=run.detail)
        if found[-1].state in ("proven", "no-test", "no-fix"):
            break
    return proofs.best(found)


class _Attempt:
    def __init__(self, change: Change, law: Law, gate: str, watch: Watch, *, afresh: bool) -> None:
        self._change, self._law, self._gate, self._watch = change, law, gate, watch
        self._afresh, self._base = afresh, change.published().commit or ""
        self._is_test = proofs.test_matcher(law)
        self._parts = part(change.repo, change.files, self._is_test)
        self._copier = Copier(change.repo, self._base)
        self.passed_in_a_copy: GateRun | None = None

    def result(self, tree: str) -> Proof:
        parts = self._parts
        if not (parts.tests or parts.tangled):
            return self._proof("no-test", "the change adds or edits no test")
        if not parts.others:
            return self._proof("no-fix", "only tests changed, so there is no fix to take away")
        for file in parts.others:
            if any(blob and blob.mode == SUBMODULE for blob in (file.old, file.new)):
                return self._proof("unknown", f"p8 cannot put back the submodule {file.path}")
        if not parts.tests:
            return self._tangled()
        self._say(f"p8: taken as tests: {', '.join(parts.tests)}")
        [receipt] = receipts.on_tree(self._change.repo, self._law, tree, [self._gate])
        try:
            if receipt.state != "passed" and (fault := self._fault_of_change(receipt.state)):
                return fault
            trial = self._run("the published code under the change's tests", parts.trial)
            return self._after_passing() if trial.passed else self._after_failing(trial)
        except CannotJudge as error:
            return self._proof("unknown", str(error).rstrip("."))

    def _fault_of_change(self, receipt: str = "missing") -> Proof | None:
        """Run the whole change in a copy, which leaves the user's files alone whatever it does."""
        run = self._run("the change", {})
        if run.passed:
            self.passed_in_a_copy = run
            return None
        is_doubtful = receipt == "passed" or self._lacks_something(run)
        if receipt != "failed" and not is_doubtful and (control := self._failed_control()):
            return self._without_control(control)
        if receipt == "failed" or not is_doubtful:
            return self._proof("not-proven", f"gate '{self._gate}' fails on the change", run)
        reason = f"gate '{self._gate}' fails on a copy of the change{self._lacking()}"
        hint = "" if receipt == "passed" else "; `p8 gate` shows whether it fails in place too"
        return self._proof("unknown", reason + hint, run)

    def _after_failing(self, trial: GateRun) -> Proof:
        control = self._failed_control()
        if control and not self._had_no_tests(control):
            return self._without_control(control)
        # The control cannot vouch for what only the new tests need.
        is_doubtful = control or self._lacks_something(trial)
        if is_doubtful and not self.passed_in_a_copy and (fault := self._fault_of_change("passed")):
            return fault
        if failures.could_not_load(trial.output, self._parts.others):
            reason = "without the change the tests cannot even load; that is all that was shown"
            return self._proof("load-only", reason, trial)
        reason = f"gate '{self._gate}' fails without the change's other edits, and passes with them"
        return self._proof("proven", reason, trial)

    def _after_passing(self) -> Proof:
        if self._parts.tangled:
            return self._tangled()
        if self._tests_name_the_code() and self._ignores_the_copy():
            reason = (
                f"gate '{self._gate}' passes even with the copy's code spoiled, so it tests code "
                "from elsewhere, such as an installed or built copy of the change"
            )
            return self._proof("unknown", reason)
        return self._proof("not-proven", "the tests pass without the change's other edits too")

    def _without_control(self, control: GateRun) -> Proof:
        reason = (
            f"gate '{self._gate}' fails on the published code and tests too: "
            f"it was failing already, or a copy lacks what it needs{self._lacking()}"
        )
        return self._proof("unknown", reason, control)

    def _tangled(self) -> Proof:
        path = self._parts.tangled[0]
        return self._proof("unknown", f"the tests in {path} cannot be separated from its code")

    def _failed_control(self) -> GateRun | None:
        if self._is_known("control"):
            self._say("p8: the control, on the published code and tests, has passed before")
            return None
        run = self._run("the published code and tests, as a control", self._parts.published)
        if not run.passed:
            return run
        self._remember("control")
        return None

    def _had_no_tests(self, control: GateRun) -> bool:
        """A project's first test has no control but the change itself."""
        published = self._change.published().files()
        is_first = not any(self._is_test(path) and kinds.is_source(path) for path in published)
        return is_first and failures.found_no_tests(control.output, self._parts.tests)

    def _ignores_the_copy(self) -> bool:
        endings = sorted({os.path.splitext(path)[1] for path in self._edited_code()})
        if self._is_known("canary", *endings):
            return False
        files = self._change.published().files()
        code = [p for p in files if p.endswith(tuple(endings)) and not self._is_test(p)]
        spoiled = dict.fromkeys((path for path in code if not holds_settings(path)), _SPOILED)
        # Its failure is expected, and would only bury the trial's output.
        what = "the same with its code spoiled, to be sure that the gate reads it"
        if self._run(what, self._parts.trial | spoiled, is_shown=False).passed:
            return True
        self._remember("canary", *endings)
        return False

    def _edited_code(self) -> list[str]:
        return [f.path for f in self._parts.others if f.old and kinds.is_source(f.path)]

    def _tests_name_the_code(self) -> bool:
        """Tests that name none of the edited code pass either way, wherever the code comes from."""
        names = {name for path in self._edited_code() for name in re.findall(r"\w+", path)[:-1]}
        texts = (
            text_of(Disk(self._change.repo.root).blob(path)) or "" for path in self._parts.tests
        )
        return any(names.intersection(re.findall(r"\w+", text)) for text in texts)

    def _lacks_something(self, run: GateRun) -> bool:
        tests = (file for file in self._change.files if file.path in self._parts.tests)
        added = "\n".join(added_text(text_of(f.old) or "", text_of(f.new) or "") for f in tests)
        return failures.may_be_the_copy(run.output, added, self._copier.left_out)

    def _lacking(self) -> str:
        left_out = ", ".join(sorted(self._copier.left_out)[:3])
        return f" (left out, as built or too large: {left_out})" if left_out else ""

    def _record(self, *kind: str) -> str:
        """Where a control is kept. Other ignored files or tools could give it another result."""
        repo, gate = self._change.repo, self._law.config["gates"][self._gate]
        ignored = sorted(path for path in self._copier.ignored if not is_cache(path))
        tools = [os.environ.get(name) for name in ("PATH", "PYTHONPATH", "VIRTUAL_ENV")]
        name = state.file_name(kind, self._base, gate["run"], gate["sandbox"], ignored, tools)
        return state.places(repo, "controls", f"{name}.json")[0]

    def _is_known(self, *kind: str) -> bool:
        return not self._afresh and state.read(self._record(*kind)) is not None

    def _remember(self, *kind: str) -> None:
        state.write(self._record(*kind), {"gate": self._gate, "base": self._base, "kind": kind})

    def _run(self, what: str, swaps: Swaps, *, is_shown: bool = True) -> GateRun:
        """Raise CannotJudge if the run did not come to an end of its own."""
        self._say(f"p8: running {what}")
        lines: deque[str] = deque(maxlen=_KEPT_LINES)
        started = last = time.monotonic()

        def show(line: str) -> None:
            nonlocal last
            lines.append(line.replace(f"{copy.root}{os.sep}", ""))
            if is_shown:
                last = time.monotonic()
                self._say(lines[-1])

        def should_stop() -> bool:
            nonlocal last
            if time.monotonic() - last > _QUIET_SECONDS:
                last = time.monotonic()
                self._say(f"p8: still running, after {last - started:.0f} s")
            return self._watch.stop()

        with self._copier.copy(swaps) as copy:
            line = self._copier.moved(self._law.config["gates"][self._gate]["run"])
            place = running.Place(copy, line, self._copier.environment())
            before = {} if swaps else trees.working(copy).files
            run = running.run_at(place, self._law, self._gate, show, should_stop)
            if before:  # only a gate that leaves the change's files alone earns a receipt
                after = trees.working(copy).files
                run = run._replace(changed=[p for p in before if after.get(p) != before[p]])
        if run.status is None or run.status in _KILLED:
            raise CannotJudge(f"a run was cut short, which shows nothing: {run.detail}")
        return run._replace(output="\n".join(list(lines)[1:-1]))  # without p8's own two lines

    def _say(self, line: str) -> None:
        if self._watch.progress:
            self._watch.progress(printable(mask(line, self._law)))

    def _proof(self, result: ProofState, reason: str, run: GateRun | None = None) -> Proof:
        return Proof(
            result, reason, tuple(self._parts.tests), failures.gist(run.output) if run else ""
        )
