"""The report check."""

from p8git.findings import Evidence, Outcome
from p8git.git.change import Change
from p8git.law.force import Law


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    return Outcome(not_run="not built yet")
