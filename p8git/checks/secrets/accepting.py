"""The baseline entries that would excuse what is found today."""

from collections.abc import Sequence

from p8git.checks.secrets.baseline import Entry, fingerprint
from p8git.checks.secrets.leaks import Search
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law


def current_entries(changes: Sequence[Change], law: Law, paths: Sequence[str]) -> dict[str, Entry]:
    """One entry for each value without a pragma, by fingerprint. `paths`, if any, narrow it."""
    entries: dict[str, Entry] = {}
    for change in changes:
        for sighting, path, *_ in Search(change, law).leaks():
            if not sighting.has_pragma and (not paths or is_under(path or "", *paths)):
                digest = fingerprint(sighting.value)
                entries.setdefault(digest, Entry(digest, sighting.rule.id, path or ""))
    return entries
