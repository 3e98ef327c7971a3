"""The secrets check."""

from p8git.findings import Evidence, Finding, Outcome
from p8git.git.change import Change
from p8git.law.force import Law
from p8git.secrets.writes import new_secrets


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    findings: list[Finding] = []
    for step in change.steps():
        found = new_secrets(step.message, law)
        for file in step.files:
            if file.new:
                before = "".join(blob.text() or "" for blob in file.before)
                found += new_secrets(file.new.text() or "", law, file.path, before)
        findings += [finding._replace(commit=step.commit) for finding in found]
    for text in (change.message and change.message.raw, change.report, change.title):
        findings += new_secrets(text or "", law)
    return Outcome(findings)
