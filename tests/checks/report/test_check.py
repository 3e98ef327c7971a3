import pytest

from tests.scratch import PROJECT, fake_token, p8

GOOD = (PROJECT / "docs/examples/bug-fix.md").read_text(encoding="utf-8")
GOOD_ZH = (PROJECT / "docs/examples/bug-fix.zh.md").read_text(encoding="utf-8")
OURS = ("rule", "unfilled", "empty-section", "padding", "no-skill", "unknown-skill", "no-rules")


def skill_files(name, word, title=None):
    """A skill whose one rule, named after the skill, asks for `word`."""
    rule = f"rules:\n  - {{type: contains, rule: Rule of {name}, texts: [{word}]}}\n"
    files = {
        f"skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: A skill.\n---\n",
        f"skills/{name}/references/guidelines.yaml": rule,
    }
    if title:
        template = f'template: "# {title}\\n## Why\\n[The reason]\\n"\n'
        files[f"skills/{name}/assets/template.yaml"] = template
    return files


@pytest.fixture
def adopt(repo):
    def adopt(section="{}", branch="work", files=None):
        law = {".p8.yaml": f"version: 1\nreport: {section}\n", "skills/lone/SKILL.md": "Text.\n"}
        law |= skill_files("bug_fix", "canary", "Bug Fix Report")
        law |= skill_files("refactor", "canary", "Refactoring Report")
        repo.commit("Adopt p8", law | (files or {}))
        repo.git("switch", "-c", branch)
        return repo

    return adopt


def check(repo, report, *args):
    path = repo.path.with_name("report.md")
    path.write_bytes(report.encode())
    return repo.check("--only", "report", "--report", path, *args)


def rules(result):
    return [name for rule in result.rules() if (name := rule.removeprefix("report/")) in OURS]


def applied(result):
    """The skill whose rule the report broke."""
    broken = result.findings("report/rule")
    return broken[0]["message"].partition(":")[0] if broken else None


def test_with_no_report_the_check_does_not_run(repo):
    result = repo.check()
    assert {"name": "report", "ran": False, "reason": "no report given"} in result.json["checks"]
    assert result.json["score"] is None


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        ("Skill: bug-fix\n\nText.", "bug_fix"),
        ("Text.\n\n- **Skill:** `Bug_Fix`", "bug_fix"),
        ("Skill: Bug fix", "bug_fix"),
        ("技能：refactor", "refactor"),
        ("# Bug Fix Report\nSkill: refactor", "refactor"),
        ("# Bug Fix Report\nText.", "bug_fix"),
        ("<!-- Hello -->\n## 🐛 Bug fix report: short exports\nText.", "bug_fix"),
        ("Refactoring Report\n===\nText.", "refactor"),
        ("# Refactor: tax\n## Why\nThree copies.", "refactor"),
        ("# Refactor the parser\n## Why\nIt was long.", None),
        ("## Refactor\nSplit the parser in two.", None),
        ("Text.\n\n# Bug Fix Report", None),
        ("```\nSkill: bug-fix\n```", None),
        ("> Skill: bug-fix", None),
        ("<!-- Skill: bug-fix -->", None),
        ("Skill: none", None),
        ("Skill: hard to say", None),
        ("Bumps click from 8.1 to 8.2.\n<details><summary>Notes</summary></details>", None),
        ("", None),
    ],
)
def test_a_report_picks_its_skill_by_a_line_or_by_its_title(adopt, report, expected):
    result = check(adopt(), report)
    assert applied(result) == expected
    if expected is None:
        assert (result.code, rules(result), result.json["score"]) == (0, [], None)


MAP = """
  branches: {"fix/*": bug-fix, "fix/tidy-*": refactor}
  titles: {"fix:": bug-fix, tidy: refactor}"""


@pytest.mark.parametrize(
    ("branch", "report", "args", "expected"),
    [
        ("fix/export", "Skill: refactor", [], "bug_fix"),
        ("fix/export", "Tidy the parser", [], "bug_fix"),
        ("fix/export", "Text.", ["--skill", "refactor"], "refactor"),
        ("fix/export", "", ["--base", "main"], "bug_fix"),
        ("fix/tidy-up", "Text.", [], "refactor"),
        ("work", "# fix(export)!: round up\nSkill: refactor", [], "bug_fix"),
        ("work", "Tidy the parser", [], "refactor"),
        ("work", "Tidying is next", [], None),
        ("work", "Tidy the parser", ["--title", "fix: round up"], "bug_fix"),
    ],
)
def test_the_option_comes_first_and_then_the_law_s_map(adopt, branch, report, args, expected):
    assert applied(check(adopt(MAP, branch), report, *args)) == expected


def test_the_verdict_has_a_score_when_a_skill_s_rules_ran(adopt):
    repo = adopt()
    assert check(repo, "", "--skill", "bug-fix").json["score"] == 0
    mended = check(repo, "## Why\nThe canary died.", "--skill", "bug-fix")
    assert (mended.code, mended.json["score"]) == (0, 100)
    idle = check(repo, "Text.", "--skill", "lone")
    assert (idle.code, rules(idle), idle.json["score"]) == (0, ["no-rules"], None)


