import os
import signal
import subprocess
import sys

import pytest

from p8git.core.errors import CannotJudge
from p8git.core.workers import in_parallel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="p8 forks only on Linux")

BUSY = """
import os, sys, time
from p8git.core.workers import in_parallel

def work(share):
    os.write(1, b"started\\n")
    time.sleep(600)

try:
    in_parallel(work, [1, 2])
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_results_come_in_order_whatever_their_size():
    assert in_parallel(lambda n: "x" * n, [500_000, 0, 3]) == ["x" * 500_000, "", "xxx"]


def test_a_workers_error_is_raised():
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda n: 1 / n, [1, 0])


def test_a_killed_worker_is_no_empty_result():
    with pytest.raises(CannotJudge, match="killed"):
        in_parallel(lambda n: n or os.kill(os.getpid(), signal.SIGKILL), [1, 0])


@pytest.mark.parametrize("started", [1, 2])
def test_ctrl_c_ends_every_worker_quietly(started):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY], start_new_session=True, **pipes) as p8:
        for _ in range(started):
            p8.stdout.readline()
        os.killpg(p8.pid, signal.SIGINT)
        # The pipes close only when the workers are gone too.
        _, errors = p8.communicate(timeout=60)
    assert (p8.returncode, errors) == (130, b"")
