import pytest

from p8git.runs.loop.stories import read_stories
from tests.scratch import PROJECT


@pytest.mark.parametrize(
    "text",
    [
        "# Shop\n## Goals\n- Sell\n## User stories\n### Pay\n- by card\n#### More\n### Ship\n",
        "# Shop\n## Stories\n1. **Pay**\n   - by card\n2. Ship\n## Risks\n- None\n",
        "# Shop requirements\n## Goals\n- Sell\n## Requirements\n- Pay\n- Ship\n",
        "# 商店\n## 目标\n- 销售\n## 用户故事\n- Pay\n- Ship\n",
        "# Shop\n## Now\n- [ ] Pay\n## Later\n- [ ] Ship\n- a remark\n",
        "- Pay\n- Ship\n",
        "## Stories\n### Pay\n###\xa0Ship\n",
        "\x1b[1m## Stories\x1b[0m\n- Pay\n- Ship\n",
        "```markdown\n## Stories\n### Pay\n### Ship\n```\n",
        "## Stories\n```\n### Not one\n```\n<!-- - Nor this -->\n\n- Pay\n- Ship\n",
        '{"userStories": [{"title": "Pay", "passes": false}, {"title": "Ship"}]}',
        '["Pay", "Ship"]',
    ],
)
def test_usual_shapes_give_the_same_stories(text):
    assert [(s.title, s.done) for s in read_stories(text)] == [("Pay", False), ("Ship", False)]


def test_a_story_carries_what_is_written_under_it():
    first, _ = read_stories("# Shop\n## US-1: Pay\n- by card\n### Notes\nSoon.\n## US-2: Ship\n")
    assert first.text == "## US-1: Pay\n- by card\n### Notes\nSoon."


@pytest.mark.parametrize(
    "text", ["- [x] Pay\n- [ ] Ship\n", '{"stories": [{"title": "Pay", "passes": true}, "Ship"]}']
)
def test_a_story_can_be_marked_as_done(text):
    assert [story.done for story in read_stories(text)] == [True, False]


@pytest.mark.parametrize("name", ["prd.md", "prd.zh.md"])
def test_a_prd_written_with_the_built_in_skill_gives_its_requirements(name):
    text = (PROJECT / "docs/examples" / name).read_text("utf-8")
    rows = [line for line in text.splitlines() if line.startswith("| ")][1:]
    assert [story.text for story in read_stories(text)] == rows != []


@pytest.mark.parametrize("text", ["", "Just prose.", "null", '{"stories": 3}', "# A\n## B\n- c\n"])
def test_anything_else_has_none(text):
    assert read_stories(text) == []
