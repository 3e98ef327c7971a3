import json

import pytest

from tests.runs.loop.project import APPROVE, BUGGY, FIX, FIXED, rounds

ASK = {"say": json.dumps({"findings": [], "questions": [{"question": "Was a header skipped?"}]})}


@pytest.mark.parametrize(
    ("reply", "recorded"),
    [
        ({"say": "No header exists.", "write": {"cart.py": BUGGY}}, "answered: No header exists."),
        ({"say": "No header exists.", "status": 1}, "no answer in time"),
    ],
)
def test_the_critic_may_ask_the_agent_once_in_a_round(project, tmp_path, reply, recorded):
    (tmp_path / "prd.md").write_text("## Stories\n\n- Fix the total\n")
    project.agent.plays(FIX, reply)
    project.critic.plays(ASK, APPROVE)

    result = project.loop("--strategy", "stories", "--prd", tmp_path / "prd.md")

    assert rounds(result) == ["implement passed"]
    assert result.rules() == ["audit/question", "audit/answer"]
    assert recorded in result.findings("audit/answer")[0]["message"]
    assert ["Was a header skipped?" in prompt for prompt in project.agent.prompts] == [False, True]
    assert ("No header exists." in project.critic.prompts[1]) == ("status" not in reply)
    assert project.repo.git("show", f"{result.json['branch']}:cart.py") == FIXED.strip()


def test_with_the_rule_off_nobody_is_asked(project, tmp_path):
    (tmp_path / "prd.md").write_text("## Stories\n\n- Fix the total\n")
    project.amend(rules={"audit/question": "off"})
    project.critic.plays(ASK)
    project.loop("--strategy", "stories", "--prd", tmp_path / "prd.md")
    assert len(project.agent.prompts) == 1 and "you may ask" not in project.critic.prompts[0]
