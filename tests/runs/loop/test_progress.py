import pytest

from p8git.runs.loop.progress import is_progress, symptoms

A = "FAILED test_a.py::test_one - assert 4 == 5\n"
B = "FAILED test_a.py::test_two - KeyError: 'x'\n"


def made_progress(*outputs):
    *earlier, now = (symptoms([], {"test": output}) for output in outputs)
    return is_progress(now, earlier)


@pytest.mark.parametrize(
    "outputs",
    [
        (A + B, A),
        (A, B),
        ("FAILED (failures=3)", "FAILED (failures=2)"),
        ("== 3 failed in 0.1s ==", "== 1 failed in 0.1s =="),
    ],
)
def test_a_fault_that_goes_away_is_progress(outputs):
    assert made_progress(*outputs)


@pytest.mark.parametrize(
    "outputs",
    [
        (A, A.replace("4 ==", "6 ==")),
        (A, A + B),
        (A, B, A),
        ("== 1 failed in 0.12s ==", "= 1 failed in 10.31s ="),
        ("a.py:3: error at 0x7f3a in /tmp/run-k2j/x", "a.py:9: error at 0x55bc in /tmp/run-p0q/x"),
        ("", "something else"),
    ],
)
def test_other_values_more_faults_or_going_in_circles_is_not(outputs):
    assert not made_progress(*outputs)
