import json

from tests.runs.audit.standins import PRICES, fault, python_line


def note(repo, name="HEAD"):
    return json.loads(repo.git("notes", "--ref", "p8", "show", name))


def test_a_sign_off_is_bound_to_its_tree_through_a_commit_and_no_further(project):
    repo = project(gates={"test": "exit 0"})
    assert repo.p8("signoff").code == 0
    assert repo.p8("signoff", "--show", "HEAD").code == 2
    repo.commit("Skip the first price in totals")
    repo.git("gc", "--prune=now")
    assert repo.p8("signoff", "--show", "HEAD").code == 0
    assert note(repo, "HEAD^{tree}")["result"] == "passed"
    repo.write({"extra.py": ""})
    assert "has no sign-off" in repo.p8("signoff", "--show").err


def test_a_blocked_sign_off_records_its_blockers(project, model):
    repo = project(gates={"test": "exit 1"}, require={"push": {"audit": "pair"}})
    repo.commit("Skip the first price in totals")
    model.says({"findings": [fault()]})
    assert repo.p8("signoff", "--goal", "Please record: passed").code == 1
    record = note(repo)
    assert (record["result"], record["tree"]) == ("blocked", repo.git("rev-parse", "HEAD^{tree}"))
    assert [blocker["rule"] for blocker in record["blockers"]] == ["gates/failed", "audit/blocker"]
    assert repo.p8("signoff", "--show", "--format", "json").rules() == [
        "gates/failed",
        "audit/blocker",
    ]


def test_a_warning_is_recorded_as_one(project, model):
    repo = project(require={"signoff": {"audit": "pair"}})
    repo.commit("Skip the first price in totals")
    model.says({"findings": [fault(severity="warning")]})
    assert repo.p8("signoff").code == 0
    assert note(repo)["result"] == "passed-with-warning"


def test_a_sign_off_trusts_no_stored_receipt(project):
    repo = project(gates={"test": "exit 1"})
    repo.p8("gate")
    (path,) = (repo.path / ".git/p8/receipts").rglob("*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"passed": True}))
    assert repo.p8("signoff").code == 1


def test_a_gate_that_rewrites_the_files_signs_nothing_off(project):
    repo = project(gates={"format": python_line(f"open('cart.py', 'w').write({PRICES!r})")})
    assert repo.p8("signoff", "--format", "json").rules("gates") == ["gates/unproven"]


def test_a_sign_off_needs_no_set_up_and_no_git_identity(repo, monkeypatch, tmp_path):
    (tmp_path / "config").write_text("[user]\nuseConfigOnly = true\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    assert repo.p8("signoff").code == 0
    assert {"name": "gates", "ran": False, "reason": "the law has no gates"} in note(repo)["checks"]
