"""Secrets in text that an agent is about to write."""

from contextlib import suppress

from p8git.checks.secrets.sightings import Sighting, in_text
from p8git.core.findings import Finding
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher
from p8git.core.problems import InvalidFile


def new_secrets(text: str, law: Law, path: str | None = None, before: str = "") -> list[Finding]:
    """Judge `text`, bound for `path` (from the root), whose content until now is `before`.

    A pragma excuses its line here. The commit then shows it to a reviewer.
    """
    settings = law.config["secrets"]
    found = [s for s in in_text(text, path, settings["patterns"]) if not s.has_pragma]
    if not found or (path and path_matcher(settings["exclude"])(path)):
        return []
    had = {sighting.value for sighting in in_text(before, path, settings["patterns"])}
    return [
        s.rule.finding(s.what, path=path, line=s.line, excerpt=s.excerpt)
        for s in _unaccepted([s for s in found if s.value not in had], law, path)
    ]


def _unaccepted(found: list[Sighting], law: Law, path: str | None) -> list[Sighting]:
    from p8git.checks.secrets.baseline import fingerprints, read_baseline
    from p8git.checks.secrets.foreign_baseline import read_foreign, whole_value_entry

    # A broken baseline excuses nothing. The commit hook reports it.
    with suppress(InvalidFile):
        accepted = read_baseline(law.snapshot)
        found = [s for s in found if fingerprints(s.value).isdisjoint(accepted)]
    with suppress(InvalidFile):
        results = read_foreign(law.snapshot)
        found = [s for s in found if not whole_value_entry(results, path, s)]
    return found
