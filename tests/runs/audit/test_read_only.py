"""With the git directory read-only. `tests/real_agents` does the same in a real sandbox."""

import tempfile

from p8git.core import state

DECISION = ["Use two", "--context", "A", "--decision", "B", "--rationale", "C"]


def test_a_receipt_from_a_sandbox_counts_only_there(project, monkeypatch, tmp_path):
    repo, report = project(gates={"test": "true"}), tmp_path / "report.md"
    report.write_text("I changed `total` in `cart.py`. All tests pass.\n")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with monkeypatch.context() as sandbox:
        sandbox.setattr(state, "is_read_only", lambda repo: True)
        assert repo.p8("gate").code == 0
        inside = set(repo.check("--report", report).rules())
    assert not (repo.path / ".git/p8/receipts").exists()
    assert inside < set(repo.check("--report", report).rules())


def test_a_private_chain_that_cannot_be_written_names_the_way_out(project, monkeypatch):
    repo = project(decisions={"private": True})
    monkeypatch.setattr(state, "is_read_only", lambda repo: True)
    result = repo.p8("decision", "add", *DECISION)
    assert result.code == 2 and "outside the sandbox" in result.err
