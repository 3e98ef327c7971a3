"""A line diff of two texts, for showing to a reader."""

import tempfile
from typing import NamedTuple

from p8git.core.git.repo import Repo

# Each option overrides a setting that could blind or reshape the output.
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color", "--text", "--histogram")


class Line(NamedTuple):
    mark: str  # "+", "-" or " "
    number: int  # in the new text; for a removed line, where it would be
    text: str


def compare(repo: Repo, old: str, new: str) -> list[Line]:
    """Every line of both texts, in order, marked as added, removed or kept."""
    before, after = _split(old), _split(new)
    # Git does the matching: difflib can take minutes on a long file.
    edits = _edits(repo, before, after) if before and after else [(len(before), 0, len(after))]
    lines: list[Line] = []
    old_at = new_at = 0
    for removed, start, added in [*edits, (0, len(after), 0)]:
        lines += [Line(" ", n + 1, after[n]) for n in range(new_at, start)]
        old_at += start - new_at
        lines += [Line("-", start + 1, text) for text in before[old_at : old_at + removed]]
        lines += [Line("+", n + 1, after[n]) for n in range(start, start + added)]
        old_at, new_at = old_at + removed, start + added
    return lines


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _edits(repo: Repo, before: list[str], after: list[str]) -> list[tuple[int, int, int]]:
    """For each edit: how many lines go, the index in `after` where, and how many come."""
    with tempfile.TemporaryDirectory(prefix="p8-") as folder:
        paths = f"{folder}/old", f"{folder}/new"
        for path, lines in zip(paths, (before, after), strict=True):
            with open(path, "wb") as file:
                file.write("\n".join([*lines, ""]).encode(errors="replace"))
        options = ("--no-index", "--unified=0", "--inter-hunk-context=0", *_PLAIN)
        output = repo.run("diff", *options, "--", *paths, ok=(0, 1))
    edits = []
    for header in (line.split() for line in output.split(b"\n") if line.startswith(b"@@ ")):
        (_, removed), (start, added) = _span(header[1]), _span(header[2])
        edits.append((removed, start - 1 if added else start, added))
    return edits


def _span(field: bytes) -> tuple[int, int]:
    start, _, count = field[1:].partition(b",")
    return int(start), int(count or 1)
