"""What `p8 prove` answers, with real gates."""

import shutil
import sys

import pytest

from p8git.runs.prove.failures import gist
from tests.runs.prove.shop import (
    BUGGY,
    EITHER_WAY,
    EMPTY,
    FIXED,
    GATE,
    IDLE,
    PROVING,
    PUBLISHED,
    PYTHON,
    REAL,
    answer,
    prove,
    publish,
    runs,
    suite,
)
from tests.scratch import fake_token


@pytest.mark.parametrize("keep", ["write", "stage", "commit"])
def test_a_test_that_fails_without_the_fix_is_proven(repo, keep):
    getattr(publish(repo), keep)(files=PROVING)
    result = prove(repo)

    [finding] = result.findings()
    assert (result.code, finding["rule"]) == (0, "prove/proven")
    assert "Taken as tests: test_cart.py." in finding["message"]
    assert REAL in finding["message"]
    assert "p8-prove-" not in result.text


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (EITHER_WAY, (1, "prove/not-proven")),
        ({"cart.py": FIXED, "test_more.py": suite("pass", head="")}, (1, "prove/not-proven")),
        ({"cart.py": FIXED}, (1, "prove/no-test")),
        ({"cart.py": FIXED, "test_cart.py": None}, (1, "prove/no-test")),
        ({"test_cart.py": suite(EMPTY, IDLE)}, (1, "prove/not-proven")),
        ({"cart.py": BUGGY + "\n", "test_cart.py": suite(REAL)}, (1, "prove/not-proven")),
        ({}, (2,)),
    ],
)
def test_anything_else_is_not(repo, edits, expected):
    publish(repo, rules={"prove/*": "off"}).write(edits)
    assert answer(repo) == expected


def test_a_receipt_saves_one_run_and_the_control_is_run_once(repo):
    publish(repo).write(PROVING)
    assert runs(prove(repo)) == 3
    repo.write({"cart.py": f"{FIXED}\n"})
    repo.p8("gate", "test")
    assert runs(prove(repo)) == 1


def test_a_gate_that_failed_already_proves_nothing(repo):
    publish(repo, PUBLISHED | {"test_old.py": suite(REAL)}).write(EITHER_WAY)
    result = prove(repo)
    assert result.code == 2
    assert "failing already" in result.json["error"]


def test_a_projects_first_test_needs_no_published_one(repo):
    publish(repo, {"cart.py": BUGGY}, f"{GATE} test_cart").write(PROVING)
    assert answer(repo) == (0, "prove/proven")


def test_a_time_out_proves_nothing(repo):
    hangs = "import time\n\ndef total(prices):\n    time.sleep(60 * len(prices))\n    return 0\n"
    publish(repo, PUBLISHED | {"cart.py": hangs}, {"run": GATE, "timeout": 3}).write(PROVING)
    result = prove(repo)
    assert result.code == 2
    assert "timed out" in result.json["error"]


@pytest.mark.parametrize(
    ("files", "head", "check"),
    [
        ({"cart.py": FIXED + "tax = abs\n"}, "from cart import tax", "assert tax(1)"),
        ({"cart.py": FIXED + "tax = abs\n"}, "import cart", "assert cart.tax(1)"),
        ({"taxes/__init__.py": "RATE = 2\n"}, "", "import taxes"),
    ],
)
def test_tests_that_cannot_load_pass_with_a_warning(repo, files, head, check):
    publish(repo).write(files | {"test_tax.py": suite(check, head=head)})
    result = prove(repo)
    assert (result.code, result.json["verdict"]) == (0, "passed-with-warning")
    assert result.rules() == ["prove/load-only"]


def test_a_missing_name_that_is_the_bug_is_a_full_proof(repo):
    typo = "def total(prices):\n    return summ(prices) if prices else 0\n"
    publish(repo, PUBLISHED | {"cart.py": typo}).write(PROVING)
    assert answer(repo) == (0, "prove/proven")


