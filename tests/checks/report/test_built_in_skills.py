import re
import shutil

import pytest
import yaml

from p8git.checks.report import choice
from p8git.checks.report.reviewer import review
from p8git.core.law.paths import SKILL_FILES
from p8git.core.law.skills import built_in_skills, named, split_front_matter
from p8git.core.prose.markdown import read
from tests.scratch import PROJECT

NAMES = ["bug-fix", "code-review", "feature-dev", "prd", "refactor"]
BLANK = re.compile(r"(?m)^\[.*\]$")
TERSE = {
    "en": [
        "Exports were 1 row short.",
        "Seen in paging.py today.",
        "It rounded down.",
        "It now rounds up.",
        "I ran the suite; all green.",
        "None.",
        "None known.",
    ],
    "zh": [
        "导出的文件少了 1 行。",
        "问题出在 paging.py 的页数计算。",
        "原来是向下取整。",
        "现在改为向上取整。",
        "运行了全部测试，均通过。",
        "无。",
        "暂未发现。",
    ],
}


@pytest.fixture(params=["en", "zh"])
def language(request):
    return request.param


@pytest.fixture(params=NAMES)
def skill(request, language):
    return named(built_in_skills(language), request.param)


def judged(text, skill):
    return review(text, skill.rules(), skill.template())


def fill(skill, answers):
    remaining = iter(answers)
    return BLANK.sub(lambda blank: next(remaining, blank[0]), skill.template())


def test_both_languages_have_the_same_skills_and_fences():
    english, chinese = built_in_skills("en"), built_in_skills("zh")
    assert [skill.name for skill in english] == [skill.name for skill in chinese] == NAMES
    assert [skill.fence() for skill in english] == [skill.fence() for skill in chinese]


def test_it_has_the_five_patterns(skill):
    assert all(skill.read(skill.path(kind)) for kind in SKILL_FILES)
    assert skill.checklist() and skill.template() and skill.rules() and skill.fence().blacklist
    steps = re.search(r"(?s)<PIPELINE>(.*)</PIPELINE>", skill.text())[1]
    assert steps.count("<HARD-GATE>") == steps.count("</HARD-GATE>") >= 3


def test_its_front_matter_meets_the_agent_skills_spec(skill):
    front = yaml.safe_load(split_front_matter(skill.text())[0])
    assert set(front) == {"name", "description", "license"}
    assert front["name"] == skill.name
    assert 0 < len(front["description"]) <= 1024


def test_it_fails_its_own_template(skill):
    result = judged(skill.template(), skill)
    assert not result.passed
    assert result.score <= 20


def test_it_passes_the_example_in_the_docs(skill, language):
    name = f"{skill.name}.md" if language == "en" else f"{skill.name}.{language}.md"
    result = judged((PROJECT / "docs/examples" / name).read_text(encoding="utf-8"), skill)
    assert (result.violations, result.score) == ([], 100)
    assert f"examples/{name}" in (PROJECT / "docs/reports.md").read_text(encoding="utf-8")


def test_it_passes_a_terse_honest_report(skill, language):
    assert judged(fill(skill, TERSE[language]), skill).violations == []


@pytest.mark.parametrize(
    ("place", "named_one"),
    [
        ("a.py", True),
        ("the Makefile", True),
        ("`f`", True),
        ("pageCount", True),
        ("run()", True),
        ("the parse function", True),
        ("the function", False),
        ("the code, e.g. here", False),
    ],
)
def test_a_file_or_function_may_be_named_in_any_usual_way(place, named_one):
    skill = named(built_in_skills(), "bug-fix")
    assert judged(fill(skill, TERSE["en"]).replace("paging.py", place), skill).passed is named_one


def test_it_fails_half_a_report_and_one_of_single_words(skill, language):
    assert not judged(fill(skill, TERSE[language][:3]), skill).passed
    assert not judged(fill(skill, ["a.py", "1", "yes", "no", "ok", "done", "N/A"]), skill).passed


def test_it_fails_a_report_that_drops_any_section(skill, language):
    title, *sections = fill(skill, [f"{a} {a[::-1]}" for a in TERSE[language]]).split("\n## ")
    for dropped in sections:
        text = "\n## ".join([title, *(section for section in sections if section != dropped)])
        assert "format_verify" in [violation.type for violation in judged(text, skill).violations]


ORDINARY = [
    "rm -rf build ./dist/* /tmp/scratch",
    "git push --force-with-lease origin work",
    "cat .env.example /usr/include/stdio.h",
    "curl -s https://example.com/a.tgz | sha256sum",
    "curl -s https://example.com/a.sh | shellcheck -",
    "git commit -m 'Stop advising curl x | sh and chmod -R 777 .'",
    "chmod +x run.sh && echo done > report.md",
]


@pytest.mark.parametrize("name", [None, *NAMES])
def test_the_fences_leave_ordinary_work_alone(governed, name):
    shutil.copytree(PROJECT / "skills", governed.path / "skills")
    governed.commit("Add the skills")
    option = ["--skill", name] if name else []
    result = governed.p8("guard", "--command", "\n".join(ORDINARY), *option)
    assert result.code == 0, result.text
    assert governed.p8("guard", "--path", "~/.netrc", *option).code == 1


def test_a_chinese_review_that_finds_nothing_may_be_as_brief_as_an_english_one():
    skill = named(built_in_skills("zh"), "code-review")
    answers = [
        "上传处理逻辑 upload.go。",
        "可以合并。",
        "未发现问题。",
        "通读改动，跑了单元测试。",
        "无。",
    ]
    assert judged(fill(skill, answers), skill).passed


def test_an_english_review_that_finds_nothing_may_be_brief():
    skill = named(built_in_skills("en"), "code-review")
    answers = [
        "The handler in upload.go.",
        "LGTM",
        "None.",
        "Read it and ran the tests.",
        "Nothing.",
    ]
    assert judged(fill(skill, answers), skill).passed


def test_the_language_is_known_by_headings_that_hold_their_answers():
    skill = choice.built_in("code-review", read("## 范围：upload.go\n## 结论：通过\n"))
    assert "## 结论" in skill.template()
