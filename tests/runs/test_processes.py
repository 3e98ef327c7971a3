import os
import signal
import subprocess
import sys
import time

import pytest

from p8git.core.errors import CannotJudge
from p8git.runs import processes

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and process groups")

# Starts a grandchild that ignores SIGTERM and holds a lock for as long as it lives.
FAMILY = """
import subprocess, sys, time
holder = '''
import fcntl, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
lock = open("lock", "w"); fcntl.flock(lock, fcntl.LOCK_EX); open("ready", "w"); time.sleep(60)
'''
subprocess.Popen([sys.executable, "-c", holder], start_new_session="apart" in sys.argv)
time.sleep(60)
"""


def python(code, *args):
    return [sys.executable, "-c", code, *args]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def grandchild_is_gone(folder):
    import fcntl

    with open(folder / "lock") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_input_reaches_the_child_and_its_streams_and_status_come_back(tmp_path):
    code = "import sys; print(len(sys.stdin.read())); print('oh', file=sys.stderr); sys.exit(3)"
    done = processes.run(
        python(code), cwd=tmp_path, timeout=60, stdin=b"x" * 500_000, split_errors=True
    )
    assert done[:3] == (3, "500000\n", "oh\n")


def test_a_string_is_a_shell_line(tmp_path):
    done = processes.run("echo one&& echo two", cwd=tmp_path, timeout=60)
    assert done[:2] == (0, "one\ntwo\n")


def test_output_is_passed_on_in_whole_lines_while_the_child_runs(tmp_path):
    code = (
        "import os, time; os.write(1, b'a'); time.sleep(.1); os.write(1, b'b\\nc'); time.sleep(60)"
    )
    seen = []
    done = processes.run(
        python(code), cwd=tmp_path, timeout=60, on_output=seen.append, stop=lambda: bool(seen)
    )
    assert (done.status, done.output, seen) == (None, "ab\nc", ["ab\n", "c"])


def test_a_child_that_prints_without_end_is_timed_out_and_only_its_end_is_kept(tmp_path):
    done = processes.run(python("while True: print('x' * 9999)"), cwd=tmp_path, timeout=0.5)
    assert done.status is None
    assert len(done.output) <= processes.KEPT_BYTES


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(CannotJudge, match="cannot run no-such-program"):
        processes.run(["no-such-program"], cwd=tmp_path, timeout=5)


@posix
@pytest.mark.parametrize("group", ["together", "apart"])
def test_ending_a_child_ends_its_descendants(tmp_path, group):
    stop = (tmp_path / "ready").exists
    assert processes.run(python(FAMILY, group), cwd=tmp_path, timeout=60, stop=stop).status is None
    assert eventually(lambda: grandchild_is_gone(tmp_path))


@posix
def test_a_background_process_does_not_keep_the_caller_waiting(tmp_path):
    assert processes.run("sleep 600 & echo done", cwd=tmp_path, timeout=60)[:2] == (0, "done\n")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_descendants_do_not_outlive_the_caller(tmp_path, name):
    code = (
        "import signal, sys; from p8git.runs import processes\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "processes.run(sys.argv[1:], cwd='.', timeout=60)"
    )
    with subprocess.Popen(
        python(code, *python(FAMILY)), cwd=tmp_path, stderr=subprocess.DEVNULL
    ) as caller:
        assert eventually((tmp_path / "ready").exists)
        os.kill(caller.pid, getattr(signal, name))
    assert eventually(lambda: grandchild_is_gone(tmp_path))
