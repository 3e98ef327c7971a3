"""A proof's receipt against a report, and the stages at which the law can ask for one."""

import json

import pytest

from p8git.checks.claims.proof import claims
from tests.runs.loop.project import Project, blockers, rounds
from tests.runs.prove.shop import EITHER_WAY, FIXED, GATE, PROVING, PUBLISHED, prove, publish
from tests.scratch import P8

SKILL = {"skills/bug-fix/SKILL.md": "---\nname: bug-fix\ndescription: Fix a bug.\n---\nFix it.\n"}
FOR_FIXES = {"prove": {"skills": ["bug-fix"]}, "report": {"titles": {"fix": "bug-fix"}}}


@pytest.mark.parametrize(
    "text",
    [
        "Added a regression test.",
        "- Adds two regression tests for the empty cart",
        "Fixes the total, with a regression test in `test_cart.py`.",
        "Regression test added.",
        "The new test fails without the fix and passes with it.",
        "I checked that `test_two` failed before this change.",
        "It fails on main and passes here.",
        "新增了回归测试。",
    ],
)
def test_a_claim_of_proof_is_read(text):
    assert list(claims(text)) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "I did not add a regression test.",
        "No regression test was added.",
        "- [ ] Added a regression test",
        "> Added a regression test.",
        "```\nAdded a regression test.\n```",
        "We should add a regression test.",
        "Will add a regression test in a follow-up.",
        "Does the test fail without the fix?",
        "The build fails without this change.",
        "The existing regression tests pass.",
    ],
)
def test_other_talk_of_one_is_no_claim(text):
    assert list(claims(text)) == []


def report(repo, text, prefix):
    path = repo.path.parent / "report.md"
    path.write_text(text)
    found = repo.check("--report", path).findings(prefix)
    return [f"{finding['severity']} {finding['rule']}" for finding in found]


def test_a_claim_is_held_against_the_receipt_for_exactly_these_files(repo):
    def found():
        return report(repo, "Added a regression test.", ("gates/", "prove/"))

    publish(repo).write(EITHER_WAY)
    assert found() == ["warning gates/unbacked-claim"]
    prove(repo)
    assert found() == ["error gates/false-claim"]
    repo.write(PROVING)
    assert found() == ["warning gates/unbacked-claim"]
    prove(repo)
    repo.commit("Count the first price")
    assert found() == []


def test_a_report_of_a_listed_skill_needs_a_receipt(repo):
    publish(repo, PUBLISHED | SKILL, **FOR_FIXES).write(PROVING)
    assert report(repo, "Tidy the cart", "prove/") == []
    assert report(repo, "Fix the cart", "prove/") == ["error prove/unknown"]
    prove(repo)
    assert report(repo, "Fix the cart", "prove/") == ["note prove/proven"]


def pushing(repo, **sections):
    publish(repo, PUBLISHED | SKILL, **sections).add_remote()
    repo.write({".git/hooks/pre-push": f'#!/bin/sh\nexec "{P8}" hook pre-push "$@"\n'})
    (repo.path / ".git/hooks/pre-push").chmod(0o755)
    return lambda: repo.run("git", "push")


def test_a_push_runs_the_proof_or_takes_its_receipt(repo):
    push = pushing(repo, require={"push": {"proof": True}})
    repo.commit("Explain the cart", {"README.md": "# Cart\n"})
    assert push().code == 0
    repo.commit("Count the first price", EITHER_WAY)
    assert "error[prove/not-proven]" in push().text
    repo.commit("Test two prices", PROVING)
    repo.write({"notes.txt": "Not for pushing."})
    assert "error[prove/unknown]" in push().text
    repo.write({"notes.txt": None})
    prove(repo)
    repo.write({"notes.txt": "Not for pushing."})
    result = push()
    assert (result.code, "p8: running" in result.text) == (0, False)


def test_a_commits_title_can_name_the_skill(repo):
    push = pushing(repo, **FOR_FIXES)
    repo.commit("Simplify the total", {"cart.py": FIXED})
    assert push().code == 0
    repo.commit("Fix the total", {"cart.py": f"{FIXED}\n"})
    assert "error[prove/no-test]" in push().text


def test_sign_off_asks_for_a_proof_that_any_stage_requires(repo):
    publish(repo, require={"turn": {"proof": True}}).write(EITHER_WAY)
    assert repo.p8("signoff", "--format", "json").rules("prove/") == ["prove/not-proven"]


def test_the_loop_sends_back_an_agent_whose_test_proves_nothing(repo, tmp_path):
    project = Project(repo, tmp_path)
    project.amend(PUBLISHED | SKILL, **FOR_FIXES)
    project.agent.plays({"write": EITHER_WAY}, {"write": PROVING})
    result = project.loop(task="Fix the total")

    assert (result.code, rounds(result)) == (0, ["change failed", "fix passed"])
    assert blockers(result, 1) == ["prove/not-proven"]
    assert "the tests pass without the change" in project.agent.prompts[1]


def test_a_task_that_no_test_can_show_may_be_allowed_to_have_none(repo, tmp_path):
    project = Project(repo, tmp_path)
    project.amend(PUBLISHED, require={"turn": {"proof": True}})
    assert rounds(project.loop("--allow", "prove/no-test")) == ["change passed"]


def test_a_waiver_is_the_way_past_a_proof_that_cannot_be_had(repo):
    publish(repo, require={"signoff": {"proof": True}}).write({"cart.py": FIXED})
    assert repo.p8("signoff").code == 1
    assert repo.p8("waive", "prove/no-test", "--reason", "It only renames a variable").code == 0
    assert repo.p8("signoff").code == 0


def test_with_no_such_setting_the_loop_asks_for_none(repo, tmp_path):
    project = Project(repo, tmp_path)
    project.amend(PUBLISHED)
    project.agent.plays({"write": EITHER_WAY})
    assert rounds(project.loop()) == ["change passed"]


@pytest.mark.parametrize(
    ("sections", "fault"),
    [
        ({"prove": {"gate": "tset"}, "gates": {"test": GATE}}, "Did you mean 'test'"),
        ({"require": {"push": {"proof": True}}}, "a proof needs a gate that runs tests"),
    ],
)
def test_a_law_that_could_give_no_proof_is_invalid(repo, sections, fault):
    repo.write({".p8.yaml": json.dumps({"version": 1, **sections})})
    assert fault in repo.p8("validate").text


def test_dropping_the_requirement_weakens_the_law(repo):
    publish(repo, require={"push": {"proof": True}})
    repo.write({".p8.yaml": repo.read(".p8.yaml").replace("true", "false")})
    assert repo.check().rules("law/weakened") == ["law/weakened"]
