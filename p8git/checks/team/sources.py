"""What rules come `from`: decisions, and the sections of an instruction file."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.checks.team import rulebook
from p8git.checks.team.rule import TeamRule
from p8git.checks.team.rules import STALE_SOURCE
from p8git.core.chain import store
from p8git.core.chain.entry import ID_PATTERN, successors
from p8git.core.findings import Finding
from p8git.core.git.snapshot import SYMLINK, Snapshot
from p8git.core.law.law import Law
from p8git.core.text import MAX_TEXT_BYTES

INSTRUCTIONS = "AGENTS.md"


class Section(NamedTuple):
    file: str
    title: str
    anchor: str  # as GitHub makes it
    line: int
    has_text: bool = False  # of its own, before the next heading

    @property
    def source(self) -> str:
        return f"{self.file}#{self.anchor}"


def decision_of(rule: TeamRule) -> int | None:
    found = re.fullmatch(ID_PATTERN, (rule.source or "").strip().upper())
    return int(found[1]) if found else None


def superseded(rules: Sequence[TeamRule], snapshot: Snapshot, law: Law) -> Iterator[Finding]:
    """A warning for each rule whose decision is superseded in `snapshot`'s chain."""
    decided = [(rule, number) for rule in rules if (number := decision_of(rule)) is not None]
    later = successors(store.read_entries(snapshot, law)) if decided else {}
    for rule, number in decided:
        if number in later:
            by = " and ".join(f"{entry.id} ({entry.title})" for entry in later[number])
            message = f"{rule.id} comes from {rule.source}, which was superseded by {by}."
            line = rulebook.line_of(rule, snapshot, ("from",))
            yield STALE_SOURCE.finding(message, path=rule.file, line=line)


def why_missing(rule: TeamRule, law: Law) -> str | None:
    """Why `from` leads nowhere. Free text and links are left alone."""
    if (number := decision_of(rule)) is not None:
        known = {entry.number for entry in store.read_entries(law.snapshot, law)}
        is_missing = number not in known and not law.config["decisions"]["private"]
        return "the chain has no such decision" if is_missing else None
    if (place := _place(rule, law.snapshot)) is None:
        return None
    file, anchor = place
    if law.snapshot.blob(file) is None:
        return "there is no such file"
    if anchor and all(section.anchor != anchor for section in sections(law.snapshot, file)):
        return "that file has no such section"
    return None


def uncovered(rules: Sequence[TeamRule], snapshot: Snapshot, file: str) -> list[Section]:
    """The sections with text of their own that no rule comes from."""
    cited = {place[1] for rule in rules if (place := _place(rule, snapshot)) and place[0] == file}
    return [
        section
        for section in sections(snapshot, file)
        if section.has_text and section.anchor not in cited
    ]


def sections(snapshot: Snapshot, file: str) -> list[Section]:
    from p8git.core.prose import markdown

    blob = snapshot.blob(file)
    if blob and blob.mode == SYMLINK:  # AGENTS.md is often a link to CLAUDE.md
        blob = snapshot.blob(posixpath.normpath(posixpath.join(file, "..", blob.text() or "")))
    found: list[Section] = []
    seen: Counter[str] = Counter()
    for line in markdown.read((blob and blob.text(MAX_TEXT_BYTES)) or ""):
        if line.kind == "heading" and line.level < markdown.LABEL:
            anchor = _anchor_of(line.name)
            numbered = f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            found.append(Section(file, line.name, numbered, line.number))
            seen[anchor] += 1
        elif found and line.text:
            found[-1] = found[-1]._replace(has_text=True)
    return found


def _place(rule: TeamRule, snapshot: Snapshot) -> tuple[str, str] | None:
    """The Markdown file and the anchor. A folder's rule looks for the file beside it first."""
    found = re.fullmatch(r"([^\s:#]+\.mdx?)(?:#(.*))?", rule.source or "")
    if found is None:
        return None
    beside = posixpath.normpath(posixpath.join(rule.folder, found[1])).lstrip("/")
    file = beside if snapshot.blob(beside) else posixpath.normpath(found[1]).lstrip("/")
    return file, _anchor_of(found[2] or "")


def _anchor_of(title: str) -> str:
    return re.sub(r"[^\w -]", "", title.strip().lower()).replace(" ", "-")
