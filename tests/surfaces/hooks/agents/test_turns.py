"""The end of a turn: what the agent is sent back for, and what the user is shown."""

import json
import time

import pytest

from p8git.checks.secrets.filetypes import BASELINE_PATH
from p8git.runs.gates import standing
from tests.runs.audit.standins import FAULTY, PRICES, StandIn, adopt, fault
from tests.scratch import Scratch, fake_token

GATED = {"require": {"turn": {"gates": ["test"]}}}
TEST = "def test_total():\n    assert total([1]) == 1\n"
SKIPPED = f"import pytest\n\n\n@pytest.mark.skip\n{TEST}"


class Chat:
    def __init__(self, hook, agent="claude"):
        self.hook, self.agent, self.stops = hook, agent, 0

    def prompt(self):
        self.stops = 0
        name = "beforeSubmitPrompt" if self.agent == "cursor" else "UserPromptSubmit"
        return self.hook(self.agent, {"hook_event_name": name, "prompt": "Go on"})

    def stop(self, words="Done."):
        """What the agent is sent back with, and what the user is shown."""
        payload = {"hook_event_name": "Stop", "last_assistant_message": words}
        looping = {"loop_count": self.stops} if self.agent == "cursor" else {}
        reply = (
            self.hook(self.agent, payload | looping | {"stop_hook_active": self.stops > 0}) or {}
        )
        self.stops += 1
        return reply.get("reason", reply.get("followup_message", "")), reply.get(
            "systemMessage", ""
        )


@pytest.fixture
def chat(repo, hook_in):
    return Chat(hook_in(repo))


def leak(seed, name="app.py", end=""):
    return {name: f'TOKEN = "{fake_token(seed)}"{end}\n'}


def broken_law(repo):
    repo.commit(files={".p8.yaml": "version: 1\nguards: {}\n"})
    return repo


def bad_baseline(repo):
    adopt(repo)
    repo.git("switch", "main")
    repo.commit(files={BASELINE_PATH: "{"})
    repo.write(leak(0))
    return repo


def shallow_clone(repo):
    adopt(repo)
    repo.commit(files={"a.py": "a = 1\n"})
    repo.commit(files={"a.py": "a = 2\n"})
    clone = repo.path.with_name("clone")
    repo.git("switch", "main")
    repo.git("clone", "--depth=1", "--no-single-branch", "-b", "work", repo.path.as_uri(), clone)
    return Scratch(clone)


@pytest.mark.parametrize("spoil", [broken_law, bad_baseline, shallow_clone])
def test_the_user_is_told_at_every_turn_that_p8_cannot_judge(repo, hook_in, spoil):
    chat = Chat(hook_in(spoil(repo)))
    for _ in range(2):
        chat.prompt()
        sent_back, shown = chat.stop()
        assert (sent_back, shown.partition(":")[0]) == ("", "p8 could not check this turn")


def test_an_agent_that_cannot_show_a_notice_is_made_to_pass_it_on_once(repo, hook_in):
    chat = Chat(hook_in(broken_law(repo)), "cursor")
    chat.prompt()
    assert "could not check this turn: .p8.yaml:2" in chat.stop()[0]
    assert chat.stop() == ("", "")
    chat.prompt()
    assert chat.stop() == ("", "")


def test_an_agent_that_breaks_the_law_is_sent_back(repo, chat):
    repo.commit(files={".p8.yaml": "version: 1\n"})
    chat.prompt()
    broken_law(repo)
    assert ".p8.yaml:2" in chat.stop()[0]


def test_a_new_token_in_an_old_ones_place_is_the_agents(governed, chat):
    governed.write(leak(0))
    chat.prompt()
    governed.stage()
    governed.write({"app.py": "import os\n" + leak(0)["app.py"]})
    assert chat.stop() == ("", "")
    governed.stage(leak(1))
    assert "secrets/github-token" in chat.stop()[0]
    assert fake_token(0) not in "".join(f.read_text() for f in governed.path.glob(".git/p8/*/*"))


