import sys

import pytest

from benchmarks import audit
from tests.runs.audit.standins import fault
from tests.scratch import run


@pytest.mark.parametrize("case", audit.cases(), ids=lambda case: case["name"])
def test_each_label_is_proved_by_running_both_twins(case, tmp_path):
    def proof(faulty):
        audit.write(tmp_path, audit.twin(case, faulty=faulty))
        return run(sys.executable, "-SB", "-c", case["proof"], cwd=tmp_path)

    assert proof(False).code == 0
    assert proof(True).err.splitlines()[-1].startswith(("AssertionError", "TypeError"))


def test_hits_misses_alarms_and_failures_are_counted_apart(project, model, capsys):
    model.says({"findings": [fault(evidence="len(items) // size")]}, when="len(items) // size")
    model.says(
        {"findings": [fault(evidence="age = now - session", severity="warning")]}, when="age ="
    )
    model.says(status=1, when="tags=[]")
    audit.main([str(project().path), "--first", "4"])
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "recall: 1/4 as blockers, 2/4 with warnings, 1 not audited",
        "false alarms: 0/4 as blockers, 1/4 with warnings, 0 not audited",
    ]
