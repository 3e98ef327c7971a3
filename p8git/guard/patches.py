"""What a patch changes, in a unified diff or in Codex's `apply_patch` format."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.guard.edits import Edit

_HEADERS = ("*** Add File", "*** Update File", "*** Move to", "*** Delete File")


class Patched(NamedTuple):
    path: str
    deleted: bool
    added: str  # the new lines
    edits: Sequence[Edit] = ()  # the same, exactly


class _Part(NamedTuple):
    header: str  # one of _HEADERS
    path: str
    lines: list[str]


def patched_files(patch: str) -> list[Patched]:
    parts = [part for part in _parts(patch) if part.path]
    return [
        Patched(
            part.path,
            part.header == "*** Delete File",
            "\n".join(line[1:] for line in part.lines if line.startswith("+")),
            list(_edits(part, parts[number - 1].path)),
        )
        for number, part in enumerate(parts)
    ]


def _parts(patch: str) -> list[_Part]:
    parts: list[_Part] = []
    is_diff, above = "*** Begin Patch" not in patch, ""
    for line in patch.splitlines():
        label, _, path = line.strip().partition(": ")
        if label in _HEADERS:
            parts.append(_Part(label, path.strip(), []))
        elif is_diff and line.startswith("+++ /dev/null") and parts:
            parts[-1] = parts[-1]._replace(header="*** Delete File")
        elif is_diff and line.startswith(("--- a/", "+++ ")) and "/dev/null" not in line:
            path = line[4:].partition("\t")[0].strip()
            header = _HEADERS[0 if above.startswith("--- /dev/null") else 1]
            parts.append(_Part(header, path[2:] if path[:2] in ("a/", "b/") else path, []))
        elif parts and not line.startswith("--- /dev/null"):
            parts[-1].lines.append(line)
        above = line
    return parts


def _edits(part: _Part, previous: str) -> Iterator[Edit]:
    if part.header == "*** Delete File":
        yield Edit(part.path, deleted=True)
        return
    if part.header == "*** Move to":
        yield from (Edit(part.path, copy_of=previous), Edit(previous, deleted=True))
    for hunk in re.split(r"(?m)^@@.*\n?", "".join(f"{line}\n" for line in part.lines)):
        lines = [line or " " for line in hunk.rstrip("\n").split("\n")] if hunk else []
        old, new = (
            "".join(f"{line[1:]}\n" for line in lines if line[0] in marks) for marks in (" -", " +")
        )
        if old != new:
            yield Edit(part.path, new, None if part.header == "*** Add File" else old)
    if part.header == "*** Add File" and not any(line[:1] == "+" for line in part.lines):
        yield Edit(part.path, "")
