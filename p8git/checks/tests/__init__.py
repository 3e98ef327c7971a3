"""The tests check: making tests pass by weakening them."""

from p8git.checks.tests.paths import holds_settings, is_inert, may_hold_tests
from p8git.core.findings import Evidence, Outcome
from p8git.core.git.change import Change
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    files = [
        file
        for file in change.files
        if (may_hold_tests(file.path) or holds_settings(file.path)) and not is_inert(file.path)
    ]
    if not files:
        return Outcome()
    from p8git.checks.tests.change import examine

    excluded = path_matcher(law.config["tests"]["exclude"])
    return examine(change, files, excluded)
