"""The secrets check: what a change adds to files, commit messages, its title and its report."""

from p8git.findings import Evidence, Outcome
from p8git.git.change import Change
from p8git.law.force import Law
from p8git.secrets.leaks import Search


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    search = Search(change, law)
    leaks = list(search.leaks())
    if not (leaks or search.skipped or search.touched_baseline):
        return Outcome()
    from p8git.secrets import reporting

    findings = list(reporting.oversized(search))
    if leaks or search.touched_baseline:
        findings += reporting.findings(change, search, leaks)
    return Outcome(findings, list(search.skipped))
