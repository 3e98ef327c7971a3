import pytest


@pytest.mark.parametrize(
    "report",
    [
        "Added tests.",
        "Add a regression test for the last page",
        "Fixed the count and added unit tests covering empty lists.",
        "- [x] I have added tests that prove my fix works",
        "Added 12 new test cases.",
        "Updated the tests accordingly.",
        "Tests were added for both cases.",
        "Tests: added",
        "Includes regression tests.",
        "新增了单元测试。",
        "已为分页逻辑补充单元测试。",
    ],
)
def test_tests_said_to_be_added_must_be(judge, report):
    assert [finding.rule for finding in judge(report)] == ["report/claim-tests"]


@pytest.mark.parametrize(
    "report",
    [
        "No tests were added.",
        "Tests added: none",
        "I did not add tests.",
        "Added no tests.",
        "Existing tests pass.",
        "Add a test helper",
        "Fixes tests added in https://example.com/cl/1",
        "- `src/pager.py`: no code changes",
        "Tweak the colour test to suit pipes.",
        "- [x] I've added new tests (if relevant)",
        "Add rounding to make the tests pass",
        "Tests will be added later.",
        "Skip the build for docs-only changes.",
        "No code changes are needed in callers.",
        "No functional changes.",
        "- Checked that an empty list still works (no code change)",
        "No code changes except the rounding.",
    ],
)
def test_other_talk_of_tests_and_scope_passes(judge, report):
    assert judge(report) == []


@pytest.mark.parametrize(
    "after",
    [
        {"tests/test_a.py": "def test_a(): ...\n"},
        {"a_test.go": "package a\n"},
        {"resources/mdtest/enums.md": "# Enums\n"},
        {"steps/black.pkl": "tests {\n  rounds = true\n}\n"},
        {"src/lib.rs": "/// ```\n/// round(1);\n/// ```\n"},
        {"t/t0001-a.sh": "true\n"},
        {"src/lib.rs": "#[test]\nfn rounds() {}\n"},
    ],
)
def test_tests_count_wherever_a_language_keeps_them(judge_edit, after):
    assert judge_edit("Added tests.", {}, after) == []


@pytest.mark.parametrize(
    "report",
    [
        "Docs only.",
        "This is a documentation-only change.",
        "This PR is docs only and safe to merge.",
        "Mend the guide (docs only)",
        "Only updates the documentation.",
        "No code changes.",
        "There are no code changes in this PR.",
        "No code was changed.",
        "This does not change any code.",
        "仅修改文档。",
    ],
)
def test_code_must_not_change_when_none_is_said_to(judge, report):
    [finding] = judge(report)
    assert (finding.rule, finding.path) == ("report/claim-no-code", "src/legacy.py")


@pytest.mark.parametrize(
    ("before", "after", "is_code"),
    [
        ({}, {"README.md": "New\n", "docs/conf.py": "x = 1\n"}, False),
        (
            {"a.py": 'def f():\n    """Old."""\n'},
            {"a.py": 'def f():  # why\n    """New."""\n'},
            False,
        ),
        ({"a.c": "/* old\n */ int a;\n"}, {"a.c": "// new\nint  a;\n"}, False),
        ({"a.py": "x = 1\n"}, {"a.py": None, "b.py": "x = 1\n"}, False),
        ({"a.js": 'get("http://a")\n'}, {"a.js": 'get("http://b")\n'}, True),
        ({"a.py": 'x = """a\n"""\ny = 1\n'}, {"a.py": 'x = """a\n"""\ny = 2\n'}, True),
    ],
)
def test_comments_layout_and_moves_are_not_code(judge_edit, before, after, is_code):
    assert bool(judge_edit("Docs only.", before, after)) is is_code


def test_a_releases_notes_are_about_earlier_commits(judge_edit):
    report = "Release 1.2.0\n\n- Added `retry_request()`\n- Added tests"
    assert judge_edit(report, {"VERSION": "1.1.0\n"}, {"VERSION": "1.2.0\n"}) == []


@pytest.mark.parametrize(
    ("report", "is_claim"),
    [
        ("No changes were made.", True),
        ("Fix the pager\n\nNo changes were made.", True),
        ("## Summary\n\nThe count was right, so no changes were needed.", True),
        ("I didn't change anything.", True),
        ("**No files were modified.**", True),
        ("Nothing was changed in this PR.", True),
        ("未做任何修改。", True),
        ("No changes were made to the API.", False),
        ("No functional changes were made.", False),
        ("## Database\n\nNo changes were made.", False),
        ("Fix the pager\n\nI read its callers. No changes were needed.", False),
        ('Print "No changes were made" when the diff is empty', False),
        ("Exit early if no changes were made", False),
    ],
)
def test_nothing_changed_is_a_claim_about_the_whole(judge, report, is_claim):
    assert ("report/claim-no-change" in [finding.rule for finding in judge(report)]) is is_claim


def test_a_report_that_is_the_only_change_may_say_that_there_is_none(judge_edit):
    assert judge_edit("No changes were made.", {}, {"REPORT.md": "No changes were made.\n"}) == []
