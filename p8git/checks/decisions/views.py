"""The chain as data, text and a graph. Secrets are masked: an old entry may hold one."""

import re
from collections.abc import Sequence
from typing import Any

from p8git.checks.secrets.masking import mask
from p8git.core.chain.entry import Entry, format_id, successors
from p8git.core.law.law import Law

_PROSE = ("Context", "Decision", "Rationale", "Alternatives")
_LONGEST_LABEL = 60


def as_dicts(shown: Sequence[Entry], chain: Sequence[Entry], law: Law) -> list[dict[str, Any]]:
    """`shown` as JSON values, with what the rest of `chain` says of each."""
    later = successors(chain)
    amenders: dict[int, list[str]] = {}
    for entry in chain:
        for number in entry.amended_entries:
            amenders.setdefault(number, []).append(entry.id)
    return [
        {
            "id": entry.id,
            "title": mask(entry.title, law),
            "status": mask(entry.status, law),
            "in_force": entry.binding and entry.number not in later,
            **{name.lower(): mask(entry.get(name), law) or None for name in _PROSE},
            "confidence": mask(entry.confidence, law) or None,
            "supersedes": [format_id(number) for number in entry.supersedes],
            "superseded_by": [successor.id for successor in later.get(entry.number, ())],
            "amends": [mask(item, law) for item in entry.items("Amends")],
            "amended_by": amenders.get(entry.number, []),
            "governs": [mask(glob, law) for glob in entry.governs],
            "date": mask(entry.get("Date"), law) or None,
            "seal": mask(entry.get("Seal"), law) or None,
            "line": entry.line,
        }
        for entry in shown
    ]


def descendants(entry: Entry, chain: Sequence[Entry]) -> list[Entry]:
    """What superseded `entry`, what superseded that, and so on."""
    numbers, found = {entry.number}, []
    for later in chain:
        if later.line > entry.line and later.binding and not numbers.isdisjoint(later.supersedes):
            numbers.add(later.number)
            found.append(later)
    return found


def mermaid(chain: Sequence[Entry], law: Law) -> str:
    """A flowchart in which each arrow points from a decision to the one that it changes."""
    superseded = successors(chain)
    lines = ["flowchart BT"]
    nodes: dict[int, str] = {}
    for entry in chain:
        node = entry.id.replace("-", "") if entry.number >= 0 else "D"
        node += f"_{entry.line}" if entry.number in nodes else ""
        style = "" if entry.binding and entry.number not in superseded else ":::retired"
        lines.append(f'    {node}["{entry.id}: {_label(mask(entry.title, law))}"]{style}')
        lines += [f"    {node} -->|supersedes| {nodes[n]}" for n in entry.supersedes if n in nodes]
        lines += [
            f"    {node} -.->|amends| {nodes[n]}" for n in entry.amended_entries if n in nodes
        ]
        nodes.setdefault(entry.number, node)
    return "\n".join([*lines, "    classDef retired stroke-dasharray: 4 4,opacity:0.6"])


def _label(title: str) -> str:
    """Write punctuation as Mermaid's entities, so that no title is read as markup."""
    short = title if len(title) <= _LONGEST_LABEL else f"{title[:_LONGEST_LABEL]}..."
    return re.sub(r"[^\w ,./'-]", lambda found: f"#{ord(found[0])};", short)
