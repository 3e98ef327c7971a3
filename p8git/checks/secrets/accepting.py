"""The baseline entries that would excuse what is found today."""

from collections.abc import Mapping, Sequence

from p8git.checks.secrets.baseline import Entry, fingerprint, fingerprints
from p8git.checks.secrets.leaks import Search
from p8git.checks.secrets.masking import Known, mask
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law


def current_entries(
    changes: Sequence[Change], law: Law, paths: Sequence[str], old: Mapping[str, Entry], reason: str
) -> dict[str, Entry]:
    """One entry for each value without a pragma, by fingerprint. `paths`, if any, narrow it."""
    values: set[str] = set()
    entries: dict[str, Entry] = {}
    for change in changes:
        for sighting, path, *_ in Search(change, law).leaks():
            values.add(sighting.value)
            if not sighting.has_pragma and (not paths or is_under(path or "", *paths)):
                stored = fingerprints(sighting.value) & old.keys()
                digest = min(stored, default=fingerprint(sighting.value))
                entries.setdefault(digest, Entry(digest, sighting.rule.id, mask(path or "", law)))
    reason = Known(values).hidden_in(mask(reason, law))
    return {digest: entry._replace(reason=reason) for digest, entry in entries.items()}
