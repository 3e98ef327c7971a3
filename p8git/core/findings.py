"""The values that every layer shares: rules, findings, evidence and the verdict."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
# The end of a fix. In a verdict, `judge/ways_out.py` puts what the law allows in its place.
IF_MEANT = "If this is meant, say why with `p8 waive`, where the law allows that."


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str
    fix: str
    path: str | None = None
    line: int | None = None
    commit: str | None = None
    excerpt: str | None = None
    waived: bool = False
    waiver: str | None = None  # the reason, if it was a waiver that made this a note
    waivable: bool = True  # False where the rule itself allows no waiver
    is_settled: bool = False  # its check has already applied the law's `rules:`
    informs: bool = False  # as its rule does

    def waive(self, reason: str) -> "Finding":
        """Turn this into a note, which no severity in the law turns back."""
        message = f"{self.message} ({reason})"
        return self._replace(severity="note", message=message, fix="Nothing to do.", waived=True)


class Rule(NamedTuple):
    id: str
    severity: Severity
    summary: str
    why: str
    fix: str
    informs: bool = False  # it leaves nothing to mend, so no law can make it an error

    def finding(
        self,
        message: str,
        *,
        path: str | None = None,
        line: int | None = None,
        commit: str | None = None,
        excerpt: str | None = None,
        fix: str | None = None,
    ) -> Finding:
        """Report a breach. Pass the whole line as `excerpt`: it is masked, then shortened."""
        fix = fix or self.fix
        place = path, line, commit, excerpt
        return Finding(self.id, self.severity, message, fix, *place, informs=self.informs)


class Skipped(NamedTuple):
    path: str
    reason: str


class Outcome(NamedTuple):
    """What one check returns. `not_run` gives the reason when it had nothing to work on."""

    findings: Sequence[Finding] = ()
    skipped: Sequence[Skipped] = ()
    not_run: str | None = None
    score: int | None = None
    secrets: Sequence[str] = ()  # values that no check's finding may show
    is_due: bool = True  # false where `not_run` leaves nothing unchecked


class Receipt(NamedTuple):
    """The latest run of a gate, as it bears on the change being judged."""

    gate: str
    state: Literal["passed", "failed", "stale", "missing"]
    detail: str = ""
    tests_passed: Sequence[int] = ()  # by each summary that a test runner printed


ProofState = Literal[
    "proven",
    "load-only",  # without the change, the tests cannot even load
    "not-proven",
    "no-test",
    "no-fix",  # only tests changed
    "unknown",  # the runs could not tell
    "missing",  # there is no receipt for these files
    "not-run",  # this surface may run nothing
]


class Proof(NamedTuple):
    """Whether a change's tests fail without its other edits."""

    state: ProofState
    reason: str
    tests: Sequence[str] = ()  # the files that were taken as tests
    failure: str = ""  # the end of the output of the run that decided it
    required: bool = False


class Evidence(NamedTuple):
    """What a caller found out. None means that it had no way to know."""

    receipts: Sequence[Receipt] | None = None
    approvals: Sequence[str] | None = None  # who approved this head commit, its author aside
    proof: Proof | None = None
    # Looks up the receipts of earlier runs, which costs too much to do for every change.
    stored_receipts: Callable[[], Sequence[Receipt]] = tuple


class CheckStatus(NamedTuple):
    name: str
    ran: bool
    reason: str | None = None


class Verdict(NamedTuple):
    findings: Sequence[Finding]
    checks: Sequence[CheckStatus]
    skipped: Sequence[Skipped] = ()
    score: int | None = None
    base: str | None = None
    head: str | None = None
    scope: str = ""  # what was judged, in words
    law: str = ""  # which law judged it, in words
    strict: bool = False
    not_due: Sequence[str] = ()  # checks that did not run, since there was nothing of theirs

    def total(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def blocked(self) -> bool:
        return bool(self.total("error") or (self.strict and self.total("warning")))

    @property
    def status(self) -> Literal["passed", "passed-with-warning", "blocked"]:
        if self.blocked:
            return "blocked"
        return "passed-with-warning" if self.total("warning") else "passed"

    def extended(self, name: str, outcome: Outcome) -> "Verdict":
        """With one more step. Findings are only ever added, so no model's answer can clear one."""
        findings = [*self.findings, *outcome.findings]
        return self._replace(
            findings=sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)),
            checks=[*self.checks, CheckStatus(name, not outcome.not_run, outcome.not_run)],
            skipped=[*self.skipped, *outcome.skipped],
        )


def finding_as_dict(finding: Finding) -> dict[str, Any]:
    keys = ("rule", "severity", "message", "fix", "path", "line", "commit", "excerpt")
    waived = {"waived": finding.waiver} if finding.waiver else {}
    return {key: getattr(finding, key) for key in keys} | waived
