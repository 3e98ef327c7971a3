"""The verdict for a terminal, laid out like a compiler's messages."""

import os
import sys

from p8git.findings import SEVERITIES, Finding, Verdict
from p8git.text import counted, printable

_STYLES = {
    "error": "1;31",
    "blocked": "1;31",
    "warning": "1;33",
    "passed-with-warning": "1;33",
    "note": "1;36",
    "passed": "1;32",
    "bold": "1",
    "dim": "2",
}


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def render(verdict: Verdict, colour: bool = False) -> str:
    blocks = [render_finding(finding, colour) for finding in verdict.findings]
    return "\n\n".join([*blocks, _summary(verdict, colour)])


def location(finding: Finding) -> str:
    """Such as "app.py:3 in commit 1a2b3c4d"; empty if the finding points at nothing."""
    place = finding.path or ""
    if finding.path and finding.line:
        place += f":{finding.line}"
    commit = f"commit {finding.commit[:8]}" if finding.commit else ""
    return " in ".join(filter(None, (place, commit)))


def render_finding(finding: Finding, colour: bool = False) -> str:
    label = paint(f"{finding.severity}[{finding.rule}]", finding.severity, colour)
    lines = [f"{label}: {paint(printable(finding.message), 'bold', colour)}"]
    number = str(finding.line or "")
    margin = " " * max(len(number), 2)
    if place := location(finding):
        lines.append(f"{margin}--> {printable(place)}")
    if finding.excerpt:
        gutter = paint(f"{number:>{len(margin)}} |", "dim", colour)
        lines.append(f"{gutter} {printable(finding.excerpt)}")
    if not finding.waived:
        lines.append(f"{margin} = fix: {printable(finding.fix)}")
    return "\n".join(lines)


def _summary(verdict: Verdict, colour: bool) -> str:
    totals = [counted(total, name) for name in SEVERITIES if (total := verdict.total(name))]
    if verdict.blocked and not verdict.total("error"):
        totals.append("strict")
    if verdict.score is not None:
        totals.append(f"score {verdict.score}")
    status = paint("blocked" if verdict.blocked else "passed", verdict.status, colour)

    details = [verdict.scope, verdict.law and f"law: {verdict.law}"]
    idle = [check.name for check in verdict.checks if not check.ran]
    ran = [check.name for check in verdict.checks if check.ran]
    if idle:
        details.append(
            f"only {', '.join(ran)}" if 0 < len(ran) < len(idle) else f"not run: {', '.join(idle)}"
        )
    if verdict.skipped:
        first, others = verdict.skipped[0], len(verdict.skipped) - 1
        details.append(
            f"skipped: {first.path}, {first.reason}" + (f", and {others} more" if others else "")
        )
    aside = printable("; ".join(filter(None, details)))
    return f"p8: {', '.join([status, *totals])}" + (
        paint(f" ({aside})", "dim", colour) if aside else ""
    )
