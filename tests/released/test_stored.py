"""All that the release stored opens whole after an upgrade, and its hooks still fire."""

import json

import pytest

from tests.bad_commits import assert_only_the_good_commit_passes
from tests.released.promises import broken
from tests.released.usage import AGENT_SETTINGS, CHAIN, OWN_HOOK, QUESTIONS, REASONS, leak
from tests.runs.loop.project import FIX, FIXED

pytestmark = pytest.mark.xdist_group("released")
FORCE_PUSH = {"command": "git push --force origin main"}
BEFORE_SHELL = {
    "claude": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": FORCE_PUSH},
    "codex": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": FORCE_PUSH},
    "cursor": {"hook_event_name": "beforeShellExecution", **FORCE_PUSH},
    "copilot": {"toolName": "bash", "toolArgs": json.dumps(FORCE_PUSH)},
    "gemini": {
        "hook_event_name": "BeforeTool",
        "tool_name": "run_shell_command",
        "tool_input": FORCE_PUSH,
    },
}


def test_the_comparison_sees_a_lost_key_a_lost_item_and_a_changed_value():
    old = {"code": 1, "message": "Old words", "findings": [{"rule": "a"}, {"rule": "b"}]}
    assert not broken(old, old | {"message": "New words", "more": 1})
    assert len(broken(old, {"code": 0, "findings": [{"rule": "a"}]})) == 3
    assert broken(old, old | {"findings": []})


def test_each_command_answers_as_the_release_did_and_rewrites_nothing(home):
    faults = [f for q in QUESTIONS for f in broken(home.released_answer(q), home.ask(q), q)]
    assert faults == []
    assert home.repo.git("status", "--porcelain") == ""
    # The answers are worth comparing only if they rest on what was stored.
    assert len(home.released_answer("chain")["json"]["decisions"]) == 3
    assert "gates/false-claim" in str(home.released_answer("receipts"))
    assert "gates/failed" in str(home.released_answer("sign-off"))
    assert home.released_answer("baseline")["exit status"] == 0


def test_the_old_shims_block_each_bad_commit_and_push(home):
    repo = home.repo
    assert "FAIL" not in home.p8("doctor").out
    assert_only_the_good_commit_passes(repo)
    repo.git("push", "origin", "work")
    repo.commit(files={"app.py": leak(3)})
    assert "secrets/github-token" in repo.run("git", "push", "origin", "work").text
    assert "own hook ran" in repo.run("git", "commit", "--allow-empty", "-m", "Mark it").text


def test_the_old_merge_driver_keeps_both_sides_and_the_old_seals(home):
    repo, sealed = home.repo, home.repo.read(CHAIN)
    for branch in ("work", "main"):
        repo.git("switch", branch)
        home.p8("decision", "add", f"Decide on {branch}", *REASONS)
        repo.git("commit", "-am", f"Record the decision on {branch}")
    repo.git("switch", "work")
    repo.git("merge", "main")
    assert repo.read(CHAIN).startswith(sealed.rstrip())
    assert {"Decide on work", "Decide on main"} <= {
        entry["title"] for entry in home.ask("chain")["json"]["decisions"]
    }
    home.p8("check")


def test_each_agents_old_settings_reach_the_guard_whose_log_goes_on(home):
    log = home.repo.path / ".git/p8/guard.log"
    (earlier,) = log.read_text().splitlines()
    for agent in AGENT_SETTINGS:
        assert '"deny"' in home.tell(agent, BEFORE_SHELL[agent])
    first, *later = log.read_text().splitlines()
    assert (first, len(later)) == (earlier, len(AGENT_SETTINGS))
    assert json.loads(earlier).keys() <= json.loads(later[0]).keys()


def test_a_turn_that_began_before_the_upgrade_answers_only_for_its_own_faults(home):
    stop = {"hook_event_name": "Stop", "stop_hook_active": False}
    home.repo.write({"draft.py": leak(2)})
    assert '"block"' not in home.tell("claude", stop)
    home.repo.write({"new.py": leak(4)})
    assert "new.py" in json.loads(home.tell("claude", stop))["reason"]


def test_a_halted_loop_resumes(home):
    (home.path / "writer/turns.json").write_text(json.dumps([FIX]))
    loop = home.p8("loop", "resume", "--max-rounds", "3", "--format", "json").json
    assert [round_["result"] for round_ in loop["rounds"]] == ["failed", "passed"]
    assert home.repo.git("show", f"{loop['branch']}:cart.py") == FIXED.strip()


def test_the_baseline_keeps_its_entries_when_it_grows(home):
    earlier = home.repo.read(".p8/baseline.yaml").splitlines()
    home.repo.stage({"fixtures/new.py": leak(5)})
    home.p8("baseline")
    assert set(earlier) < set(home.repo.read(".p8/baseline.yaml").splitlines())


def test_init_again_keeps_the_teams_files(home):
    home.p8("init")
    assert home.repo.git("status", "--porcelain") == ""
    assert "FAIL" not in home.p8("doctor").out


def test_update_knows_all_that_the_release_wrote_for_unedited(home):
    assert home.repo.p8("update", "--check").code == 1
    said = home.repo.p8("update").out
    assert ("pre-commit: refreshed" in said, "edited" in said) == (True, False)
    assert home.repo.p8("update", "--check").code == 0
    assert "FAIL" not in home.p8("doctor").out


def test_uninstall_takes_out_what_the_release_put_in(home):
    home.p8("uninstall")
    hooks = [h for h in (home.repo.path / ".git/hooks").iterdir() if h.suffix != ".sample"]
    assert [(hook.name, hook.read_text()) for hook in hooks] == [("pre-commit", OWN_HOOK)]
    assert json.loads(home.repo.read(".claude/settings.json")) == {"model": "opus"}
    assert home.repo.run("git", "grep", "-l", "p8 hook").out == ""
    assert "p8" not in home.repo.git("config", "--local", "--name-only", "--list").replace(
        "p8-loop", ""
    )
