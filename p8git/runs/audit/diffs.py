"""A change's diff as an auditor sees it: masked, and fitted to the room there is."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from p8git.checks.secrets.masking import mask
from p8git.core import kinds
from p8git.core.findings import Skipped
from p8git.core.git.change import Change, FileChange
from p8git.core.git.snapshot import SUBMODULE, Blob
from p8git.core.law.law import Law
from p8git.core.law.paths import is_hidden
from p8git.core.lines import Line, changed_lines, compare
from p8git.core.text import MAX_TEXT_BYTES, counted, decode, printable

_CONTEXTS = (200, 20, 3, 1)  # lines around each edit: the most that fits
_MAX_FILES = 400
_LEAST_SHARE = 300  # characters, below which a file's diff says nothing
_LONGEST_LINE = 2000


class Patch(NamedTuple):
    path: str
    state: str  # such as "new file"
    lines: Sequence[Line] = ()
    withheld: str | None = None  # why it has no lines
    matters: bool = True  # whether an audit that did not see it is partial


class Fitted(NamedTuple):
    text: str
    left_out: Sequence[Skipped]
    partial: bool


def patches(change: Change, law: Law) -> list[Patch]:
    """One for each changed file; a file moved unchanged is one patch with no lines."""
    moves = changed_lines(change.files).identical
    moved = {*moves, *moves.values()}
    files = [file for file in change.files if file.path not in moved]
    # A hidden file that is moved elsewhere still holds its rules.
    hidden = {_read(file.old) for file in files if file.old and is_hidden(file.path)} - {b""}
    return [
        *(_patch(law, file, hidden) for file in files[:_MAX_FILES]),
        *(Patch(f.path, "changed", withheld="too many files") for f in files[_MAX_FILES:]),
        *(Patch(new, f"moved from {printable(old)}") for new, old in moves.items()),
    ]


def fit(found: Sequence[Patch], room: int) -> Fitted:
    """Give up context first. Then short diffs stay whole, and long ones share what is left."""
    for context in _CONTEXTS:
        texts = {patch.path: _render(patch, context) for patch in found}
        if sum(map(len, texts.values())) <= room:
            break
    reasons = {patch.path: patch.withheld for patch in found if patch.withheld}
    by_size = sorted(texts, key=lambda path: len(texts[path]))
    for done, path in enumerate(by_size):
        share = min(max(room // (len(by_size) - done), _LEAST_SHARE), room)
        if len(texts[path]) > share:
            texts[path], reason = _cut(texts[path], share)
            reasons.setdefault(path, reason)
        room -= len(texts[path])
    for patch in found:
        if any(line.mark != " " and len(line.text) > _LONGEST_LINE for line in patch.lines):
            reasons.setdefault(patch.path, f"lines cut at {_LONGEST_LINE} characters")
    left_out = [Skipped(path, f"not audited: {reason}") for path, reason in reasons.items()]
    partial = any(patch.matters and patch.path in reasons for patch in found)
    return Fitted("".join(texts.values()), left_out, partial)


def least_room(found: Sequence[Patch]) -> int:
    """The characters needed to show every changed line."""
    return sum(len(_render(patch, _CONTEXTS[-1])) for patch in found)


def _read(blob: Blob | None) -> bytes | None:
    return blob.read(MAX_TEXT_BYTES) if blob else b""


def _patch(law: Law, file: FileChange, hidden: set[bytes | None]) -> Patch:
    state = "deleted" if not file.new else "changed" if file.old else "new file"
    if file.old and file.new and file.old.mode != file.new.mode:
        state += f", mode {file.old.mode} to {file.new.mode}"
    patch = Patch(file.path, state, matters=False)
    if any(blob and blob.mode == SUBMODULE for blob in (file.old, file.new)):
        return patch._replace(withheld="a submodule")
    if kinds.is_lock(file.path) or kinds.is_generated(file.path):
        return patch._replace(withheld="a lock file or generated")
    old, new = _read(file.old), _read(file.new)
    if old is None or new is None:
        return patch._replace(withheld="over 1 MB", matters=file.new is not None)
    if is_hidden(file.path) or new in hidden:
        return patch._replace(withheld="hidden rules")
    texts = decode(old), decode(new)
    if "\0" in texts[1] or ("\0" in texts[0] and not new):
        return patch._replace(withheld="binary")
    # Whole files are masked: a diff can split a key, or part a value from the name it is known by.
    lines = compare(*(mask(text, law, file.path) for text in texts)).aligned
    # A finding's line is in the new text, so a removed line is numbered where it would be.
    numbers = accumulate((line.mark != "-" for line in lines), initial=1)
    placed = [line._replace(number=n) for line, n in zip(lines, numbers, strict=False)]
    return Patch(file.path, state, placed)


def _render(patch: Patch, context: int) -> str:
    aside = f"; not shown: {patch.withheld}" if patch.withheld else ""
    rows = [f"=== {printable(patch.path)} ({patch.state}{aside})"]
    shown = 0
    for index in (index for index, line in enumerate(patch.lines) if line.mark != " "):
        start = max(index - context, shown)
        if start > shown or len(rows) == 1:
            rows.append(f"@@ line {patch.lines[start].number}")
        shown = index + context + 1
        rows += [line.mark + line.text[:_LONGEST_LINE] for line in patch.lines[start:shown]]
    return "\n".join([*rows, ""])


def _cut(text: str, share: int) -> tuple[str, str]:
    notice = "@@ the rest of this file's diff is not shown\n"
    kept = text[: text.rfind("\n", 0, max(share - len(notice), 0)) + 1]
    lost = len(re.findall(r"(?m)^[+-]", text[len(kept) :]))
    return kept and kept + notice, f"{counted(lost, 'changed line')} over the budget"
