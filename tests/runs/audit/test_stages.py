import json
import sys

import pytest

from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.judge.force import law_in_force
from p8git.runs import stages
from p8git.runs.stages import Occasion, verdict_at
from tests.runs.audit.standins import PRICES, claude_log, decision, fault, python_line
from tests.scratch import P8, fake_token

TEST = python_line("open('../runs', 'a').write('x'); exit('[1:]' in open('cart.py').read())")
MENDED = {"cart.py": f"{PRICES}# mended\n"}


def runs(repo):
    return len((repo.path.parent / "runs").read_text())


def end_turn(scratch, **options):
    with Repo(scratch.path) as repo:
        change = modes.branch(repo)
        law = law_in_force(change)
        verdict = verdict_at(change._replace(stage="turn"), law, Occasion(**options))
    return [
        finding.rule for finding in verdict.findings if finding.rule.startswith(("gates", "audit"))
    ]


@pytest.fixture
def pushing(project):
    def make(**push):
        repo = project(gates={"test": TEST}, require={"push": push})
        repo.add_remote()
        hook = repo.path / ".git/hooks/pre-push"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(f'#!/bin/sh\nexec "{P8}" hook pre-push "$@"\n'.replace("\\", "/"))
        hook.chmod(0o755)
        repo.commit("Skip the first price in totals")
        return repo

    return make


def test_a_push_needs_its_gates_to_pass_on_the_commit_and_not_on_the_working_tree(pushing):
    repo = pushing(gates=["test"])
    assert "gates/failed" in repo.run("git", "push").text
    repo.write(MENDED)
    assert repo.p8("gate").code == 0
    refused = repo.run("git", "push")
    assert (refused.code, "gates/unproven" in refused.text) == (1, True)
    repo.commit("Count the first price again")
    repo.write({"notes.txt": "Not for pushing."})
    repo.git("push")
    assert runs(repo) == 2


def test_putting_other_work_aside_lets_a_push_run_its_gates(pushing):
    repo = pushing(gates=["test"])
    repo.commit("Count the first price again", MENDED)
    repo.write({"notes.txt": "Not for pushing."})
    assert "git stash -u" in repo.run("git", "push").text
    repo.git("stash", "-u")
    repo.git("push")
    assert runs(repo) == 1


def test_a_push_waits_for_a_required_deep_audit(pushing, model):
    repo = pushing(audit="deep")
    model.says(status=1)
    refused = repo.run("git", "push")
    assert (refused.code, refused.text.count("error[audit/required]")) == (1, 3)
    model.says({"findings": []})
    repo.git("push")


def test_a_law_that_requires_nothing_loads_no_engine(project):
    code = (
        "import sys; from p8git.judge import judge, modes; from p8git.core.git.repo import Repo\n"
        "from p8git.judge.force import law_in_force; from p8git.runs.stages import *\n"
        "change = modes.branch(Repo()); law = law_in_force(change); plain = judge(change, law)\n"
        "before = set(sys.modules); stages = (change._replace(stage=s) for s in ('push', 'turn'))\n"
        "print([verdict_at(staged, law, Occasion()) == plain for staged in stages])\n"
        "print(set(sys.modules) - before, 'p8git.runs.processes' in before)"
    )
    repo = project(gates={"test": TEST})
    repo.commit()
    assert repo.run(sys.executable, "-c", code).out == "[True, True]\nset() False\n"


def test_a_turn_runs_its_gates_until_they_pass_on_that_tree(project):
    repo = project(gates={"test": TEST}, require={"turn": {"gates": ["test"]}})
    assert end_turn(repo) == ["gates/failed"]
    repo.write(MENDED)
    assert end_turn(repo) == end_turn(repo) == []
    assert runs(repo) == 2


def test_the_turns_auditor_follows_up_its_findings_even_across_a_failure(project, model):
    repo = project(require={"turn": {"audit": "pair"}})
    model.says({"findings": [fault()]})
    assert end_turn(repo, intent="All done.") == ["audit/blocker"]
    repo.write(MENDED)
    model.says(status=1)
    assert end_turn(repo) == ["audit/required"]
    model.says({"findings": []})
    assert end_turn(repo) == end_turn(repo) == []
    assert ["The first price is dropped." in p for p in model.prompts] == [False, True, True]


