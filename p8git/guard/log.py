"""The local record of what the guard stopped: one JSON object a line, in the git directory."""

import json
import os
import time
from contextlib import suppress

from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.guard.decision import Decision

VERSION = 1
_MAX_SUBJECT = 2000
_MAX_BYTES = 1 << 20


def log_path(repo: Repo) -> str:
    return os.path.join(repo.git_dir, "p8", "guard.log")


def record(repo: Repo, decision: Decision, subject: str, source: str, law: Law) -> None:
    """Log an ask or a deny of `subject`, a command or path. `law` adds its own secret patterns."""
    if decision.allowed:
        return
    from p8git.checks.secrets.masking import mask

    entry = {
        "version": VERSION,
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "source": source,
        "decision": decision.decision,
        "rule": decision.rule,
        "reason": decision.reason,
        "subject": mask(subject.encode(errors="replace").decode(), law)[:_MAX_SUBJECT],
    }
    path = log_path(repo)
    # A full or read-only disk must not change the decision.
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if os.path.exists(path) and os.path.getsize(path) > _MAX_BYTES:
            os.replace(path, f"{path}.1")
        with open(path, "ab", buffering=0) as file:
            file.write(json.dumps(entry).encode() + b"\n")
