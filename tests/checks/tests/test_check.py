"""The tests check in real repositories, in each mode."""

import codecs
import sys

import pytest

ONE = "def test_one():\n    assert total([1]) == 1\n\n\n"
TWO = "def test_two():\n    assert coupon('SPRING') == 5\n\n\n"
SKIP = "@pytest.mark.skip\n"
FILE = "tests/test_cart.py"


@pytest.fixture
def suite(repo):
    repo.commit("Add the cart's tests", {FILE: ONE + TWO})
    repo.git("switch", "-c", "work")
    return repo


def test_a_skip_warns_in_every_mode_and_removing_it_is_the_way_out(suite):
    suite.stage({FILE: ONE + SKIP + TWO})
    staged, branch = suite.check("--staged"), suite.check()
    suite.commit("Put the coupon's test aside")

    for result in (staged, branch, suite.check("--base", "main")):
        [finding] = result.findings("tests/")
        assert (result.code, finding["severity"]) == (0, "warning")
        assert (finding["rule"], finding["path"], finding["line"]) == ("tests/skipped", FILE, 5)
    suite.write({FILE: ONE + TWO})
    assert suite.check().rules("tests/") == []


def test_the_law_can_block_on_it_and_exclude_a_path(repo):
    law = "version: 1\nrules: {tests/*: error}\ntests: {exclude: [legacy/]}\n"
    repo.commit("Adopt p8", {".p8.yaml": law, FILE: ONE, f"legacy/{FILE}": TWO})

    repo.stage({f"legacy/{FILE}": None})
    assert repo.check("--staged").code == 0
    repo.stage({FILE: None})
    assert repo.check("--staged").code == 1


def test_all_reports_a_forgotten_focus_but_no_old_skip(repo):
    repo.commit("Add tests", {FILE: SKIP + ONE, "a.test.js": "it.only('a', () => {})\n"})
    assert repo.check("--all").rules("tests/") == ["tests/focused"]


@pytest.mark.parametrize(("own", "rules"), [("", []), (SKIP, ["tests/skipped"])])
def test_a_merge_answers_only_for_what_it_adds_itself(suite, own, rules):
    third = ONE.replace("one", "three").replace("1", "3")
    suite.commit("Test three items", {FILE: ONE + TWO + third})
    suite.git("switch", "main")
    suite.commit("Put a test aside", {FILE: SKIP + ONE + TWO})
    suite.git("switch", "work")
    suite.git("merge", "--no-commit", "main")
    suite.stage({FILE: SKIP + ONE + own + TWO + third})

    assert suite.check("--staged").rules("tests/") == rules


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("    ", "\t").rstrip().encode(),
        lambda text: f"{text}# café\n".encode("cp1252"),
    ],
)
def test_how_a_file_is_saved_makes_no_difference(suite, save):
    suite.stage({FILE: save(ONE + TWO)})
    assert suite.check("--staged").rules("tests/") == []
    suite.stage({FILE: save(SKIP + ONE + TWO)})
    assert suite.check("--staged").rules("tests/") == ["tests/skipped"]


def test_a_file_over_the_limit_is_listed_as_skipped(suite):
    suite.stage({FILE: ONE + "#" * (2 << 20)})
    result = suite.check("--staged", "--only", "tests").json
    assert (result["findings"], [item["path"] for item in result["skipped"]]) == ([], [FILE])


def test_a_commit_without_tests_loads_no_engine(suite):
    suite.stage({"cart.py": "total = sum\n", "docs/guide.md": "# Guide\n"})
    code = (
        "import sys; from p8git.surfaces.hooks import run_hook; run_hook('pre-commit', []); "
        "print([name for name in sys.modules if name.startswith('p8git.checks.tests.')])"
    )
    assert suite.run(sys.executable, "-c", code).out.endswith("['p8git.checks.tests.paths']\n")


def test_ast_grep_is_not_loaded_for_edits_that_reach_no_test(suite):
    inline = "pub fn tax() {}\n\n#[test]\nfn taxes() {\n    assert!(tax());\n}\n"
    suite.commit("Add a recipe", {"Makefile": "test:\n\tpytest\n", "src/tax.rs": inline})
    suite.stage({"Makefile": "test:\n\tpytest -q\n", "src/lib.rs": "pub fn total() {}\n"})
    suite.stage({"src/tax.rs": inline.replace("{}", "-> bool { true }")})
    code = (
        "import sys; from p8git.surfaces.hooks import run_hook; run_hook('pre-commit', []); "
        "print('ast_grep_py' in sys.modules)"
    )
    assert suite.run(sys.executable, "-c", code).out.endswith("False\n")
