"""What a decision is about, whether it is an entry of the chain or an ADR."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.core.chain import store
from p8git.core.chain.entry import Entry, cited_numbers, in_force
from p8git.core.chain.globs import matching
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.law import Law

_WORD = r"[\w.@*/+-]+"


class Decision(NamedTuple):
    name: str  # its id, or an ADR's path
    text: str
    governs: Sequence[str] | None  # None for an ADR, which has no such field

    @classmethod
    def of(cls, entry: Entry) -> "Decision":
        said = (field.value for field in entry.fields if field.name not in ("Seal", "Date"))
        return cls(entry.id, "\n".join([entry.title, *said]), entry.governs)

    def governed(self, paths: Sequence[str]) -> list[str]:
        """An ADR governs the paths that it names."""
        if self.governs is None:
            return self.named(paths)
        return matching(self.governs, paths) if self.governs else []

    def named(self, paths: Sequence[str]) -> list[str]:
        """Those that it names: in full, by their end, or by a folder or a pattern with a slash."""
        words = {word.removeprefix("./").rstrip(".") for word in re.findall(_WORD, self.text, re.A)}
        folders = [word.strip("/") for word in words if "/" in word]
        by_pattern = matching([word for word in words if "*" in word and "/" in word], paths)

        def is_named(path: str) -> bool:
            parts = path.split("/")
            ends = {"/".join(parts[start:]) for start in range(len(parts))}
            is_spaced = (
                not re.fullmatch(_WORD, path, re.A) and posixpath.basename(path) in self.text
            )
            return is_spaced or bool(ends & words) or is_under(path, *folders)

        return [path for path in paths if path in by_pattern or is_named(path)]

    def names(self, package: str) -> bool:
        """Whether it names a dependency or a module, and not just a longer name that holds it."""
        spelled = "[-_.]".join(map(re.escape, re.split("[-_.]", package)))
        pattern = rf"(?<![\w@/.-]){spelled}(?![\w-]|[./]\w)"
        return bool(re.search(pattern, self.text, re.IGNORECASE | re.ASCII))


def brought(change: Change, law: Law, citing: str = "") -> list[Decision]:
    """The decisions in force that are not published yet, or that the text `citing` cites."""
    cited, new = set(cited_numbers(citing)), store.unpublished(change, law)
    standing = in_force(store.read_entries(change.head, law))
    entries = [Decision.of(entry) for entry in standing if entry in new or entry.number in cited]
    return [*entries, *_records(change, law, citing)]


def _records(change: Change, law: Law, citing: str) -> Iterator[Decision]:
    from p8git.checks.decisions import adr
    from p8git.checks.decisions.adr_folders import read_record, records_in

    cited = {int(digits) for digits in re.findall(r"(?i)\bADR[-_ ]?([0-9]{1,5})\b", citing)}
    records = records_in(change.head, law)
    published = records_in(change.published(), law) if records else {}
    for path, blob in records.items():
        stem = path.rpartition("/")[2].rpartition(".")[0]
        if path not in published or adr.number(path) in cited or stem in citing:
            record = read_record(path, blob)
            if record.structured and not record.retired:
                yield Decision(path, blob.text() or "", None)
