"""`.p8/baseline.yaml`: the findings that a team has accepted."""

import hashlib
import json
from collections.abc import Iterable
from typing import NamedTuple

from p8git.checks.secrets.filetypes import BASELINE_PATH
from p8git.core.git.snapshot import Snapshot
from p8git.core.law import documents

_HEADER = """\
# Secret findings that this repository accepts. `p8 baseline` adds to it; delete an entry to undo.
version: 1
"""


class Entry(NamedTuple):
    """Only the fingerprint is matched. The rest tells a reviewer what it stands for."""

    fingerprint: str
    rule: str = ""
    path: str = ""
    reason: str = ""


def fingerprint(value: str) -> str:
    return f"sha256:{hashlib.sha256(f'p8-secret-1:{value}'.encode(errors='replace')).hexdigest()}"


def read_baseline(snapshot: Snapshot) -> dict[str, Entry]:
    """The entries by fingerprint. Raise InvalidFile for a broken file."""
    blob = snapshot.blob(BASELINE_PATH)
    if blob is None:
        return {}
    stored = documents.load(documents.read_text(blob, BASELINE_PATH), BASELINE_PATH, "baseline")
    return {entry["fingerprint"]: Entry(**entry) for entry in stored["accepted"]}


def render_baseline(entries: Iterable[Entry]) -> str:
    """The file's text, sorted so that two branches' additions seldom conflict."""
    lines = []
    for entry in sorted(entries, key=lambda entry: (entry.path, entry.fingerprint)):
        lines.append(f"  - fingerprint: {entry.fingerprint}\n")
        for key in ("rule", "path", "reason"):
            if value := getattr(entry, key):
                lines.append(
                    f"    {key}: {json.dumps(value, ensure_ascii=not value.isprintable())}\n"
                )
    return _HEADER + ("accepted:\n" + "".join(lines) if lines else "accepted: []\n")
