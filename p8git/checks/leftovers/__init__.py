"""The leftovers check: what a change leaves lying about. Each rule is a module with a `find`."""

from importlib import import_module
from itertools import islice

from p8git.checks.leftovers.signs import worth_a_look
from p8git.core.findings import Evidence, Finding, Outcome
from p8git.core.git.change import Change
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law

MAX_FINDINGS = 50  # of each rule
_IN_A_HOOK = {"stray-file": "strays", "debris": "debris"}
# These need syntax trees, other files or the message.
_LATER = {
    "dead-reference": "dead_references",
    "unexplained-deletion": "deletions",
    "stub": "stubs",
    "copy": "copies",
    "swallowed-error": "swallowed",
}
# Too much of what these find is meant, so each waits for its setting.
_SWITCHES = {"copy": "copies", "swallowed-error": "swallowed_errors"}


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    in_hook = change.stage == "commit"
    if not change.files or (in_hook and not any(map(worth_a_look, change.files))):
        return Outcome()
    from p8git.checks.leftovers.work import Work

    work = Work(change, law)
    findings: list[Finding] = []
    for name, module in (_IN_A_HOOK if in_hook else _IN_A_HOOK | _LATER).items():
        is_wanted = name not in _SWITCHES or law.config["leftovers"][_SWITCHES[name]]
        if is_wanted and chosen_severity(law.config, f"leftovers/{name}") != "off":
            findings += islice(import_module(f"{__name__}.{module}").find(work), MAX_FINDINGS)
    return Outcome(findings, work.skipped)