def test_the_law_says_which_files_are_tests_and_which_gate_runs_them(repo):
    script = "import sys\nfrom testing.cart import total\n"
    files = {"testing/cart.py": BUGGY, "examine.py": script}
    gates = {"test": "exit 1", "ci": f"{PYTHON} examine.py"}
    publish(repo, files, gates=gates, prove={"gate": "ci", "tests": ["examine.py"]})
    repo.write({"testing/cart.py": FIXED, "examine.py": script + REAL})
    assert answer(repo) == (0, "prove/proven")


def test_of_several_test_gates_the_one_that_runs_the_new_test_counts(repo):
    publish(repo, gates={"e2e": "exit 0", "unit": GATE}).write(PROVING)
    assert answer(repo) == (0, "prove/proven")
    assert prove(repo, "e2e").code == 2
    assert "Did you mean 'unit'" in prove(repo, "unti").err


def test_a_secret_in_the_failure_is_masked(repo):
    token = fake_token()
    check = f"assert total([2, 3]) == 5, '{token[:9]}' + '{token[9:]}'"
    publish(repo).write({"cart.py": FIXED, "test_cart.py": suite(check)})
    result = prove(repo)
    stored = "".join(path.read_text() for path in repo.path.glob(".git/p8/proofs/*"))
    assert (result.code, "AssertionError" in stored) == (0, True)
    assert token not in result.text + stored


def test_a_failure_is_shown_though_many_passes_follow_it():
    output = "ok 1\nnot ok 2 adds\n  expected: 5\n" + "ok 3\n" * 100 + "# fail 1\n"
    assert gist(output).startswith("not ok 2 adds | expected: 5")
    assert gist(output).endswith("# fail 1")


def test_a_silent_gate_is_seen_to_run(repo, monkeypatch):
    monkeypatch.setattr("p8git.runs.prove.proving._QUIET_SECONDS", 0.1)
    publish(repo, gate=f'{PYTHON} -c "import time; time.sleep(0.4)"').write(PROVING)
    assert "p8: still running" in prove(repo).err


RUST = "pub fn total(prices: &[i32]) -> i32 {{\n    prices.iter().skip({}).sum()\n}}\n"
MODULE = "\n#[cfg(test)]\nmod tests {{\n    #[test]\n    fn adds() {{\n        {};\n    }}\n}}\n"
CRATE = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    ".gitignore": "target\nCargo.lock\n",
    "src/lib.rs": RUST.format(1) + MODULE.format("assert_eq!(super::total(&[]), 0)"),
}


@pytest.mark.skipif(not shutil.which("rustc") or sys.platform == "win32", reason="needs Rust")
@pytest.mark.parametrize(
    ("prices", "expected"), [("[2, 3]", (0, "prove/proven")), ("[0, 5]", (1, "prove/not-proven"))]
)
def test_rusts_tests_are_taken_out_of_their_source_file(repo, prices, expected):
    publish(repo, CRATE, "rustc --test src/lib.rs -o target && ./target")
    check = f"assert_eq!(super::total(&{prices}), 5)"
    repo.write({"src/lib.rs": RUST.format(0) + MODULE.format(check)})
    assert answer(repo) == expected


@pytest.mark.parametrize(
    "edits",
    [
        {"src/tax.rs": RUST.format(0) + MODULE.format("assert!(super::total(&[1]) > 0)")},
        {"src/lib.rs": f"mod inner {{\n{MODULE.format('run()')}}}\n{CRATE['src/lib.rs']}"},
        {"cart.py": f'"""\n>>> total([2, 3])\n5\n"""\n{FIXED}'},
    ],
)
def test_tests_that_cannot_be_separated_are_named(repo, edits):
    publish(repo, PUBLISHED | CRATE).write(edits)
    result = prove(repo)
    assert result.code == 2
    assert f"{next(iter(edits))} cannot be separated" in result.json["error"]
