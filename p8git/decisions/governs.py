"""Which decisions govern which paths. Every commit asks, so little of the chain is read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from p8git.catalogue.decisions import GOVERNED
from p8git.decisions.chain import entries_with
from p8git.decisions.entry import Entry, in_force
from p8git.findings import Finding
from p8git.law.patterns import path_matcher

Governed = list[tuple[Entry, list[str]]]


def governing(entries: Iterable[Entry], paths: Sequence[str]) -> Governed:
    """Each of `entries` whose `Governs:` matches some of `paths`, with those paths."""
    listing = "\n".join(paths)
    found = []
    for entry in entries:
        globs = entry.governs
        if any(_may_match(glob, listing) for glob in globs) and is_valid(globs):
            matches = path_matcher(globs)
            if governed := [path for path in paths if matches(path)]:
                found.append((entry, governed))
    return found


def notes(chain_text: str, paths: Sequence[str]) -> Iterator[Finding]:
    """A note for each decision in force that governs some of `paths`."""
    if not governing(entries_with(chain_text, "Governs"), paths):
        return
    entries = in_force(entries_with(chain_text, "Governs", "Supersedes"))
    for entry, governed in governing(entries, paths):
        yield GOVERNED.finding(
            f"{entry.id} ({entry.title}) governs {first_of(governed)}: {entry.get('Decision')}",
            path=governed[0],
            fix=GOVERNED.fix.replace("ID", entry.id),
        )


def first_of(paths: Sequence[str]) -> str:
    return paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")


def is_valid(globs: Sequence[str]) -> bool:
    try:
        path_matcher(globs)
    except (ValueError, re.error):
        return False
    return True


def _may_match(glob: str, listing: str) -> bool:
    """Loading the glob library costs more than the rest of the check, and is seldom needed."""
    literals = re.split(r"[*?/\\]", glob.partition("[")[0])
    return all(literal in listing for literal in literals)
