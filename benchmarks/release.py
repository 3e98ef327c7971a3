"""The released p8, installed from this repository's own history."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

COMMIT = "87bc4d35ea85c0a9f4d6433b8d31c5443584e396"
PROJECT = Path(__file__).parent.parent


def _git(*args: str | Path) -> bool:
    return subprocess.run(["git", *args], cwd=PROJECT, capture_output=True).returncode == 0


def is_at_hand() -> bool:
    """Whether this clone has the release's commit. A shallow one fetches it."""
    return _git("cat-file", "-e", COMMIT) or _git("fetch", "--no-tags", "origin", COMMIT)


def read(name: str) -> bytes:
    """One of the release's files."""
    return subprocess.check_output(["git", "show", f"{COMMIT}:{name}"], cwd=PROJECT)


def install(cache: Path) -> Path:
    """Install the release under `cache`, unless it is there. Return its folder of programs."""
    environment = cache.absolute() / COMMIT[:12]
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    if not (environment / "complete").exists():
        venv.create(environment, clear=True, symlinks=os.name != "nt")
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "p8git.tar")
            export = ["git", "archive", "--prefix=p8git/", "-o", source, COMMIT]
            subprocess.run(export, cwd=PROJECT, check=True)
            pip = [sys.executable, "-m", "pip", "--python", environment, "install", "--quiet"]
            subprocess.run([*pip, "--no-compile", f"{source}[mcp]"], check=True)
        (environment / "complete").touch()
    return programs
