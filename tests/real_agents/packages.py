"""The makers' own packages, at pinned versions, installed once in a cache folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("AGENT_PACKAGES") or Path.home() / ".cache/p8git-tests/agents")
# The package, its version, and its program under node_modules. No install script is run.
PINNED = {
    "claude": ("@anthropic-ai/claude-code", "2.1.358", "@anthropic-ai/claude-code-linux-*/claude"),
    "codex": ("@openai/codex", "0.177.3", ".bin/codex"),
    "gemini": ("@google/gemini-cli", "0.72.0", ".bin/gemini"),
    "pi": ("@earendil-works/pi-coding-agent", "1.10.0", ".bin/pi"),
    "opencode": ("opencode-ai", "1.19.5", "opencode-linux-*/bin/opencode"),
}
_LEAST_NODE = (22, 19)  # for pi


class Unavailable(Exception):
    """This machine cannot run the real agents."""


def node_folder():
    """Where a new enough `node` and its `npm` are: on PATH, else from conda-forge."""
    if node := shutil.which("node"):
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        if tuple(map(int, re.findall(r"\d+", version))) >= _LEAST_NODE:
            return Path(node).parent
    prefix = CACHE / "node"
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if not (conda or (prefix / "installed").exists()):
        raise Unavailable("they need Node 22.19 or later, or micromamba or conda to fetch it")
    channel = ["--override-channels", "-c", "conda-forge"]
    _once(prefix, [conda, "create", "-qy", "-p", prefix, *channel, "nodejs=22"])
    return prefix / "bin"


def program(agent):
    package, version, pattern = PINNED[agent]
    prefix = CACHE / f"{agent}-{version}"
    options = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"]
    path = f"{node_folder()}{os.pathsep}{os.environ['PATH']}"
    _once(prefix, ["npm", "install", *options, f"{package}@{version}"], PATH=path)
    return min((prefix / "node_modules").glob(pattern), key=lambda found: len(str(found)))


def _once(prefix, command, **env):
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if (prefix / "installed").exists():
            return
        done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
        if done.returncode:
            raise Unavailable(f"{command[0]} could not install {prefix.name}: {done.stderr[-500:]}")
        (prefix / "installed").touch()
