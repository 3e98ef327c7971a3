import os

import pytest

from tests.scratch import p8
from tests.skillfiles import FOLDER, GUIDELINES, MAIN, SECURITY, SKILL, TEMPLATE, edited


def faults(repo, files):
    repo.stage(SKILL | files)
    return [(f["rule"], f["path"], f["line"]) for f in repo.check("--staged").findings("skills/")]


@pytest.mark.parametrize(
    ("path", "old", "new", "rule", "line"),
    [
        (GUIDELINES, "'probably'", "[probably", "yaml", 7),
        (GUIDELINES, "    max_lines: 90", "    min_chars: 1", "duplicate-key", 11),
        (GUIDELINES, "regex_exclude", "regex_excludes", "rule-type", 6),
        (GUIDELINES, "'probably'", "'(probably'", "pattern", 7),
        (GUIDELINES, "min_chars: 40", "min_chars: many", "schema", 10),
        (GUIDELINES, "max_lines", "max_line", "schema", 11),
        (GUIDELINES, "    pattern: 'probably'\n", "", "schema", 5),
        (GUIDELINES, "rules:", "rule:", "schema", 1),
        (SECURITY, "[vault]", "vault", "schema", 3),
        (SECURITY, "tool_security", "tool_安全", "unused-key", 1),
        (TEMPLATE, "template: |", "template:\n- |", "schema", 1),
        (MAIN, "description: Sort a bug report.\n", "", "front-matter", 2),
        (MAIN, "---\nname", "name", "front-matter", 1),
        (MAIN, "Sort a bug report.", "[Sort", "yaml", 3),
        (MAIN, "name: triage", "name: triage\nname: triage", "duplicate-key", 3),
        (MAIN, "name: triage", "name: Triage Helper", "spec", 2),
        (MAIN, "Sort a bug report.", "Use when: sorting", "spec", 3),
        (MAIN, "name: triage", "name: triage\nargument-hint: [id]", "spec", 3),
        (MAIN, "Sort a bug report.", "x" * 1025, "spec", 3),
        (
            MAIN,
            "# Triage",
            "<PIPELINE>\nFirst,\nread [this](references/gone.md#top).",
            "broken-link",
            8,
        ),
        (MAIN, "# Triage", "| a |\n|---|\n| ![x](gone.png) |", "broken-link", 8),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_found_on_its_line(repo, path, old, new, rule, line):
    assert faults(repo, edited(path, old, new)) == [(f"skills/{rule}", path, line)]


def test_a_file_named_in_the_front_matter_must_exist(repo):
    main = edited(MAIN, "name: triage", "name: triage\nassets:\n  checklist: assets/checklist.yaml")
    assert ("skills/missing-file", MAIN, 4) in faults(repo, main)


def test_links_in_code_and_links_that_are_not_files_are_left_alone(repo):
    body = (
        "`[a](gone.md)`\n\n```\n[a](gone.md)\n```\n\n<!-- [a](gone.md) -->\n\n"
        "[a](https://example.com/a.md) "
        "[a](#top) [a](url) [a]({path}/a.md) [a](../../README.md) [a](assets/) [a](my%20notes.md)"
    )
    assert faults(repo, edited(MAIN, "# Triage", body) | {f"{FOLDER}/my notes.md": "Hi"}) == []


@pytest.mark.parametrize(
    "root", ["skills", ".p8/skills", ".agents/skills", ".claude/skills", "skills/.curated"]
)
def test_skills_are_found_under_every_root(repo, root):
    repo.stage(
        {
            f"{root}/good/SKILL.md": "---\nname: good\ndescription: Fine.\nlicense: MIT\n---\n",
            f"{root}/bad/SKILL.md": "# Bad\n",
        }
    )
    assert [f["path"] for f in repo.check("--all").findings()] == [f"{root}/bad/SKILL.md"]


def test_a_folder_called_skills_need_not_hold_any(repo):
    repo.stage({"skills/weather.py": "x = 1\n", "skills/data/list.yaml": "a: ["})
    assert repo.check("--staged").json["findings"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_skill_saved_on_windows_gives_the_same_result_and_a_word_on_the_mark(repo, encoding):
    files = SKILL | edited(GUIDELINES, "regex_exclude", "nonsense")
    saved = {path: text.replace("\n", "\r\n").encode(encoding) for path, text in files.items()}
    assert faults(repo, saved) == [
        ("skills/rule-type", GUIDELINES, 6),
        ("skills/not-loaded", MAIN, 1),
    ]


def test_an_old_fault_does_not_block_another_edit(repo):
    repo.commit(files=SKILL | edited(MAIN, "# Triage", "[a](gone.md)"))
    assert faults(repo, edited(MAIN, "# Triage", "New words.\n\n[a](gone.md)")) == []
    assert repo.check("--all").rules() == ["skills/broken-link"]


def test_deleting_a_linked_file_breaks_the_skill(repo):
    repo.commit(
        files=SKILL | edited(MAIN, "# Triage", "[a](notes.md)") | {f"{FOLDER}/notes.md": "Hi"}
    )
    repo.stage({f"{FOLDER}/notes.md": None})
    assert repo.check("--staged").rules("skills/") == ["skills/broken-link"]


def test_rules_without_a_skill_md_are_reported(repo):
    repo.stage({GUIDELINES: SKILL[GUIDELINES]})
    assert repo.check("--staged").rules("skills/") == ["skills/missing-file"]


def test_a_second_skill_of_one_name_with_other_rules_is_shadowed(repo):
    twin = {f".claude/{path}": text for path, text in SKILL.items()}
    assert faults(repo, twin) == []
    assert faults(repo, {f".claude/{GUIDELINES}": "rules: []\n"}) == [
        ("skills/shadowed", f".claude/{MAIN}", None)
    ]


def test_a_hidden_rule_is_not_quoted(repo):
    repo.stage(SKILL | edited(GUIDELINES, "'probably'", "'(open-sesame'"))
    assert "open-sesame" not in repo.check("--staged").text + repo.p8("validate").text


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_linked_folder_is_not_a_second_skill(repo):
    (repo.path / ".claude/skills").mkdir(parents=True)
    (repo.path / ".claude/skills/triage").symlink_to("../../skills/triage")
    (repo.path / ".claude/skills/far").symlink_to("../../elsewhere")
    assert faults(repo, {}) == []
    assert [item["path"] for item in repo.check().json["skipped"]] == [".claude/skills/far"]


def test_a_rule_that_could_never_fail_is_a_warning(repo):
    assert faults(repo, {TEMPLATE: "template: Just write.\n"}) == [
        ("skills/idle-rule", GUIDELINES, None)
    ]


@pytest.mark.parametrize("target", [[], [FOLDER], [MAIN], [GUIDELINES], ["skills"]])
def test_validate_takes_a_skill_a_file_in_it_or_a_folder_of_them(repo, target):
    repo.write(SKILL)
    assert repo.p8("validate", *target).code == 0
    repo.write(edited(GUIDELINES, "regex_exclude", "nonsense"))
    result = repo.p8("validate", *target)
    assert result.code == 1
    assert f"{GUIDELINES}:6" in result.out


def test_validate_checks_the_config_and_refuses_what_is_no_skill(repo):
    repo.write({".p8.yaml": "version: 1\nrulez: {}\n", "src/a.py": ""})
    assert [repo.p8("validate", *path).code for path in ([], [".p8.yaml"], ["src"], ["gone"])] == [
        1,
        1,
        2,
        2,
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_new_skill_validates_and_has_real_rules_without_a_repository(tmp_path, language):
    assert p8("new", "db_migration", "--lang", language, cwd=tmp_path).code == 0
    for folder, args in ((tmp_path, []), (tmp_path / "skills/db-migration", ["."])):
        assert p8("validate", "--strict", *args, cwd=folder).code == 0
    (listed,) = p8("list", "--format", "json", cwd=tmp_path).json
    assert (listed["name"], listed["rules"]) == ("db-migration", 3)
    (tmp_path / "report.md").write_text("It should work.")
    assert p8("review", "report.md", "--skill", "db_migration", cwd=tmp_path).code == 1


@pytest.mark.parametrize("name", ["../escape", "Two Words", "triage", "a--b"])
def test_new_refuses_a_bad_or_taken_name(repo, name):
    repo.write(SKILL)
    assert repo.p8("new", name).code == 2
    assert repo.read(MAIN) == SKILL[MAIN]


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        ({f"{FOLDER}/skill.md": SKILL[MAIN]}, "not-loaded"),
        ({MAIN: SKILL[MAIN].encode("utf-8-sig")}, "not-loaded"),
        ({MAIN: SKILL[MAIN].encode("utf-16")}, "not-loaded"),
        ({".claude/skills/bugs/triage/SKILL.md": SKILL[MAIN]}, "not-loaded"),
        (edited(MAIN, "a bug report.", "reports such as #12 by area."), "cut-short"),
        (edited(MAIN, "a bug report.", "bugs\n  by # of users."), "cut-short"),
        (edited(MAIN, "a bug report.", "C# bugs.  # Reviewed in May"), None),
        (edited(MAIN, "Sort a bug report.", "'Sort reports such as #12.'"), None),
        (edited(MAIN, "Sort a bug report.", ">\n  Sort reports such as #12."), None),
        (edited(MAIN, "# Triage", "Read STYLE.md."), "wrong-case"),
        (edited(MAIN, "# Triage", "Run `cat ./Docs/style.md`"), "wrong-case"),
        (edited(MAIN, "# Triage", "Read style.md, then the project's src/STYLE.md."), None),
    ],
)
def test_what_a_loader_would_skip_or_cut_is_a_warning(repo, files, rule):
    repo.stage(files | {f"{FOLDER}/docs/style.md": "Be brief.\n"})
    found = [(f["rule"], f["severity"]) for f in repo.check("--staged").findings("skills/")]
    assert found == ([(f"skills/{rule}", "warning")] if rule else [])
