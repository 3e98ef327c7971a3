"""The verdict for a GitHub Actions log: the text format, and annotations on lines."""

import re

from p8git.core.findings import SEVERITIES, Finding, Verdict
from p8git.core.text import printable
from p8git.surfaces.output import text

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
# The runner shows ten annotations of each level a step, and 4,096 characters of each.
_MAX_PER_LEVEL = 10
_MAX_PART = 1800
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(verdict: Verdict) -> str:
    annotations = [
        _annotation(finding)
        for severity in SEVERITIES
        for finding in [f for f in verdict.findings if f.severity == severity][:_MAX_PER_LEVEL]
    ]
    return "\n".join([*annotations, inert(text.render(verdict))])


def inert(log: str) -> str:
    """Break a `::` that starts a line of printable text, which the runner would obey."""
    return re.sub(r"(?m)^[^\S\n]*:(?=:)", r"\g<0> ", log)


def command(name: str, message: str, **properties: str | int | None) -> str:
    """One workflow command, which nothing in its message or properties can end or extend."""
    pairs = ",".join(
        f"{key}={str(value).translate(_PROPERTY_ESCAPES)}"
        for key, value in properties.items()
        if value
    )
    return f"::{f'{name} {pairs}'.rstrip()}::{message.translate(_MESSAGE_ESCAPES)}"


def _annotation(finding: Finding) -> str:
    parts = [finding.message]
    if finding.commit:
        parts.append(f"In commit {finding.commit[:8]}.")
    if not finding.waived:
        parts.append(f"Fix: {finding.fix}")
    return command(
        _LEVELS[finding.severity],
        "\n".join(printable(part)[:_MAX_PART] for part in parts),
        file=finding.path and printable(finding.path),
        line=finding.line if finding.path else None,
        title=printable(finding.rule),
    )
