"""The Action asks for a required proof where it runs gates, and otherwise says that it did not."""

import json

from tests.runs.prove.shop import EITHER_WAY, GATE, PROVING, PUBLISHED


def test_a_required_proof_is_run_with_the_gates_or_listed_as_not_run(runner):
    law = {"version": 1, "gates": {"test": GATE}, "require": {"push": {"proof": True}}}
    runner.land({".p8.yaml": json.dumps(law), **PUBLISHED})
    runner.dev.git("merge", "main")
    runner.dev.commit("Count the first price", EITHER_WAY)
    # What the target gains meanwhile is part of the published code, and not of the change.
    runner.land({"tax.py": "RATE = 2\n", "test_tax.py": "import tax\n"})

    job = runner.run(runner.pull_request())
    assert (job.code, "prove" in job.not_run) == (0, True)
    job = runner.run(runner.pull_request(), gates="true")
    assert (job.code, job.rules("prove")) == (1, ["prove/not-proven"])
    runner.dev.commit("Test two prices", PROVING)
    job = runner.run(runner.pull_request(), gates="true")
    assert (job.code, job.rules("prove")) == (0, ["prove/proven"])
