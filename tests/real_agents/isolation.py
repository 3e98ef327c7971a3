"""Running an agent with no network but loopback, an empty environment and a scratch home."""

import json
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.real_agents import packages
from tests.real_agents.drivers import DRIVERS
from tests.scratch import P8, Scratch

# Its own process namespace ends whatever the agent leaves running.
_UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
_MODEL = str(Path(__file__).with_name("scripted_model.py"))
_SECONDS = 500


class Session(NamedTuple):
    code: int
    output: str
    requests: list[object]  # the first is answered with the first step

    @property
    def opening(self):
        return "\n".join(_texts(self.requests[0]))

    def told(self, step):
        """What reached the model for the first time after this step, by its number."""
        before, after = (set(_texts(r)) for r in self.requests[step : step + 2])
        return "\n".join(after - before)


def _texts(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    else:
        yield str(value)


@cache
def require_namespaces():
    if not shutil.which("unshare") or subprocess.run([*_UNSHARE, "true"]).returncode:
        raise packages.Unavailable("they run only in a network namespace, and `unshare` made none")


class Booth:
    def __init__(self, agent, folder):
        require_namespaces()
        self.agent, self.driver, self.folder = agent, DRIVERS[agent], folder
        self.command = [str(packages.program(agent)), *self.driver.arguments.split()]
        self.project = Scratch.create(folder / "project")
        self.home = Scratch(folder / "home")
        identity = "[user]\nname = Test\nemail = test@example.com\n"
        self.home.write({".gitconfig": identity} | self.driver.home(str(self.project.path)))
        (folder / "tmp").mkdir()

    def prompt(self, text, steps, **options):
        line = f"echo {shlex.quote(text)} | {shlex.join(self.command)}"
        return self.run(["sh", "-c", line], steps, **options)

    def run(self, command, steps, *, with_p8=True):
        script, log = self.folder / "steps.json", self.folder / "requests.json"
        script.write_text(json.dumps(steps))
        log.write_text("[]")
        programs = [*([Path(P8).parent] * with_p8), packages.node_folder(), "/usr/bin", "/bin"]
        env = {
            "PATH": ":".join(map(str, programs)),
            "HOME": str(self.home.path),
            "TMPDIR": str(self.folder / "tmp"),
            "PWD": str(self.project.path),
        }
        done = subprocess.run(
            [*_UNSHARE, sys.executable, _MODEL, script, log, *command],
            cwd=self.project.path,
            env=env | self.driver.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=_SECONDS,
        )
        return Session(done.returncode, done.stdout, json.loads(log.read_text()))
