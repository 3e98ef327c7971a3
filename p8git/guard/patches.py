"""Which files a patch changes, in a unified diff or in Codex's `apply_patch` format."""

from typing import NamedTuple

_HEADERS = ("*** Add File", "*** Update File", "*** Move to", "*** Delete File")


class Patched(NamedTuple):
    path: str
    deleted: bool
    added: str  # the new lines


def patched_files(patch: str) -> list[Patched]:
    files: list[tuple[str, bool, list[str]]] = []
    is_diff = "*** Begin Patch" not in patch
    for line in patch.splitlines():
        label, _, path = line.strip().partition(": ")
        if label in _HEADERS:
            files.append((path.strip(), label == _HEADERS[-1], []))
        elif is_diff and line.startswith(("--- a/", "+++ ")) and "/dev/null" not in line:
            path = line[4:].partition("\t")[0].strip()
            files.append((path[2:] if path[:2] in ("a/", "b/") else path, False, []))
        elif files and line.startswith("+"):
            files[-1][2].append(line[1:])
    return [Patched(path, deleted, "\n".join(added)) for path, deleted, added in files if path]