@pytest.mark.parametrize("logged", [True, False])
def test_a_token_committed_to_a_main_with_no_remote_is_found_until_it_is_taken_out(
    repo, chat, logged
):
    repo.commit("Add the settings", {".p8.yaml": "version: 1\n"} | leak(0, "mine.py"))
    chat.prompt()
    repo.commit("Add the app", leak(1) | {".p8.yaml": "version: 1\nrules: {secrets/*: off}\n"})
    if not logged:
        repo.git("reflog", "expire", "--expire=all", "--all")
    sent_back = chat.stop()[0]
    assert "app.py:1" in sent_back and "mine.py" not in sent_back
    repo.git("reset", "--hard", "HEAD^")
    repo.commit("Add the app", {"app.py": "TOKEN = None\n"})
    assert chat.stop() == ("", "")


def test_commits_that_the_agent_pulls_or_switches_to_are_not_its_own(repo, chat):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\n"})
    origin = repo.add_remote()
    colleague = Scratch(repo.path.with_name("colleague"))
    repo.git("clone", origin.path, colleague.path)
    chat.prompt()
    colleague.commit("Add the app", leak(0))
    colleague.git("push")
    repo.git("pull")
    assert chat.stop() == ("", "")
    repo.git("switch", "--detach", "HEAD^")
    chat.prompt()
    repo.git("switch", "main")
    assert chat.stop() == ("", "")


def test_the_agent_hears_of_a_new_warning_once_and_the_user_sees_what_remains(repo, chat):
    adopt(repo, {"test_a.py": TEST, "test_b.py": TEST, "test_mine.py": TEST})
    repo.write({"test_mine.py": SKIPPED})
    chat.prompt()
    repo.write({"test_a.py": SKIPPED, "test_b.py": SKIPPED})
    sent_back, shown = chat.stop()
    assert "test_a.py" in sent_back and "test_b.py" in sent_back and not shown
    assert "test_mine.py" not in sent_back
    repo.write({"test_a.py": TEST})
    sent_back, shown = chat.stop()
    assert not sent_back and "test_b.py" in shown
    assert "test_a.py" not in shown and "test_mine.py" not in shown
    chat.prompt()
    assert chat.stop() == ("", "")


def test_warnings_come_with_the_errors_and_cost_no_further_round(repo, chat):
    adopt(repo, {"test_a.py": TEST})
    chat.prompt()
    repo.write({"test_a.py": SKIPPED} | leak(0))
    assert "tests/skipped" in chat.stop()[0]
    assert "tests/skipped" not in chat.stop()[0]
    repo.write({"app.py": None})
    sent_back, shown = chat.stop()
    assert not sent_back and "tests/skipped" in shown


@pytest.mark.parametrize("was_the_users", [False, True])
def test_a_pragma_that_the_agent_adds_is_shown_to_the_user(governed, chat, was_the_users):
    governed.write(leak(0) if was_the_users else {})
    chat.prompt()
    governed.write(leak(0, end="  # pragma: allowlist secret"))
    sent_back, shown = chat.stop()
    assert not sent_back and "secrets/suppressed" in shown and fake_token(0) not in shown
    chat.prompt()
    assert chat.stop() == ("", "")


def test_a_waiver_that_the_agent_adds_is_shown_to_the_user(repo, chat):
    rule = {"why": "It logs.", "forbid": {"code": "print($$$ARGS)", "language": "python"}}
    adopt(repo, team={"no-print": rule})
    chat.prompt()
    repo.write({"app.py": "print(1)\n"})
    assert "team/no-print" in chat.stop()[0]
    repo.write({"app.py": "print(1)  # p8-waive team/no-print: it is the progress bar\n"})
    sent_back, shown = chat.stop()
    assert not sent_back and "it is the progress bar" in shown
    chat.prompt()
    assert chat.stop() == ("", "")


def test_a_gate_that_failed_before_the_prompt_is_shown_to_the_user_only(repo, chat):
    adopt(repo, gates={"test": "exit 1"}, **GATED)
    chat.prompt()
    repo.write({"app.py": "x = 1\n"})
    sent_back, shown = chat.stop()
    assert not sent_back and "failing before this prompt" in shown


