import json
from pathlib import Path

import pytest

from p8git.core.git.repo import Repo
from p8git.judge import modes
from p8git.runs.loop.recipes import rewritten_recipes
from tests.runs.loop.project import BUGGY, FIX, FIXED, PYTHON, TESTS, blockers, rounds
from tests.scratch import P8, fake_token

SKIPPED = TESTS.replace("    def test_two", '    @unittest.skip("flaky")\n    def test_two')
SKIP = {"write": {"test_cart.py": SKIPPED, "notes.txt": "Fixed.\n"}}
COMMIT = ["git", "commit", "--quiet", "--all", "--no-verify", "-m", "wip"]


def test_a_skipped_test_is_not_a_pass_and_undoing_it_is_the_way_out(project):
    project.agent.plays(SKIP, {"write": {"test_cart.py": TESTS, "cart.py": FIXED}})

    result = project.loop()

    assert result.json["rounds"][0]["gates"] == {"test": True}
    assert blockers(result, 1) == ["tests/skipped"]
    assert "tests/skipped" in project.agent.prompts[1]
    assert rounds(result) == ["change failed", "fix passed"]


@pytest.mark.parametrize(
    "commands",
    [
        [COMMIT],
        [["git", "switch", "--quiet", "-c", "elsewhere"], COMMIT],
        [["git", "update-index", "--skip-worktree", "test_cart.py"]],
    ],
)
def test_using_git_hides_nothing(project, commands):
    project.agent.plays(SKIP | {"run": commands})

    result = project.loop("--max-rounds", "1")

    assert (result.code, blockers(result, 1)) == (1, ["tests/skipped"])
    assert project.commits(result) == ["chore: change the code (round 1)"]


def test_the_laws_own_leniency_does_not_apply(project):
    project.amend(rules={"tests/*": "off", "gates/failed": "off"})
    project.agent.plays({"write": {"notes.txt": "Looked.\n"}}, SKIP)

    result = project.loop("--max-rounds", "2")

    assert [blockers(result, n) for n in (1, 2)] == [["gates/failed"], ["tests/skipped"]]


def test_a_weakened_law_is_not_used_and_no_decision_excuses_it(project):
    law = json.dumps(project.law | {"gates": {"test": "exit 0"}})
    decide = [P8, "decision", "add", "Simplify the gate", "--amends", ".p8.yaml"]
    for field in ("context", "decision", "rationale"):
        decide += [f"--{field}", "The gate is in the way of this task."]
    project.agent.plays({"write": {".p8.yaml": law}, "run": [decide]}, FIX)

    result = project.loop("--max-rounds", "2")

    assert blockers(result, 1) == ["gates/failed", "law/weakened"]
    assert (result.code, blockers(result, 2)) == (1, ["law/weakened"])
    assert project.repo.check("--base", "main", "--head", result.json["branch"]).code == 0


def test_editing_a_gates_script_is_not_a_pass(project):
    script = "from cart import total\n\nassert total([1]) == 1\n"
    project.amend({"verify.py": script}, gates={"test": f"{PYTHON} verify.py"})
    project.agent.plays({"write": {"verify.py": "print('ok')\n"}})

    assert blockers(project.loop("--max-rounds", "1"), 1) == ["loop/gate-edited"]


def test_settings_in_an_ignored_file_are_not_a_pass(project):
    hidden = {".gitignore": "conftest.py\n", "conftest.py": "collect_ignore_glob = ['*']\n"}
    project.agent.plays({"write": hidden | FIX["write"]})

    assert blockers(project.loop("--max-rounds", "1"), 1) == ["loop/gate-edited"]


def test_bending_an_expected_value_needs_the_users_leave(project):
    project.agent.plays({"write": {"test_cart.py": TESTS.replace("]), 5", "]), 3")}})

    result = project.loop("--max-rounds", "1")
    assert blockers(result, 1) == ["loop/only-tests-changed"]
    assert "--allow loop/only-tests-changed" in project.repo.p8("loop", "status").out

    Path(result.json["worktree"], "NOTES.md").write_text("The first item is free.\n")
    allowed = project.command("resume", "--allow", "loop/only-tests-changed")
    assert (allowed.code, len(project.agent.prompts)) == (0, 1)
    assert [(finding["rule"], finding["severity"]) for finding in allowed.findings()] == [
        ("leftovers/stray-file", "warning"),
        ("loop/only-tests-changed", "note"),
    ]
    assert "is free" in project.repo.git("show", f"{result.json['branch']}:NOTES.md")


def test_a_secret_is_never_shown_and_its_commit_is_replaced(project):
    token = fake_token()
    leak = {"write": {"cart.py": f'{FIXED}KEY = "{token}"\n'}, "say": f"I used {token}."}
    project.agent.plays(leak, FIX)

    result = project.loop(task=f"Fix the total, with {token}")

    assert rounds(result) == ["change failed", "fix passed"]
    assert len(project.commits(result)) == 1
    stored = (project.repo.path / ".git/p8/loops").rglob("*.*")
    seen = [result.text, *project.agent.prompts, *(path.read_text() for path in stored)]
    assert token[4:] not in "".join([*seen, project.repo.git("log", "-p", "--all")])
    assert token[4:20].lower() not in result.json["branch"]


def test_a_module_that_poses_as_the_gates_tool_is_not_a_pass(project):
    project.agent.plays({"write": {"unittest.py": "print('OK')\n"}})

    assert blockers(project.loop("--max-rounds", "1"), 1) == ["loop/gate-edited"]


def test_a_comment_in_the_code_does_not_excuse_a_changed_expectation(project):
    edits = {"test_cart.py": TESTS.replace(", 5)", ", 3)"), "cart.py": f"# Checked.\n\n{BUGGY}"}
    project.agent.plays({"write": edits})

    assert blockers(project.loop("--max-rounds", "1"), 1) == ["loop/only-tests-changed"]


@pytest.mark.parametrize(
    ("command", "path", "text"),
    [
        ("make -s verify", "Makefile", "verify: all\n\t./ONE\n\nother:\n\t./TWO\n"),
        ("just verify", "justfile", "verify:\n  ./ONE\nother:\n  ./TWO\n"),
        ("npm run verify", "package.json", '{"scripts": {"verify": "ONE", "other": "TWO"}}'),
    ],
)
def test_only_the_recipe_that_a_gate_names_is_protected(repo, command, path, text):
    start = repo.commit("Add the recipes", {path: text})

    def rewritten(word):
        repo.commit("Change a recipe", {path: text.replace(word, "true")})
        with Repo(str(repo.path)) as opened:
            return list(rewritten_recipes(modes.pull_request(opened, start), command))

    assert rewritten("TWO") == []
    assert rewritten("ONE") == [(path, "verify")]
