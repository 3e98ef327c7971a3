"""Skills in the folders of single agents."""

import pytest

WHOLE = "---\nname: tidy\ndescription: Tidy up.\n---\nTidy up.\n"


def found(repo, files):
    repo.write(files)
    return [(f["rule"], f["severity"]) for f in repo.check().findings("skills/")]


@pytest.mark.parametrize("home", [".gemini", ".github", ".cursor", ".codex", ".opencode", ".pi"])
def test_a_skill_that_an_agent_would_skip_draws_a_warning(repo, home):
    main = f"{home}/skills/tidy/SKILL.md"
    assert found(repo, {main: WHOLE}) == []
    for text in ("Tidy up.\n", WHOLE.replace("Tidy up.", "[", 1)):
        assert found(repo, {main: text}) == [("skills/not-loaded", "warning")]
    assert found(repo, {main: WHOLE + "[a](gone.md)\n"}) == [("skills/broken-link", "warning")]


def test_claude_needs_no_front_matter_but_others_that_read_its_folder_do(repo):
    assert found(repo, {".claude/skills/tidy/SKILL.md": "Tidy up.\n"}) == [
        ("skills/not-loaded", "note")
    ]
    assert found(repo, {".cursor/hooks.json": "{}"}) == [("skills/not-loaded", "warning")]
    assert "skipped by cursor" in repo.check().findings("skills/")[0]["message"]


def test_only_some_loaders_need_a_name(repo):
    nameless = WHOLE.replace("name: tidy\n", "")
    assert found(repo, {".pi/skills/tidy/SKILL.md": nameless}) == []
    assert found(repo, {".gemini/skills/tidy/SKILL.md": nameless}) == [
        ("skills/not-loaded", "warning")
    ]


def test_the_shared_folder_keeps_to_the_specification(repo):
    files = {".agents/skills/tidy/SKILL.md": "Tidy up.\n"}
    assert found(repo, files) == [("skills/front-matter", "error")]
