import json
import shutil
import sys

import pytest

from p8git.core.git import trees
from p8git.core.git.repo import Repo
from p8git.judge import modes, receipts
from p8git.judge.force import law_in_force
from tests.runs.audit.standins import adopt
from tests.scratch import Scratch

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and odd names")


def state(scratch, mode=modes.branch, *args):
    with Repo(scratch.path) as repo:
        change = mode(repo, *args)
        (receipt,) = receipts.evidence(change, law_in_force(change)).receipts
        return receipt.state


def working_tree(scratch):
    with Repo(scratch.path) as repo:
        return trees.working(repo).tree


@pytest.fixture
def gated(repo):
    adopt(repo, gates={"test": "exit 0"})
    repo.write({"app.py": "x = 1\n", ".gitignore": "*.log\n"})
    return repo


def test_a_receipt_follows_its_tree_into_the_index_and_a_commit(gated):
    assert state(gated) == "missing"
    gated.p8("gate")
    assert (state(gated), state(gated, modes.staged)) == ("passed", "stale")
    gated.stage()
    assert state(gated, modes.staged) == "passed"
    gated.commit()
    assert state(gated, modes.pull_request, "main") == "passed"


@pytest.mark.parametrize(
    "edit",
    [{"app.py": "x = 2\n"}, {"README.md": "# Demi\n"}, {"README.md": None}, {"new/a.txt": ""}],
)
def test_any_edit_makes_a_receipt_stale(gated, edit):
    gated.p8("gate")
    gated.write(edit)
    assert state(gated) == "stale"


def test_ignored_files_and_an_edit_undone_leave_a_receipt_good(gated):
    gated.p8("gate")
    gated.write({"app.py": "x = 2\n"})
    gated.write({"app.py": "x = 1\n", "run.log": "noise"})
    assert state(gated) == "passed"


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_hidden_from_git_status_makes_it_stale_too(gated, flag):
    gated.git("update-index", flag, "README.md")
    gated.p8("gate")
    gated.write({"README.md": "changed\n"})
    assert state(gated) == "stale"


def test_a_receipt_counts_only_for_the_command_that_ran(repo):
    repo.write({".gitignore": ".p8.yaml\n", ".p8.yaml": "version: 1\ngates: {test: exit 0}\n"})
    with Repo(repo.path) as opened:
        law = law_in_force(modes.everything(opened))
        receipts.store(opened, law, "test", "abc", passed=True, detail="")
        assert receipts.on_tree(opened, law, "abc", ["test"])[0].state == "passed"
        law.config["gates"]["test"]["run"] = "exit 1"
        assert receipts.on_tree(opened, law, "abc", ["test"])[0].state == "stale"


@pytest.mark.parametrize("damage", ["", "[]", json.dumps({"version": 2, "passed": True})])
def test_a_damaged_receipt_is_no_pass(gated, damage):
    gated.p8("gate")
    (path,) = (gated.path / ".git/p8/receipts").rglob("*.json")
    path.write_text(damage)
    assert state(gated) == "stale"


def test_reading_receipts_writes_nothing_to_the_repository(gated):
    def contents():
        return {p: p.read_bytes() for p in (gated.path / ".git").rglob("*") if p.is_file()}

    gated.git("config", "core.splitIndex", "true")
    gated.p8("gate")
    gated.stage({"deep/er/new.py": "y = 2\n"})
    gated.write({"other/new.py": "z = 3\n"})
    before = contents()
    assert (state(gated), state(gated, modes.staged)) == ("stale", "stale")
    assert contents() == before


@posix
@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_the_working_tree_has_the_id_that_git_gives_it(tmp_path, hashes):
    repo = Scratch.create(tmp_path / "a:b", f"--object-format={hashes}")
    repo.write({"was-file": "1", "was-folder/a": "2", "tool": "3", ".gitattributes": "*.txt text"})
    unborn = working_tree(repo)
    repo.commit()
    assert unborn == repo.git("rev-parse", "HEAD^{tree}")

    shutil.rmtree(repo.path / "was-folder")
    repo.write({"was-file": None, "was-file/a": "1", "was-folder": "2", "crlf.txt": "a\r\n"})
    repo.write({"-中 文\n.py": "4", "intended": "5"})
    repo.git("add", "-N", "intended")
    (repo.path / "tool").chmod(0o755)
    (repo.path / "link").symlink_to("tool")
    predicted = working_tree(repo)
    repo.stage()
    assert predicted == repo.git("write-tree")


def test_an_edit_inside_a_submodule_changes_the_tree(repo):
    inner = Scratch.create(repo.path / "lib")
    inner.commit("Start", {"a.py": "1"})
    repo.commit()
    assert working_tree(repo) == repo.git("rev-parse", "HEAD^{tree}")
    inner.write({"a.py": "2"})
    assert working_tree(repo) != repo.git("rev-parse", "HEAD^{tree}")
