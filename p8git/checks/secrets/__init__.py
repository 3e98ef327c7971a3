"""The secrets check: what a change adds to files, commit messages, its title and its report."""

from p8git.checks.secrets.leaks import Search
from p8git.core.findings import Evidence, Outcome
from p8git.core.git.change import Change
from p8git.core.law.law import Law


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    search = Search(change, law)
    leaks = list(search.leaks())
    values = [*search.values_in_files(), *(leak.sighting.value for leak in leaks)]
    if not (leaks or search.skipped or search.touched_baseline):
        return Outcome(secrets=values)
    from p8git.checks.secrets import reporting

    findings = list(reporting.oversized(search))
    if leaks or search.touched_baseline:
        findings += reporting.findings(change, search, leaks)
    return Outcome(findings, list(search.skipped), secrets=values)
