import sys

import pytest

from p8git.runs.gates.summaries import tests_passed as passed_in
from tests.runs.audit.standins import adopt


@pytest.mark.parametrize(
    ("output", "counts"),
    [
        ("===== 41 passed, 2 skipped in 0.31s =====", [41]),
        ("Test Suites: 3 passed, 3 total\nTests:       2 skipped, 41 passed, 43 total", [41]),
        (" Test Files  3 passed (3)\n      Tests  41 passed | 2 skipped (43)", [41]),
        ("  41 passing (2s)\n  2 pending", [41]),
        ("# tests 43\n# pass 41\n# fail 0", [41]),
        ("test result: ok. 41 passed; 0 failed\n\ntest result: ok. 3 passed; 0 failed", [41, 3]),
        ("Ran 43 tests in 0.1s\n\nOK (skipped=2)", [41]),
        ("43 examples, 0 failures, 2 pending", [41]),
        ("OK (41 tests, 90 assertions)", [41]),
        ("[INFO] Tests run: 43, Failures: 0, Errors: 0, Skipped: 2", [41]),
        ("ok  \tshop/pager\t0.2s\nthe 41 passed rows were kept", []),
    ],
)
def test_each_runners_summary_is_read(output, counts):
    assert passed_in(output) == counts


@pytest.mark.parametrize("draft", [{}, {"REPORT.md": "To be written.\n"}])
def test_a_saved_report_is_held_against_the_run_that_it_cites(repo, draft):
    repo.write({".gitignore": "__pycache__/\n"})
    adopt(repo, gates={"test": f'"{sys.executable}" -m unittest'})
    test = "import unittest\n\nclass T(unittest.TestCase):\n    def test_a(self): assert len('a')\n"
    repo.write({"test_a.py": test} | draft)
    assert repo.p8("gate").code == 0

    def rules(*mode):
        return repo.check("--report", "REPORT.md", *mode).rules("gates/")

    repo.write({"REPORT.md": "All 9 tests pass.\n"})
    assert rules() == ["gates/false-count"]
    repo.stage({"REPORT.md": "The 1 test passes.\n"})
    assert rules() == rules("--staged") == []
    repo.commit()
    assert rules("--base", "main") == []
    repo.write({"NOTES.md": "Another edit.\n"})
    assert rules() == ["gates/unbacked-claim"]