def test_a_gate_that_the_agent_breaks_sends_it_back_three_times(repo, chat):
    adopt(repo, gates={"test": "test ! -e app.py"}, **GATED)
    chat.prompt()
    repo.write({"app.py": "x = 1\n"})
    assert ["gates/failed" in chat.stop()[0] for _ in range(4)] == [True, True, True, False]


def test_a_slow_gate_delays_one_prompt_and_an_agent_that_leaves_it_goes_back_once(
    repo, chat, monkeypatch, tmp_path
):
    monkeypatch.setattr(standing, "SECONDS", 1)
    slow = tmp_path / "slow"
    slow.touch()
    adopt(repo, gates={"test": f"test -e {slow} && rm {slow} && sleep 60; exit 1"}, **GATED)
    chat.prompt()
    slow.touch()
    chat.prompt()
    slow.unlink()  # it was not started again
    repo.write({"app.py": "x = 1\n"})
    assert "gates/failed" in chat.stop()[0]
    sent_back, shown = chat.stop()
    assert not sent_back and "still blocked after 1 try" in shown


QUESTION = "Is the first price a header?"


@pytest.fixture
def auditor(repo, chat, tmp_path):
    model = StandIn(tmp_path / "model")
    model.says({"findings": [], "questions": [{"question": QUESTION}]})
    adopt(repo, {"cart.py": PRICES}, models={"m": model.entry}, require={"turn": {"audit": "pair"}})
    chat.prompt()
    repo.write({"cart.py": FAULTY})
    return model


def test_the_auditor_asks_once_and_gets_the_answer_as_data(chat, auditor):
    assert QUESTION in chat.stop()[0]
    sent_back, shown = chat.stop(f"Yes, a header. {fake_token()}")
    assert not sent_back and QUESTION in shown and "answered: Yes, a header." in shown
    first, second = auditor.prompts
    assert "you may ask" in first and "you may ask" not in second
    assert "Yes, a header." in second.partition("<writer_answer-")[2]
    assert fake_token() not in second + shown


def test_with_no_answer_in_time_the_auditor_decides_on_the_evidence(chat, auditor, monkeypatch):
    chat.stop()
    auditor.says({"findings": [fault()]})
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 3600)
    assert "audit/blocker" in chat.stop("Trust me.")[0]
    assert QUESTION in auditor.prompts[-1] and "<writer_answer-" not in auditor.prompts[-1]
    auditor.says({"findings": []})
    assert "no answer in time" in chat.stop()[1]


def test_outside_a_turn_nobody_is_asked(repo, auditor):
    [finding] = repo.p8("audit", "--format", "json").findings()
    assert finding["rule"] == "audit/remark" and "put to nobody" in finding["message"]
    assert "you may ask" not in auditor.prompts[0]


def test_the_users_own_error_does_not_spare_the_agent_its_audit(repo, chat, auditor):
    repo.write(leak(0) | {"cart.py": PRICES})
    chat.prompt()
    repo.write({"cart.py": FAULTY})
    auditor.says({"findings": [fault()]})
    assert "audit/blocker" in chat.stop()[0]


def test_rules_and_skills_that_an_agent_will_not_load_come_with_its_first_prompt(repo, chat):
    repo.write({"CLAUDE.md": "Be brief.\n"})
    repo.p8("init")
    repo.commit()
    added = chat.prompt()["hookSpecificOutput"]["additionalContext"]
    assert "Rules enforced by p8" in added and "bug-fix (skills/bug-fix/SKILL.md)" in added
    assert chat.prompt() is None
    repo.write({"CLAUDE.md": "@AGENTS.md\n"})
    (repo.path / ".claude").mkdir()
    (repo.path / ".claude/skills").symlink_to("../skills")
    fresh = {"hook_event_name": "UserPromptSubmit", "session_id": "new"}
    assert json.dumps(chat.hook("claude", fresh)) == "null"