def test_a_turns_audit_keeps_to_its_time_limit(project, model, monkeypatch):
    monkeypatch.setattr(stages, "_TURN_SECONDS", 1)
    model.says(hang=99)
    assert end_turn(project(require={"turn": {"audit": "pair"}})) == ["audit/required"]


def test_an_agent_that_p8_started_starts_no_other(project, model, monkeypatch):
    monkeypatch.setenv("P8_MODEL_CALL", "1")
    assert end_turn(project(require={"turn": {"audit": "pair"}})) == model.prompts == []


def test_a_content_auditor_clears_no_static_finding(project):
    repo = project(require={"signoff": {"audit": "pair"}})
    repo.write({"settings.py": f"token = '{fake_token()}'\n"})
    result = repo.p8("signoff", "--format", "json")
    assert {"name": "audit", "ran": True} in result.json["checks"]
    assert (result.code, result.rules()) == (1, ["secrets/github-token"])


def test_capture_waits_for_six_turns_and_then_reads_only_what_is_new(project, model, tmp_path):
    repo, log = project(require={"turn": {"capture": True}}), tmp_path / "session.jsonl"
    model.says({"decisions": [decision()]}, when="Use SQLite")
    turns, outcomes = [], []
    for number in range(1, 13):
        turns += ["Use SQLite, not Postgres" if number == 2 else f"ask {number};", "ok"]
        log.write_text(claude_log(*turns) + '{"type": "user", "mess')
        outcomes += [(number, rule) for rule in end_turn(repo, transcript=str(log))]
    assert outcomes == [(6, "audit/captured")]
    first, second = model.prompts
    assert [n for n in range(3, 13) if f"ask {n};" in first] == [3, 4, 5, 6]
    assert [n for n in range(3, 13) if f"ask {n};" in second] == [7, 8, 9, 10, 11, 12]


def test_a_long_turn_is_captured_at_once_and_again_if_that_failed(project, model, tmp_path):
    repo, log = project(require={"turn": {"capture": True}}), tmp_path / "session.txt"
    log.write_text("User: " + "words " * 1400)
    model.says(status=1)
    assert end_turn(repo, transcript=str(log)) == ["audit/not-captured"]
    model.says({"decisions": []})
    assert end_turn(repo, transcript=str(log)) == end_turn(repo, transcript=str(log)) == []
    assert len(model.prompts) == 2
    log.write_text("User: " + "other " * 1400)
    end_turn(repo, transcript=str(log))
    assert model.prompts[2].count("other ") >= 1399


@pytest.mark.parametrize(
    ("law", "message"),
    [
        ("gates: {test: x}\nrequire: {push: {gates: [tests]}}", ":3: 'tests' is not an entry"),
        ("require: {turn: {audit: pair}}", ":2: require needs a model"),
        ("models: {a: {url: 'http://localhost/v1'}}", "needs 'model'"),
        ("models: {a: {timeout: 3}}", "either 'command' or 'url'"),
        ("models: {a: {command: [x]}}\naudit: {model: b}", ":3: 'b' is not an entry"),
    ],
)
def test_a_law_that_could_not_be_met_is_refused_with_its_line(repo, law, message):
    repo.write({".p8.yaml": f"version: 1\n{law}\n"})
    result = repo.p8("gate")
    assert (result.code, message in result.err) == (2, True)


def test_an_agents_stop_hook_captures_gates_and_audits(project, model, tmp_path):
    def stop():
        event = {"hook_event_name": "Stop", "session_id": "1", "stop_hook_active": False}
        event |= {"cwd": str(repo.path), "transcript_path": str(log)}
        return repo.spawn("hook", "claude", stdin=json.dumps(event)).out

    turn = {"gates": ["test"], "audit": "pair", "capture": True}
    repo = project(
        gates={"test": "exit 0"}, require={"turn": turn}, audit={"capture": {"turns": 1}}
    )
    log = tmp_path / "session.jsonl"
    log.write_text(claude_log("Use SQLite, not Postgres", "Done."))
    model.says({"findings": [fault()], "decisions": [decision()]})
    answer = json.loads(stop())
    assert answer["decision"] == "block"
    assert "The first price is dropped." in answer["reason"]
    assert "Store orders in SQLite" in repo.read("docs/decisions/chain.md")
    assert "test: passed" in model.prompts[1]
    repo.write(MENDED)
    model.says({"findings": []})
    assert "block" not in stop()
