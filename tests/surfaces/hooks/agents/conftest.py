import contextlib
import io
import json
import sys

import pytest

from p8git.surfaces.hooks import run_hook


@pytest.fixture
def hook_in(monkeypatch):
    """Gives a function that runs a hook in this process, and returns its reply: None is silence."""
    for name in ("CLAUDE_PROJECT_DIR", "CURSOR_PROJECT_DIR", "GEMINI_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)

    def bound(repo):
        def run(agent, payload, *args):
            if isinstance(payload, dict):
                payload = json.dumps({"cwd": str(repo.path), "session_id": "s"} | payload).encode()
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(payload)))
            with contextlib.chdir(repo.path), contextlib.redirect_stdout(io.StringIO()) as out:
                assert run_hook(agent, args) == 0
            assert "internal error" not in out.getvalue()
            return json.loads(out.getvalue() or "null")

        return run

    return bound


@pytest.fixture
def hook(governed, hook_in):
    return hook_in(governed)
