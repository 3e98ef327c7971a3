import base64
import random
import shutil

import pytest

from p8git.core.git.repo import Repo
from p8git.judge.force import law_at_head
from p8git.runs.gates.running import run_gates
from tests.runs.audit.standins import adopt, python_line
from tests.scratch import fake_token


def gate(repo, *args):
    return repo.p8("gate", "--format", "json", *args)


def test_every_gate_runs_in_order_and_a_failure_blocks_with_its_output(repo):
    failing = python_line("print('2', 'failed'); exit(3)")
    adopt(repo, gates={"test": failing, "lint": "echo tidy"})
    result = gate(repo)
    assert (result.code, result.rules()) == (1, ["gates/failed"])
    assert "status 3. It ended: 2 failed" in result.findings()[0]["message"]
    assert result.err.index("\n2 failed\n") < result.err.index("\ntidy\n")
    assert gate(repo, "lint").code == 0


def test_a_gate_that_hangs_fails_at_its_time_out(repo):
    adopt(repo, gates={"test": {"run": python_line("import time; time.sleep(99)"), "timeout": 0.2}})
    assert "timed out after 0.2 s" in gate(repo).findings("gates/failed")[0]["message"]


def test_commands_come_from_the_law_in_force_and_not_from_the_change(repo):
    adopt(repo, gates={"test": "exit 1"})
    repo.commit("Go green", {".p8.yaml": "version: 1\ngates: {test: exit 0, more: echo x > ran}\n"})
    assert gate(repo).rules() == ["gates/failed"]
    assert not (repo.path / "ran").exists()


def test_no_gates_is_an_error_and_not_a_pass(governed):
    result = governed.p8("gate")
    assert result.code == 2
    assert "has no gates" in result.err


def test_an_unknown_gate_is_named_with_the_nearest(repo):
    adopt(repo, gates={"test": "exit 0"})
    assert "no gate 'tset'. Did you mean 'test'?" in repo.p8("gate", "tset").err


def test_a_gate_runs_at_the_root_free_of_a_hooks_git_variables(repo, monkeypatch):
    code = "import os; exit('GIT_INDEX_FILE' in os.environ or not os.path.exists('README.md'))"
    adopt(repo, {"sub/a": ""}, gates={"test": python_line(code)})
    monkeypatch.setenv("GIT_INDEX_FILE", str(repo.path / ".git/index"))
    assert type(repo)(repo.path / "sub").p8("gate").code == 0


def test_a_pass_that_rewrote_a_file_leaves_no_receipt(repo):
    adopt(repo, gates={"format": python_line("open('README.md', 'w').write('tidy')")})
    assert gate(repo).rules() == ["gates/changed-files"]
    assert not (repo.path / ".git/p8/receipts").exists()
    assert gate(repo).rules() == []


def test_files_that_a_gate_only_adds_do_not_spoil_its_receipt(repo):
    adopt(repo, gates={"test": "echo x > cache.tmp"})
    assert gate(repo).rules() == []
    assert len(list((repo.path / ".git/p8/receipts").rglob("*.json"))) == 2


def test_a_gates_output_shows_no_secret_and_no_control_character(repo):
    adopt(repo, gates={"test": python_line("print(open('leak').read()); exit(1)")})
    repo.write({"leak": f"\x1b[31mtoken {fake_token()}\x1b]0;title\x07"})
    shown = repo.p8("gate").text
    assert "token" in shown
    assert fake_token() not in shown
    assert "\x1b" not in shown


def test_a_private_key_printed_line_by_line_is_masked(repo):
    code = "import time; [(print(x, end='', flush=True), time.sleep(.1)) for x in open('leak')]"
    adopt(repo, gates={"test": python_line(code)})
    body = base64.encodebytes(random.Random(1).randbytes(228)).decode()
    begin, end = (f"-----{word} PRIVATE KEY-----\n" for word in ("BEGIN", "END"))
    repo.write({"leak": f"{begin}{body}{end}all done\n"})
    shown = repo.p8("gate").err
    assert "all done" in shown
    assert not any(line in shown for line in body.split())


def test_a_report_is_checked_against_the_receipt_of_its_tree(repo, tmp_path):
    def claimed():
        return repo.check("--report", tmp_path / "report.md").rules("gates")

    adopt(repo, gates={"test": python_line("exit(open('README.md').read() != 'mended')")})
    (tmp_path / "report.md").write_text("Mend the README.\n\nAll tests pass.\n")
    assert claimed() == ["gates/unbacked-claim"]
    gate(repo)
    assert claimed() == ["gates/false-claim"]
    repo.write({"README.md": "mended"})
    assert claimed() == ["gates/unbacked-claim"]
    gate(repo)
    assert claimed() == []


def test_a_stopped_gate_has_neither_passed_nor_failed(repo):
    adopt(repo, gates={"test": python_line("import time; time.sleep(99)")})
    with Repo(repo.path) as opened:
        assert run_gates(opened, law_at_head(opened), stop=lambda: True) == []
    assert not (repo.path / ".git/p8/receipts").exists()


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_sandboxed_gate_writes_only_in_the_project_and_its_receipt_counts(repo, tmp_path):
    line = "echo x > inside; echo x > ../outside; true"
    adopt(repo, gates={"test": {"run": line, "sandbox": True}})
    assert gate(repo).json["verdict"] == "passed"
    assert ((repo.path / "inside").exists(), (tmp_path / "outside").exists()) == (True, False)
    (tmp_path / "report.md").write_text("All tests pass.\n")
    assert repo.check("--report", tmp_path / "report.md").rules("gates") == []
