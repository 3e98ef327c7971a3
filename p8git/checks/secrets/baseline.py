"""`.p8/baseline.yaml`: the findings that a team has accepted."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from p8git.checks.secrets.filetypes import BASELINE_PATH
from p8git.core.git.snapshot import Snapshot
from p8git.core.law import documents

_HEADER = """\
# Secret findings that this repository accepts. `p8 baseline` adds to it; delete an entry to undo.
version: 1
accepted:
"""
MERGE_ATTRIBUTE = "/baseline.yaml merge=union"  # git's own driver, so a clone needs no set-up


class Entry(NamedTuple):
    """Only the fingerprint is matched. The rest tells a reviewer what it stands for."""

    fingerprint: str
    rule: str = ""
    path: str = ""
    reason: str = ""


def fingerprint(value: str) -> str:
    return f"sha256:{hashlib.sha256(f'p8-secret-1:{value}'.encode(errors='replace')).hexdigest()}"


def fingerprints(value: str) -> set[str]:
    """Each that an entry for `value` may have: p8 0.1.0 stored some tokens only up to a dot."""
    start = re.match(r"[\w-]{24,}", value)
    return {fingerprint(value), fingerprint(start[0] if start else value)}


def read_baseline(snapshot: Snapshot) -> dict[str, Entry]:
    """The entries by fingerprint. Raise InvalidFile for a broken file."""
    blob = snapshot.blob(BASELINE_PATH)
    if blob is None:
        return {}
    # YAML has no escape for a byte of a file name that is not UTF-8, so one is read as plain text.
    text = re.sub(r"\\\\|\\(?=ud[89a-f])", r"\\\\", documents.read_text(blob, BASELINE_PATH))
    stored = documents.load(text, BASELINE_PATH, "baseline")
    return {entry["fingerprint"]: Entry(**entry) for entry in stored["accepted"] or ()}


def render_baseline(entries: Iterable[Entry], before: str = "") -> str:
    """The file's text. A new entry is one line, so that git's union merge keeps it whole.

    One that the text `before` spreads over several lines stays so.
    """
    spread = set(re.findall(r"- fingerprint: (\S+)", before))
    lines = []
    for entry in sorted(entries, key=lambda entry: (entry.path, entry.fingerprint)):
        if entry.fingerprint in spread:
            lines.append("\n    ".join(_fields(entry)))
        else:
            lines.append(f"{{{', '.join(_fields(entry))}}}")
    return _HEADER + "".join(f"  - {line}\n" for line in lines)


def _fields(entry: Entry) -> Iterator[str]:
    yield f"fingerprint: {entry.fingerprint}"
    for key in ("rule", "path", "reason"):
        if value := getattr(entry, key):
            shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value)
            yield f"{key}: {json.dumps(shown, ensure_ascii=False)}"
