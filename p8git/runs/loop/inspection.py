"""Judging the work so far: the gates, the checks and the critic, all by the starting law."""

from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core.findings import Evidence, Finding
from p8git.core.git import workspace
from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge import judge, modes, policy, settle
from p8git.judge.policy import Asked, Requirements
from p8git.runs.audit.auditing import audit
from p8git.runs.audit.prompt import Brief
from p8git.runs.audit.questions import ANSWER_SECONDS, Exchange, pending
from p8git.runs.audit.rules import BLOCKER
from p8git.runs.gates.running import GateRun, must_pass
from p8git.runs.loop import cheating, prompts
from p8git.runs.loop.rules import NO_CHANGE
from p8git.runs.loop.state import Loop
from p8git.runs.models import asking
from p8git.runs.prove.proving import Watch
from p8git.runs.prove.stage import required_proof


class Bench(NamedTuple):
    """Where and by what a loop's work is judged."""

    workspace: Repo
    law: Law
    say: Callable[[str], None]
    stop: Callable[[], bool]


def _since(commit: str, loop: Loop, bench: Bench) -> Change:
    change = modes.commit_range(
        bench.workspace, commit, loop.head, law=loop.start, excluded=[commit]
    )
    return change._replace(branch=loop.branch, stage="round")


def requirements(loop: Loop, bench: Bench) -> Requirements:
    """What the policy asks of the last round, or before any, of the untouched code."""
    is_verifying = bool(loop.rounds) and loop.rounds[-1].stage == "verify"
    asked = Asked(audit=loop.strategy == "stories" or is_verifying, accounts=[loop.task])
    return policy.required(_since(loop.start, loop, bench), bench.law, asked)


def inspect(
    loop: Loop, bench: Bench, needs: Requirements, runs: Sequence[GateRun]
) -> list[Finding]:
    """The findings of the gates' `runs`, the proof and the checks. The errors are the blockers."""
    found = must_pass([run for run in runs if _is_due(run, loop)], bench.law)
    whole, proof = _since(loop.start, loop, bench), None
    if needs.proof and _is_at_last_story(loop):
        watch = Watch(bench.say, bench.stop)
        proof = required_proof(whole, bench.law, needs, watch, gates_pass=not found)
    found += _checked(whole, loop, bench, runs, Evidence(proof=proof))
    return _with_allowances(found, loop.allow)


def _with_allowances(findings: Sequence[Finding], allow: Sequence[str]) -> list[Finding]:
    return [
        finding.waive("allowed for this loop")
        if any(fnmatchcase(finding.rule, pattern) for pattern in allow)
        else finding
        for finding in dict.fromkeys(findings)
    ]


def _is_due(run: GateRun, loop: Loop) -> bool:
    """A gate that has never passed may wait for the last story, whose tests it may hold."""
    has_passed = run.gate not in (loop.red_at_start or ()) or any(
        round_.gates.get(run.gate) for round_ in loop.rounds if round_.result == "passed"
    )
    return has_passed or _is_at_last_story(loop)


def _is_at_last_story(loop: Loop) -> bool:
    return sum(not story.done for story in loop.stories) <= 1


def _checked(
    whole: Change, loop: Loop, bench: Bench, runs: Sequence[GateRun], evidence: Evidence
) -> Iterator[Finding]:
    law = bench.law
    yield from map(cheating.as_blocker, judge(whole, law, evidence).findings)
    if loop.accepted != loop.start:  # the tests of earlier stories are protected too
        latest = judge(_since(loop.accepted, loop, bench), law, only=["tests"])
        yield from map(cheating.as_blocker, latest.findings)
    mended = [run.gate for run in runs if run.passed and run.gate in (loop.red_at_start or ())]
    own = [*cheating.gate_edits(whole, law), *cheating.only_tests(whole, mended)]
    if not whole.files:
        own.append(NO_CHANGE.finding("no file differs from the commit that the loop began at."))
    yield from settle(own, law)


def criticise(loop: Loop, bench: Bench) -> Sequence[Finding]:
    """Have the auditor hold the current story's work against it; with none left, all the work."""
    change = _since(loop.accepted if loop.story else loop.start, loop, bench)
    if not change.files:  # an earlier story's work may have met this one
        change = _since(loop.start, loop, bench)
    if loop.story:
        story = loop.stories[loop.story - 1].text
        goal = [loop.task, f"Only this story of the task is due now:\n{story}"]
    else:
        goal = [loop.task, *(story.text for story in loop.stories)]
    earlier = [
        finding
        for round_ in loop.rounds[-2:-1]
        for finding in round_.blockers
        if finding.rule.startswith("audit/")
    ]
    brief = Brief(goal=goal, intent=loop.plan, earlier=earlier, exchange=Exchange(is_open=True))
    run = partial(audit, change, bench.law, model=loop.critic, progress=bench.say, stop=bench.stop)
    found = run(brief).findings
    if (asked := pending(found)) and not bench.stop():
        blockers = [finding for finding in found if finding.rule == BLOCKER.id]
        exchange = Exchange(asked, _answer(loop, bench, asked))
        found = run(brief._replace(earlier=[*earlier, *blockers], exchange=exchange)).findings
    return _with_allowances(found, loop.allow)


def _answer(loop: Loop, bench: Bench, questions: Sequence[str]) -> str:
    """The agent's answer to the auditor; empty if it gives none in time."""
    bench.say("p8: the auditor has questions for the agent")
    prompt = prompts.questions(loop, questions)
    answer = asking.ask(
        bench.law, loop.agent, prompt, cwd=loop.worktree, timeout=ANSWER_SECONDS, stop=bench.stop
    )
    workspace.restore(bench.workspace, loop.branch, loop.head)
    return "" if answer.problem else mask(answer.text, bench.law)
