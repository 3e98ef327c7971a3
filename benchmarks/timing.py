"""Timing whole commands against each other, and the scratch repositories that they run in."""

import os
import shutil
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Command(NamedTuple):
    args: Sequence[str | Path]
    cwd: str | Path
    stdin: bytes = b""
    ok: tuple[int, ...] = (0,)  # any other exit status would make the timing meaningless
    undo: Sequence[str] = ()  # run afterwards, and not timed

    def run(self, cpu: bool = False) -> float:
        """Return the wall time in seconds, or the CPU time of it and of all that it starts."""
        clock = _children_cpu if cpu else time.perf_counter
        start = clock()
        done = subprocess.run(
            self.args,
            cwd=self.cwd,
            input=self.stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        seconds = clock() - start
        if done.returncode not in self.ok:
            raise SystemExit(f"{self.args} exited {done.returncode}: {done.stderr.decode()}")
        if self.undo:
            subprocess.run(self.undo, cwd=self.cwd, check=True)
        return seconds


def _children_cpu() -> float:
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def interleaved(
    commands: Mapping[str, Command], rounds: int, warm_up: int = 1, *, cpu: bool = False
) -> dict[str, float]:
    """Median seconds by name. Commands take turns, so that load falls on all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(warm_up + rounds):
        for name, command in commands.items():
            times[name].append(command.run(cpu))
    return {name: statistics.median(found[warm_up:]) for name, found in times.items()}


def program(name: str) -> str:
    """A program from this Python environment, else from PATH."""
    found = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    if found is None:
        raise SystemExit(f"{name} is not installed in this environment.")
    return found


def git(folder: str | Path, *args: str | Path) -> str:
    """Run git with none of the user's settings."""
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ("git", *identity, "-c", "gc.auto=0", "-c", "init.defaultBranch=main", *args)
    return subprocess.check_output(
        command, cwd=folder, env=env, text=True, errors="replace"
    ).strip()
