"""The loop itself. What comes next follows from the saved state alone, so any run can resume."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from p8git.checks.secrets.masking import mask
from p8git.core.errors import CannotJudge
from p8git.core.findings import Finding
from p8git.core.git import workspace
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.core.showing import render_finding
from p8git.core.text import counted, printable
from p8git.runs.audit import rules as audit
from p8git.runs.gates.running import GateRun, run_gates
from p8git.runs.loop import inspection, progress, prompts, rules
from p8git.runs.loop.inspection import Bench
from p8git.runs.loop.state import Loop, Round, Stage, Status, Store, now
from p8git.runs.loop.stories import read_stories
from p8git.runs.models import asking

MAX_IDLE_FIXES = 3
_MAX_PLAN = 20_000  # characters


class _Halt(Exception):
    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


def drive(repo: Repo, store: Store, loop: Loop, law: Law, say: Callable[[str], None]) -> None:
    """Work until the loop passes or halts, which its status then tells. Hold the store's claim."""
    was_tidied = loop.status != "interrupted"
    loop.status, loop.reason = "running", ""
    store.save(loop)
    try:
        with workspace.open_workspace(repo, loop.worktree, loop.branch, loop.head) as place:
            bench = Bench(place, law, say, lambda: store.request() == "stop")
            if was_tidied and _awaits_judgement(loop):
                # Any edit here is the user's, and judging would discard it.
                message = "chore: keep the edits made while the loop was halted"
                loop.head = workspace.commit_all(place, loop.branch, loop.head, message)
            while not loop.passed:
                _step(loop, store, bench)
                store.save(loop)
    except _Halt as halt:
        loop.status, loop.reason = halt.status, halt.reason
    except CannotJudge as error:
        loop.status, loop.reason = "failed", mask(str(error), law)
        raise
    finally:
        if loop.status != "running":  # else it was interrupted, and the last save stands
            store.save(loop)


def next_stage(loop: Loop) -> Stage | None:
    """None once all is done."""
    last = loop.rounds[-1] if loop.rounds else None
    if loop.strategy == "team" and not loop.plan:
        return "plan"
    if loop.strategy != "qa" and not loop.stories:
        return "prd"
    if last and last.result == "failed":
        return "fix"
    if loop.strategy == "qa":
        return None if last else "change"
    if loop.story:
        return "implement"
    is_verified = last and last.stage == "verify"
    return "verify" if loop.strategy == "team" and not is_verified else None


def _awaits_judgement(loop: Loop) -> bool:
    return bool(loop.rounds) and loop.rounds[-1].result == "unjudged"


def _step(loop: Loop, store: Store, bench: Bench) -> None:
    if _awaits_judgement(loop):
        _judge(loop, bench)
        return
    stage = next_stage(loop)
    if stage is None:
        _finish(loop)
        return
    _halt_if_due(loop, store, stage)
    if loop.red_at_start is None:
        bench.say("p8: running the gates on the untouched code")
        runs = _run_gates(loop, bench, inspection.requirements(loop, bench).gates)
        loop.red_at_start = [run.gate for run in runs if not run.passed]
        workspace.restore(bench.workspace, loop.branch, loop.head)
        return
    story = f" story {loop.story} of {len(loop.stories)}" if loop.story else ""
    bench.say(f"p8: round {len(loop.rounds) + 1}: {stage}{story}")
    if stage == "verify":
        loop.rounds.append(Round(stage, None, now()))
    else:
        _work(loop, store, bench, stage)


def _halt_if_due(loop: Loop, store: Store, stage: Stage) -> None:
    if request := store.request():
        raise _Halt("stopped" if request == "stop" else "paused", "on request")
    if loop.idle_fixes >= MAX_IDLE_FIXES:
        raise _Halt("stalled", f"{MAX_IDLE_FIXES} fixes in a row made no progress")
    if stage != "verify" and agent_rounds(loop) >= loop.max_rounds:
        raise _Halt("out-of-rounds", f"its limit is {counted(loop.max_rounds, 'round')}")


def agent_rounds(loop: Loop) -> int:
    return sum(round_.stage != "verify" for round_ in loop.rounds)


