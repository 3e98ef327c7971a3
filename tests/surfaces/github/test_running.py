"""Gates and auditors: only when asked, from the target's law, and never with privileges."""

import json
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the gate is a POSIX shell line")

FAILING = 'echo "token=[$GITHUB_TOKEN]"; echo "::error::x"; echo "a ##[error]x"; exit 1\n'


@pytest.fixture
def gated(runner, tmp_path):
    """A law whose gate runs the pull request's `test.sh`. It and the model leave a trace."""
    model = ["sh", "-c", f"cat > {tmp_path}/prompt; echo '{json.dumps({'findings': []})}'"]
    law = {
        "version": 1,
        "gates": {"test": f"touch {tmp_path}/ran; sh test.sh"},
        "models": {"stand-in": {"command": model}},
    }
    runner.land({".p8.yaml": json.dumps(law)})
    runner.dev.git("merge", "main")
    runner.dev.commit("Add the test script", {"test.sh": FAILING})
    return runner


def test_nothing_is_run_unless_asked(gated, tmp_path):
    assert gated.run(gated.pull_request(body="All tests pass.")).rules("gates") == []
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "prompt").exists()


def test_nothing_is_run_under_pull_request_target(gated, tmp_path):
    event = gated.pull_request("pull_request_target")
    job = gated.run(event, gated.checkout("refs/pull/7/head"), gates="true", audit="true")
    assert {"gates", "audit"} <= job.not_run
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "prompt").exists()


def test_the_change_that_adopts_p8_cannot_choose_what_is_run(gated, tmp_path):
    law = gated.dev.read(".p8.yaml")
    gated.land({".p8.yaml": None})
    gated.dev.git("rebase", "main")
    gated.dev.commit("Adopt p8 with gates", {".p8.yaml": law})
    job = gated.run(gated.pull_request(), gates="true", audit="true")
    assert {"gates", "audit"} <= job.not_run
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "prompt").exists()


def test_a_failing_gate_blocks_without_seeing_the_token_or_commanding_the_runner(gated):
    job = gated.run(gated.pull_request(body="All tests pass."), gates="true")
    assert job.code == 1
    assert {"gates/failed", "gates/false-claim"} <= set(job.rules())
    assert "token=[]" in job.log
    assert all("title=" in line and "##[" not in line for line in job.commands)

    gated.dev.commit("Mend the test script", {"test.sh": "exit 0\n"})
    assert gated.run(gated.pull_request(body="All tests pass."), gates="true").code == 0


def test_gates_refuse_a_checkout_that_lacks_the_change(gated):
    job = gated.run(gated.pull_request(), gated.checkout("main"), gates="true")
    assert job.code == 2
    assert "lacks this change" in job.log


def test_the_auditor_is_given_the_title_the_body_and_the_diff(gated, tmp_path):
    event = gated.pull_request(title="Script the tests", body="It exits with a status.")
    job = gated.run(event, audit="true")
    assert {"name": "audit", "ran": True} in job.verdict["checks"]
    prompt = (tmp_path / "prompt").read_text(encoding="utf-8")
    assert all(part in prompt for part in ("Script the tests", "exits with a status", "exit 1"))