def test_a_change_cannot_loosen_the_skill_that_judges_it(adopt):
    repo = adopt()
    repo.commit("Loosen the skill", skill_files("bug_fix", "Text"))
    assert applied(check(repo, "Text.", "--skill", "bug-fix")) == "bug_fix"


def test_an_unknown_skill_in_the_report_warns_and_elsewhere_is_an_error(adopt):
    repo = adopt("{titles: {Drop: gone}}")
    named = check(repo, "Skill: bug-fox\n\nText.")
    assert (named.code, rules(named)) == (0, ["unknown-skill"])
    assert "Did you mean 'bug_fix'" in named.out
    assert check(repo, "Text.", "--skill", "bug-fox").code == 2
    mapped = check(repo, "Drop the flag")
    assert mapped.code == 2
    assert ".p8.yaml names an unknown skill 'gone'" in mapped.err


def test_a_required_skill_must_have_rules(adopt):
    repo = adopt("{require_skill: true}")
    for report in ("", "Text.", "Skill: lone\n\nText.", "Skill: gone\n\nText."):
        result = check(repo, report)
        assert (result.code, rules(result)[0]) == (1, "no-skill")
    assert check(repo, "Skill: refactor\n\n## Why\nThe canary died.").code == 0


def test_an_exempt_branch_needs_no_skill(adopt):
    section = "{require_skill: true, titles: {Bump: refactor}, exempt_branches: [dependabot/*]}"
    assert check(adopt(section, "dependabot/pip/click"), "Bump click").code == 0


def test_a_broken_skill_does_not_block_a_report_that_follows_none(adopt):
    repo = adopt(files={"skills/refactor/assets/template.yaml": "template: [\n"})
    assert check(repo, "# Split the parser\nIt was long.").code == 0


def test_before_adoption_a_built_in_skill_applies_only_when_named(repo):
    assert check(repo, "# Bug fix report\nText.").code == 0
    assert applied(check(repo, "Skill: bug-fix\n\nText.")) == "bug-fix"
    for report in (GOOD, GOOD_ZH):
        assert check(repo, report, "--skill", "bug_fix").json["score"] == 100


def review(folder, content, *args):
    (folder / "report.md").write_bytes(content if isinstance(content, bytes) else content.encode())
    return p8("review", "report.md", *args, cwd=folder)


@pytest.mark.parametrize(
    "content",
    [GOOD, GOOD_ZH, GOOD.replace("\n", "\r\n"), GOOD.encode("utf-8-sig"), GOOD_ZH.encode("utf-16")],
    ids=["en", "zh", "crlf", "bom", "utf-16"],
)
def test_review_needs_no_repository(tmp_path, content):
    result = review(tmp_path, content, "--skill", "bug_fix")
    assert result.code == 0
    assert result.out.startswith("p8: passed, score 100")


def test_review_points_at_the_line(tmp_path):
    text = GOOD.partition("## Risk")[0] + "## Risk\n"
    result = review(tmp_path, text, "--skill", "bug-fix", "--format", "json")
    [finding] = result.findings("report/empty-section")
    assert (result.code, result.json["verdict"]) == (1, "blocked")
    assert (finding["path"], finding["line"]) == ("report.md", text.count("\n"))


@pytest.mark.parametrize("form", ["text", "json", "markdown", "sarif", "github"])
def test_review_prints_every_format_without_rules_or_secrets(repo, form):
    repo.write(skill_files("note", "canary", "Note"))
    text = f"## Why\n[The reason] {fake_token()}\n\nText."
    result = review(repo.path, text, "--skill", "note", "--format", form)
    assert result.code == 1
    assert "Rule of note" in result.out
    assert "canary" not in result.text
    assert fake_token() not in result.text


def test_review_prefers_a_skill_on_disk_from_any_folder(repo):
    repo.write(skill_files("bug-fix", "canary") | {"src/a.py": ""})
    assert "Rule of bug-fix" in review(repo.path / "src", GOOD, "--skill", "bug-fix").out
    assert "Rule of bug-fix" in review(repo.path, GOOD_ZH, "--skill", "bug-fix", "--lang", "zh").out


def test_lang_chooses_among_built_in_skills_and_their_copies(tmp_path):
    assert review(tmp_path, GOOD, "--skill", "bug-fix", "--lang", "zh").code == 1
    example = "docs/examples/bug-fix.zh.md"
    assert p8("review", example, "--skill", "bug-fix", "--lang", "zh", cwd=PROJECT).code == 0


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (GOOD, "bugfix", "Did you mean 'bug-fix'"),
        (GOOD, "../bug-fix", "unknown skill"),
        (b"x" * (2**20 + 1), "bug-fix", "1 MB"),
        (GOOD_ZH.encode("gbk"), "bug-fix", "not UTF-8"),
    ],
    ids=["misspelt", "path", "huge", "gbk"],
)
def test_review_names_the_cause_when_it_cannot_judge(tmp_path, content, name, cause):
    result = review(tmp_path, content, "--skill", name)
    assert result.code == 2
    assert cause in result.err
