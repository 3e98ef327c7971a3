import pytest

PACKAGE = '{\n  "version": "%s",\n  "dependencies": {\n    "lodash": "%s"\n  }\n}\n'
PROJECT = '[project]\nversion = "%s"\ndependencies = [\n  "click>=%s",\n]\n'


@pytest.mark.parametrize(
    ("path", "old", "new", "mention"),
    [
        (".github/workflows/test.yml", "a: 1\n", "a: 2\n", "CI now runs twice."),
        (".gitlab-ci.yml", "a: 1\n", "a: 2\n", "Also edits `.gitlab-ci.yml`."),
        ("requirements-dev.txt", "ruff==1\n", "ruff==2\n", "It needs ruff 2."),
        ("Cargo.lock", "a\n", "b\n", "更新了依赖。"),
        ("package.json", PACKAGE % (1, 1), PACKAGE % (1, 2), "It needs a newer lodash."),
        ("pyproject.toml", PROJECT % (1, 1), PROJECT % (1, 2), "One dependency is newer."),
        ("app/migrations/0002_x.py", "a = 1\n", "a = 2\n", "It comes with a migration."),
        ("AGENTS.md", "a\n", "b\n", "AGENTS.md says so too."),
    ],
)
def test_a_far_reaching_change_is_noted_until_it_is_mentioned(judge_edit, path, old, new, mention):
    [finding] = judge_edit(f"Mend the pager. <!-- {mention} -->", {path: old}, {path: new})
    assert (finding.rule, finding.severity, finding.path) == ("report/unmentioned", "note", path)
    assert judge_edit(f"Mend the pager. {mention}", {path: old}, {path: new}) == []


@pytest.mark.parametrize(("path", "text"), [("package.json", PACKAGE), ("pyproject.toml", PROJECT)])
def test_a_manifests_other_settings_are_not_dependencies(judge_edit, path, text):
    assert judge_edit("Mend the pager.", {path: text % (1, 1)}, {path: text % (2, 1)}) == []
