"""A finding as text, laid out like a compiler's message. Terminals and prompts both show it so."""

from p8git.core.findings import Finding
from p8git.core.text import printable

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


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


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
