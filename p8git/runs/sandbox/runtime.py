"""The sandbox-runtime engine (`srt`), for macOS and for lists of allowed domains."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.runs.sandbox.plan import Plan


def wrap(program: str, repo: Repo, plan: Plan, command: Sequence[str], scratch: Path) -> list[str]:
    if plan.network and not plan.domains:
        raise CannotJudge("sandbox-runtime cannot open the whole network. List `sandbox.domains`.")
    temporary = scratch / "tmp"
    temporary.mkdir()
    settings = {
        "network": {"allowedDomains": plan.domains, "deniedDomains": []},
        "filesystem": {
            "allowWrite": [*plan.writable, str(temporary)],
            "denyWrite": plan.read_only,
            "denyRead": plan.hidden,
        },
    }
    (scratch / "settings.json").write_text(json.dumps(settings), "utf-8")
    line = shlex.join(["env", f"TMPDIR={temporary}", *command])
    return [program, "--settings", str(scratch / "settings.json"), "-c", line]
