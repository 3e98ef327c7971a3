"""Laws, gates and scripted models for tests."""

import json
import sys


def adopt(repo, files=None, **sections):
    """Commit a law on `main`, and start the branch `work`."""
    law = json.dumps({"version": 1, **sections}, indent=1)
    repo.commit("Adopt p8", {".p8.yaml": law, **(files or {})})
    repo.git("switch", "-c", "work")


def python_line(code):
    """A shell line that runs Python code, which must hold no double quote."""
    return f'"{sys.executable}" -c "{code}"'
