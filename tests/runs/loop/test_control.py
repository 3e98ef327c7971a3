"""Pausing, stopping, killing and resuming real processes, and what is refused at the start."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest

from tests.runs.loop.project import FIX, PYTHON, rounds
from tests.scratch import P8

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
NOTES = {"write": {"notes.txt": "Half done.\n"}}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def running(project):
    """A loop in a process of its own, once a scripted child is waiting."""
    command = [P8, "loop", "--agent", "writer", "--name", "job", "Fix the total"]
    quiet = subprocess.DEVNULL
    # A shell starts background jobs with SIGINT ignored, and their children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if os.name == "posix" else None
    options = {"stdout": quiet, "stderr": quiet, "preexec_fn": heed}
    with subprocess.Popen(command, cwd=project.repo.path, **options) as process:
        try:
            wait_for(lambda: any(project.agent.folder.parent.glob("*/pulse")) or process.poll())
            assert process.poll() is None
            yield process
        finally:
            process.kill()


def has_ended(model):
    pulse = (model.folder / "pulse").read_text()
    time.sleep(0.3)
    return (model.folder / "pulse").read_text() == pulse


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_loop_ends_its_agent_and_resumes_with_the_work_so_far(project, name):
    project.agent.plays({"write": {"first.txt": "1\n"}}, NOTES | {"wait": True}, FIX)
    with running(project) as process:
        assert project.command("status").json["status"] == "running"
        assert "is running" in project.command("resume").err
        os.kill(process.pid, getattr(signal, name))
        process.wait()
    wait_for(lambda: has_ended(project.agent))
    assert project.command("status").json["status"] == "interrupted"
    project.repo.write({".git/worktrees/job/index.lock": ""})

    result = project.command("resume")

    assert rounds(result) == ["change failed", "fix passed"]
    changed = project.repo.git("diff", "--name-only", "main", "p8-loop/job")
    assert changed.split() == ["cart.py", "first.txt", "notes.txt"]


@posix_only
def test_a_kill_during_the_gates_does_not_repeat_the_agents_turn(project):
    slow = " ".join(f'"{word}"' for word in project.critic.entry["command"])
    project.amend(gates=project.law["gates"] | {"slow": slow})
    project.critic.plays({}, {"write": {"litter.txt": "x"}, "wait": True}, {})
    with running(project) as process:
        process.kill()
    wait_for(lambda: has_ended(project.critic))

    result = project.command("resume")

    assert (rounds(result), len(project.agent.prompts)) == (["change passed"], 1)
    assert project.repo.git("diff", "--name-only", "main", "p8-loop/job") == "cart.py"


def test_pause_finishes_the_round_and_a_lost_worktree_is_made_again(project):
    project.agent.plays(NOTES | {"wait": True}, FIX)
    with running(project) as process:
        assert project.repo.p8("loop", "pause").code == 0
        (project.agent.folder / "go").touch()
        assert process.wait(60) == 1
    paused = project.command("status")
    assert (paused.json["status"], rounds(paused)) == ("paused", ["change failed"])
    shutil.rmtree(paused.json["worktree"])

    assert len(project.commits(project.command("resume", "job"))) == 2


def test_stop_ends_the_agent_at_once(project):
    project.agent.plays({"wait": True}, FIX)
    with running(project) as process:
        assert project.repo.p8("loop", "stop").code == 0
        assert process.wait(30) == 1
    assert has_ended(project.agent)
    assert project.command("status").json["status"] == "stopped"
    assert "not running" in project.repo.p8("loop", "stop").err
    assert project.command("resume").code == 0


def test_history_list_and_remove(project):
    repo = project.repo
    project.loop()
    second = project.loop().json

    assert [loop["id"] for loop in project.command("list").json["loops"]] == [
        "fix-the-total-2",
        "fix-the-total",
    ]
    assert f"{second['head'][:8]}  passed" in repo.p8("loop", "history").out
    assert "Did you mean 'fix-the-total" in repo.p8("loop", "status", "fix-the-totl").err
    repo.write({".git/p8/loops/fix-the-total-2/state.json": "{"})
    assert "p8 loop remove fix-the-total-2" in repo.p8("loop", "status").err
    assert repo.p8("loop", "remove", "fix-the-total-2").code == 0
    assert not os.path.exists(second["worktree"])
    assert repo.git("rev-parse", second["branch"]) == second["head"]
    assert repo.p8("loop", "list").out.count("\n") == 1


def test_a_branch_that_the_user_has_checked_out_is_not_moved(project):
    project.agent.plays(NOTES)
    halted = project.loop("--max-rounds", "1").json
    project.repo.git("worktree", "remove", halted["worktree"])
    project.repo.git("switch", halted["branch"])

    result = project.command("resume", "--max-rounds", "2")

    assert result.code == 2 and "is checked out in" in result.err
    assert project.repo.git("rev-parse", "HEAD") == halted["head"]


def test_what_a_gate_leaves_behind_is_not_committed(project):
    project.amend(gates=project.law["gates"] | {"build": f"{PYTHON} -c \"open('out.bin', 'w')\""})
    project.agent.plays(NOTES, FIX)

    branch = project.loop().json["branch"]

    assert project.repo.git("diff", "--name-only", "main", branch).split() == [
        "cart.py",
        "notes.txt",
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--agent", "writr", "Fix it"], "Did you mean 'writer'"),
        (["--agent", "remote", "Fix it"], "cannot edit files"),
        (["--agent", "writer", " "], "task is empty"),
        (["Fix it"], "--agent"),
        (["--agent", "writer", "--name", "../up", "Fix it"], "a loop's name"),
        (["--agent", "writer", "--prd", "missing.md"], "cannot read"),
        (["--agent", "writer", "--prd", "README.md"], "lists no stories"),
        (["--agent", "writer", "--allow", "gates/failed", "Fix it"], "does not take"),
        (["--agent", "writer", "--strategy", "team", "--critic", "x", "Fix it"], "no model 'x'"),
        (["--agent", "writer", "--prd", "prd.json"], "not valid JSON"),
        (["status"], "there is no loop"),
    ],
)
def test_a_bad_order_is_refused_before_anything_is_made(project, args, cause):
    endpoint = {"url": "https://models.example.com/v1", "model": "any"}
    project.amend({"prd.json": '["Pay",]'}, models=project.law["models"] | {"remote": endpoint})

    result = project.repo.p8("loop", *args)

    assert result.code == 2 and cause in result.err
    assert project.repo.git("branch", "--format=%(refname:short)") == "main"


def test_a_law_that_is_not_committed_is_not_used(repo):
    repo.write({".p8.yaml": "version: 1\nmodels: {writer: {command: [writer]}}\n"})
    assert "has no .p8.yaml" in repo.p8("loop", "--agent", "writer", "Fix it").err


def test_an_agent_that_is_not_installed_is_an_error_and_costs_no_round(project):
    project.amend(models={"writer": {"command": ["no-such-agent"]}}, audit={})

    result = project.loop()

    assert result.code == 2 and "no-such-agent" in result.err
    assert rounds(project.command("status")) == []
