"""The verdict for a terminal."""

import os
import sys

from p8git.core.findings import SEVERITIES, Verdict
from p8git.core.showing import paint, render_finding
from p8git.core.text import counted, printable


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def render(verdict: Verdict, colour: bool = False) -> str:
    blocks = [render_finding(finding, colour) for finding in verdict.findings]
    return "\n\n".join([*blocks, _summary(verdict, colour)])


def _summary(verdict: Verdict, colour: bool) -> str:
    totals = [counted(total, name) for name in SEVERITIES if (total := verdict.total(name))]
    if verdict.blocked and not verdict.total("error"):
        totals.append("strict")
    if verdict.score is not None:
        totals.append(f"score {verdict.score} for the template only")
    status = paint("blocked" if verdict.blocked else "passed", verdict.status, colour)

    details = [verdict.scope, verdict.law and f"law: {verdict.law}"]
    idle = [
        check.name
        for check in verdict.checks
        if not check.ran and check.name not in verdict.not_due
    ]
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
