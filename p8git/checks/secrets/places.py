"""Which secret stands where. Two findings can look the same once they are masked."""

from p8git.checks.secrets.baseline import fingerprint
from p8git.checks.secrets.leaks import Search
from p8git.core.git.change import Change
from p8git.core.law.law import Law

Place = tuple[str | None, int | None, str | None]  # a finding's path, line and commit


def fingerprints_by_place(change: Change, law: Law) -> dict[Place, set[str]]:
    found: dict[Place, set[str]] = {}
    for leak in Search(change, law).leaks():
        place = leak.path, leak.sighting.line, leak.commit
        found.setdefault(place, set()).add(fingerprint(leak.sighting.value))
    return found