def _work(loop: Loop, store: Store, bench: Bench, stage: Stage) -> None:
    """Give the agent one turn, and commit or take in what it made."""

    def show(text: str) -> None:
        for line in mask(text, bench.law).splitlines():
            bench.say(f"  {printable(line)}")

    round_ = Round(stage, loop.story, now())
    answer = asking.ask(
        bench.law,
        loop.agent,
        prompts.prompt(loop, bench.law, stage),
        cwd=loop.worktree,
        on_output=show,
        stop=bench.stop,
    )
    _halt_if_stopped(bench)
    text = mask(answer.text, bench.law)
    store.keep_answer(len(loop.rounds) + 1, text)
    problem = answer.problem or ""
    if "did not start" in problem and not text:
        raise CannotJudge(problem)
    is_writing = stage in ("plan", "prd")
    # An agent that edits files need not say anything.
    if problem and (is_writing or not problem.endswith("gave an empty answer")):
        round_.findings.append(rules.AGENT_FAILED.finding(problem))

    if is_writing:
        workspace.restore(bench.workspace, loop.branch, loop.head)
        if not round_.findings:
            round_.findings += _take_in(loop, stage, text)
        loop.rounds.append(round_)
        _conclude(loop, bench, {})
        return
    message = prompts.commit_message(loop, stage, text)
    loop.head = workspace.commit_all(bench.workspace, loop.branch, loop.parent, message)
    round_.commit = loop.head if loop.head != loop.parent else None
    loop.rounds.append(round_)


def _take_in(loop: Loop, stage: Stage, answer: str) -> list[Finding]:
    if stage == "plan":
        loop.plan = answer.strip()[-_MAX_PLAN:]
        return []
    with suppress(ValueError, RecursionError):
        loop.stories = read_stories(answer)
    for story in loop.stories:
        story.done = False  # only the user's own PRD can say otherwise
    return [] if loop.stories else [rules.NO_STORIES.finding("the answer lists no stories.")]


def _judge(loop: Loop, bench: Bench) -> None:
    round_ = loop.rounds[-1]
    needs = inspection.requirements(loop, bench)
    runs = _run_gates(loop, bench, needs.gates)
    found = [*round_.findings, *inspection.inspect(loop, bench, needs, runs)]
    _halt_if_stopped(bench)
    if needs.audit != "none" and all(finding.severity != "error" for finding in found):
        found += inspection.criticise(loop, bench)
        workspace.restore(bench.workspace, loop.branch, loop.head)
        _halt_if_stopped(bench)
        if unheard := [f for f in found if f.rule == audit.REQUIRED.id and f.severity == "error"]:
            raise _Halt("failed", unheard[0].message.rstrip("."))  # no edit could mend that

    round_.findings = found
    round_.gates = {run.gate: run.passed for run in runs}
    # A later commit cannot take a secret or a bad message out of this one, so it is replaced.
    if not any(finding.commit for finding in round_.blockers):
        loop.parent = loop.head
    _conclude(loop, bench, loop.gate_output)
    if round_.result == "passed":
        loop.accepted = loop.head
        if loop.story:
            loop.stories[loop.story - 1].done = True


def _run_gates(loop: Loop, bench: Bench, names: Sequence[str] | None) -> Sequence[GateRun]:
    """Run the gates on exactly what is committed."""
    workspace.restore(bench.workspace, loop.branch, loop.head)
    runs = run_gates(bench.workspace, bench.law, names, progress=bench.say, stop=bench.stop)
    # A formatter's edits stay, for the next round to commit.
    workspace.restore(bench.workspace, loop.branch, loop.head, keep_edits=True)
    _halt_if_stopped(bench)
    loop.gate_output = {run.gate: run.output for run in runs if not run.passed}
    return runs


def _halt_if_stopped(bench: Bench) -> None:
    if bench.stop():
        raise _Halt("stopped", "on request")


def _conclude(loop: Loop, bench: Bench, gate_output: dict[str, str]) -> None:
    *before, round_ = loop.rounds
    round_.result = "failed" if round_.blockers else "passed"
    if round_.blockers:
        round_.symptoms = progress.symptoms(round_.blockers, gate_output)
        attempts = [r.symptoms for r in before if r.symptoms and r.story == round_.story]
        round_.progress = progress.is_progress(round_.symptoms, attempts)
    # A team's fix is followed by a fresh verdict, and only that shows whether it helped.
    awaits_verdict = loop.strategy == "team" and round_.stage == "fix" and not round_.story
    if not (awaits_verdict and round_.result == "passed"):
        loop.idle_fixes = 0 if round_.progress else loop.idle_fixes + 1
    for finding in round_.blockers:
        bench.say(render_finding(finding))
    bench.say(f"p8: round {len(loop.rounds)} {round_.result}")


def standing_findings(loop: Loop) -> list[Finding]:
    """Those of the last round, and what the critic said of each story that it let pass."""
    judged = [round_ for round_ in loop.rounds if round_.result != "unjudged"]
    earlier = (f for round_ in judged[:-1] if round_.result == "passed" for f in round_.findings)
    latest = judged[-1].findings if judged else []
    return list(dict.fromkeys([*latest, *(f for f in earlier if f.rule.startswith("audit/"))]))


def _finish(loop: Loop) -> None:
    has_warning = any(finding.severity == "warning" for finding in standing_findings(loop))
    loop.status = "passed-with-warning" if has_warning else "passed"
