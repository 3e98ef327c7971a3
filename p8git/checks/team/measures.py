"""The kinds of `forbid` that take a file whole: its change, its size, a manifest's entries."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq
from typing import TYPE_CHECKING

from p8git.checks.team.edits import Edits, Unreadable, split
from p8git.checks.team.match import Match, readable
from p8git.checks.team.rule import TeamRule
from p8git.core import kinds
from p8git.core.git.snapshot import SUBMODULE, Blob
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import as_list

if TYPE_CHECKING:
    from p8git.core.settings.manifests import Dependency

_PAST = {"add": "added", "edit": "edited", "delete": "deleted"}
_PYTHONS = ("pyproject.toml", "Pipfile", ".py", ".txt", ".in")


def change(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    for path in paths:
        file = edits.files[path]
        kind = "delete" if file.new is None else "edit" if file.before else "add"
        if kind in as_list(rule.forbidden):
            yield Match(path, what=f"{path} was {_PAST[kind]}")


def lines(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    return _grown(rule, paths, edits, _lines_of)


def size(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    return _grown(rule, paths, edits, _bytes_of)


def diff_lines(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    counts = {}

    def count(path: str) -> None:
        """At most so many: a comparison is only worth its time if that is over the limit."""
        old, new = split("".join(edits.before(edits.origin(path))[:1])), split(edits.after(path))
        counts[path] = len(old) + len(new) - 2 * _alike_at_the_ends(old, new)

    renamed = {edits.origin(path) for path in paths if edits.origin(path) != path}
    readable([path for path in paths if path not in renamed], edits, count)
    # A file too large to compare is over any sensible limit if it is new or gone.
    whole = [edits.files[path] for path in paths if path not in counts and path not in renamed]
    total = sum(abs(_known_lines(file.new) - _known_lines(file.old)) for file in whole)
    if total + sum(counts.values()) <= rule.forbidden:
        return
    total += sum(line.mark != " " for path in counts for line in edits.comparison(path).aligned)
    if total > rule.forbidden:
        yield Match(None, what=f"{total:,} lines added and removed, over {rule.forbidden:,}")


def dependency(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    new: dict[str, dict[str, Dependency]] = {}
    dropped: Counter[tuple[str, str]] = Counter()

    def compare(path: str) -> None:
        try:
            now = _dependencies(path, edits.after(path))
        except InvalidFile as error:
            raise Unreadable(f"its dependencies cannot be read: {error}") from None
        origin, had = edits.origin(path), set[str]()
        for text in edits.before(origin) if origin in manifests else ():
            try:
                had.update(_dependencies(origin, text))
            except InvalidFile:
                had.update(name for name in now if now[name].written in text)
        new[path] = {name: now[name] for name in now if name not in had}
        dropped.update((_registry(path), name) for name in had - now.keys())

    manifests = dict.fromkeys(filter(kinds.is_manifest, paths))
    renamed = {edits.origin(path) for path in manifests if edits.origin(path) != path}
    readable([path for path in manifests if path not in renamed], edits, compare)
    for path in new:
        sources = edits.after(path).split("\n")
        for name, entry in new[path].items():
            if dropped[_registry(path), name]:  # it moved, as from one requirements file to another
                dropped[_registry(path), name] -= 1
            elif _is_listed(rule, path, name, entry):
                what = f"a new dependency on {entry.written}"
                yield Match(path, entry.line, sources[entry.line - 1], what, entry.written)


def _alike_at_the_ends(old: list[str], new: list[str]) -> int:
    ahead, behind = (sum(takewhile(bool, map(eq, old[::way], new[::way]))) for way in (1, -1))
    return min(ahead + behind, len(old), len(new))


def _grown(
    rule: TeamRule, paths: Sequence[str], edits: Edits, measure: Callable[[Blob | None], int]
) -> Iterator[Match]:
    sizes, fitting = {}, set(paths)

    def has_grown(path: str) -> bool:
        sizes[path] = measure(edits.files[path].new)
        if sizes[path] <= rule.forbidden:
            return False
        origin = edits.origin(path)
        earlier = edits.files[origin].before if origin in fitting else ()
        return all(measure(blob) < sizes[path] for blob in earlier)

    for path in readable(paths, edits, has_grown):
        yield Match(path, what=f"{path} has {sizes[path]:,} {rule.kind}, over {rule.forbidden:,}")


def _lines_of(blob: Blob | None) -> int:
    """A binary file has none."""
    text = blob.text() if blob else ""
    if text is None:
        raise Unreadable("over the limit of 100 MB")
    return 0 if not text or "\0" in text else text.count("\n") + (not text.endswith("\n"))


def _known_lines(blob: Blob | None) -> int:
    with suppress(Unreadable):
        return _lines_of(blob)
    return 0


def _bytes_of(blob: Blob | None) -> int:
    if blob is None or blob.mode == SUBMODULE:
        return 0
    if blob.repo:
        return blob.repo.read_object(blob.id, 0).size
    data = blob.read()
    return os.path.getsize(blob.id) if data is None else len(data)


def _dependencies(path: str, text: str) -> "dict[str, Dependency]":
    """By name. A Go module's major version is part of its path, but only a version."""
    if not text.strip():
        return {}
    from p8git.core.settings.manifests import dependencies

    major = r"[/.]v\d+$" if path.endswith("go.mod") else "$"
    return {re.sub(major, "", entry.name): entry for entry in reversed(dependencies(path, text))}


def _registry(path: str) -> str:
    return "python" if path.endswith(_PYTHONS) else path.rpartition("/")[2]


def _is_listed(rule: TeamRule, path: str, name: str, entry: "Dependency") -> bool:
    from fnmatch import fnmatchcase

    from p8git.core.settings.manifests import normalised

    wanted = (normalised(path, pattern).lower() for pattern in as_list(rule.forbidden))
    return any(fnmatchcase(n.lower(), pattern) for pattern in wanted for n in (name, entry.name))
