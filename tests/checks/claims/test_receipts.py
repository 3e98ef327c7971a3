import pytest

from p8git.checks.claims.receipts import claims, findings
from p8git.core.findings import Evidence, Receipt
from p8git.judge.force import law_on_disk


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("All tests pass.", "test"),
        ("- [x] Unit tests **passed** locally", "test"),
        ("`pytest -q`: 41 passed, 0 failed", "test"),
        ("==== 12 passed in 0.31s ====", "test"),
        ("The test suite is green, with no failures.", "test"),
        ("| Tests | ✅ |", "test"),
        ("It passes all existing tests.", "test"),
        ("The new test fails before the fix and passes after it.", "test"),
        ("Tests pass, but lint does not.", "test"),
        ("Tests and mypy pass; the build succeeds.", "test types build"),
        ("All tests pass, and there are no API changes", "test"),
        ("No new dependencies, and the previously red tests are fixed. Tests: OK", "test"),
        ("It does not crash now and all tests pass when run with -x", "test"),
        ("Not all tests pass.", ""),
        ("Tests pass except test_login.", ""),
        ("The spec is passing.", "test"),
        ("The full suite is green.", "test"),
        ("Everything passes.", "all"),
        ("The spec passed review.", ""),
        ("It follows the spec and the output is clean.", ""),
        ("Everything passes through the proxy.", ""),
        ("ruff is clean", "lint"),
        ("All checks passed!", "all"),
        ("所有测试均已通过。", "test"),
        ("The tests do not pass yet.", ""),
        ("Two tests still fail; I haven't made the tests pass.", ""),
        ("3 failed, 40 passed", ""),
        ("- [ ] Tests pass", ""),
        ("<!-- Say that the tests pass -->", ""),
        ("> Tests pass", ""),
        ("~~Tests pass~~", ""),
        ("Merge once the tests pass.", ""),
        ("Do the tests pass?", ""),
        ("The tests pass a timeout to the client.", ""),
        ("Tests cover the password reset and the bypass.", ""),
        ("Moved tests/util.py to a clean folder.", ""),
        ("测试未通过。", ""),
        ("Ran the test suite, no failures.", "test"),
        ("Tests pass locally as well as in CI.", "test"),
        ("The new test passes `None` as the id.", ""),
        ("Making the tests pass on Windows is left for later.", ""),
        ("These edits make the tests pass.", "test"),
        ("The tests passed before this change and fail now.", ""),
        ("The new test passes.\n`test_login` still fails.", ""),
        ("The new tests pass; there are two pre-existing failures. ruff is clean.", "lint"),
        ("新增测试通过。旧用例仍然失败。", ""),
        ("Tests pass. The build still fails.", "test"),
        ("Tests pass. A bad id now fails with a clear message.", "test"),
        ("All tests pass. One still fails.", "test"),
    ],
)
def test_only_a_plain_statement_is_a_claim(line, kinds):
    assert [kind for _, kind in claims(line)] == kinds.split()


def judged(tmp_path, gates, report, *receipts):
    (tmp_path / ".p8.yaml").write_text(f"version: 1\ngates: {gates}\n")
    found = findings(report, law_on_disk(str(tmp_path)), Evidence(receipts))
    return [(finding.rule, finding.severity) for finding in found]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ("passed", []),
        ("failed", [("gates/false-claim", "error")]),
        ("stale", [("gates/unbacked-claim", "warning")]),
        ("missing", [("gates/unbacked-claim", "warning")]),
    ],
)
@pytest.mark.parametrize("name", ["test", "unit", "ci"])
def test_a_claim_is_held_against_its_gates_receipt(tmp_path, name, state, expected):
    receipts = Receipt(name, state), Receipt("lint", "failed")
    gates = f"{{{name}: ./run, lint: ruff check tests}}"
    assert judged(tmp_path, gates, "Tests pass.\nYes, tests pass.", *receipts) == expected


def test_with_no_gates_a_claim_is_left_alone(tmp_path):
    assert judged(tmp_path, "{}", "Tests pass.") == []


@pytest.mark.parametrize(
    ("report", "is_false"),
    [
        ("All 47 tests pass.", True),
        ("All 12 tests pass.", True),
        ("`pytest -q`: 47 passed", True),
        ("47/47 tests passing", True),
        ("Tests pass (47).", True),
        ("The 1,200 new tests pass.", True),
        ("47 个测试全部通过。", True),
        ("All 41 tests pass.", False),
        ("All 44 tests pass.", False),
        ("The 5 new tests pass.", False),
        ("All 12 tests in tests/test_pager.py pass.", False),
        ("All 90 test files passed.", False),
        ("Tests pass on Python 3.12, and #47 passed review.", False),
        ("```\n47 passed\n```", False),
    ],
)
def test_a_count_is_held_against_what_the_runners_printed(tmp_path, report, is_false):
    found = judged(tmp_path, "{test: ./run}", report, Receipt("test", "passed", "", (41, 3)))
    assert found == [("gates/false-count", "warning")] * is_false


def test_a_count_is_left_alone_where_no_runner_gave_one(tmp_path):
    assert judged(tmp_path, "{test: go test}", "47 tests pass.", Receipt("test", "passed")) == []
