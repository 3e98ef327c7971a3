"""Choosing an engine, and wrapping a command in it."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.guard.context import live_context
from p8git.runs.sandbox import bubblewrap, runtime
from p8git.runs.sandbox.plan import make_plan

_ENGINES = {
    "bubblewrap": ("bwrap", bubblewrap.wrap, "apt-get install bubblewrap"),
    "sandbox-runtime": ("srt", runtime.wrap, "npm install -g @anthropic-ai/sandbox-runtime"),
}


@contextmanager
def sandboxed(
    repo: Repo, law: Law, command: Sequence[str], cwd: str | None = None, skill: str | None = None
) -> Iterator[list[str]]:
    """Yield the command line that runs `command` in the sandbox. It holds inside the block."""
    engine = _engine(law)
    name, wrap, how_to_install = _ENGINES[engine]
    program = shutil.which(name)
    if program is None:
        raise CannotJudge(
            f"the sandbox needs {engine}, which is not installed, so nothing was run. "
            f"Install it with `{how_to_install}`."
        )
    plan = make_plan(repo, live_context(repo, skill, cwd or repo.root, law))
    with tempfile.TemporaryDirectory(prefix="p8-sandbox-") as scratch:
        yield wrap(program, repo, plan, command, Path(scratch).resolve())


def _engine(law: Law) -> str:
    settings = law.config["sandbox"]
    if sys.platform == "win32":
        raise CannotJudge("there is no sandbox engine for Windows, so nothing was run. Use WSL 2.")
    if settings["engine"] == "auto":
        plain = sys.platform == "linux" and not settings["domains"]
        return "bubblewrap" if plain else "sandbox-runtime"
    if settings["engine"] == "bubblewrap" and settings["domains"]:
        raise CannotJudge(
            "bubblewrap cannot limit the network to `sandbox.domains`. Use `engine: auto`."
        )
    return str(settings["engine"])
