"""Whether a fix got anywhere. Editing files is not progress; a fault going away is."""

import re
from collections.abc import Mapping, Sequence

from p8git.core.findings import Finding

_MAX_LINES = 200
_TROUBLE = r"(?i)fail|error|panic|not ok|✕|✖|:\d+:"
# Values, times, addresses and line numbers differ between two runs of the same failure.
_INCIDENTAL = (
    r"""(?P<count>\b\d+ (?:fail|error|problem)|\b(?:failures|errors)[=:] ?\d+)"""
    r"""|"[^"]*"|'[^']*'|\S*[/\\](?i:te?mp)[/\\]\S*|\b0x\w+|\b[\da-f]{8,}\b|-?\d+| - .*"""
)


def symptoms(blockers: Sequence[Finding], gate_output: Mapping[str, str]) -> list[str]:
    """What is wrong, in a form that stays the same as long as the faults do."""
    found = set()
    for finding in blockers:
        # A gate's output is taken below, and a model words the same fault anew each time.
        is_stable = not finding.rule.startswith(("gates/", "audit/", "loop/"))
        words = finding.message if is_stable else finding.excerpt or ""
        found.add(f"{finding.rule} {finding.path or ''} {_essence(words)}")
    for gate, output in gate_output.items():
        lines = [line for line in output.splitlines() if re.search(_TROUBLE, line)]
        found |= {f"{gate}: {_essence(line)}" for line in ["", *lines[-_MAX_LINES:]]}
    return sorted(found)


def _essence(line: str) -> str:
    essence = re.sub(_INCIDENTAL, lambda match: match["count"] or "", line[:300])
    return " ".join(essence.strip("=_- ").split())


def is_progress(now: Sequence[str], earlier: Sequence[Sequence[str]]) -> bool:
    """Whether a symptom of the last attempt has gone, without a return to an earlier state."""
    return not earlier or (now not in earlier and not set(earlier[-1]) <= set(now))
