"""Citations of decisions and ADRs that do not exist. A project that keeps none draws nothing."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from p8git.checks.claims import rules
from p8git.checks.claims.files import Files
from p8git.checks.claims.statements import Reading
from p8git.core.findings import Finding
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Snapshot, is_under
from p8git.core.law.law import Law

_DECISION = r"(?:(?<![\w/=#-])(?=D-\d{3})|(?<=[Dd]ecision ))(?P<id>D-(?P<number>\d{1,9}))(?![\w-])"
_ADR = r"(?i)(?<![\w/=#-])(?P<id>ADR[- #]{0,2}(?P<number>\d{1,6}))(?![\w/]|[.-]\d)"
_ADR_FOLDER = r"(?i)(?:^|/)(?:adrs?|[\w-]*decision[\w-]*)/"
_ADR_NAME = r"(?i)(adr[-_ ]?)?(\d{1,6})(?:[-_ ](?!\d\d-\d\d)[^/]*)?(?:/\w+)?\.(?:mdx?|rst|adoc|txt)"
_NOT_OURS = (
    r"(?i)\b(?:upstream|their|propos\w+|draft\w*|will|no)\b|\w's ADR|\bADR.{1,6} (?:of|from) "
)


class Records:
    """The numbers that are taken, before or after a change; None where no such record is kept."""

    def __init__(self, repo: Repo, head: Snapshot, files: Files, law: Law) -> None:
        self._repo, self._head, self._files, self._law = repo, head, files, law

    @cached_property
    def decisions(self) -> set[int] | None:
        from p8git.core.chain import store

        law = self._law
        blobs = [side.blob(store.chain_path(side, law)) for side in (self._head, law.snapshot)]
        texts = [store.read_text(blob) for blob in blobs if blob]
        if (private := store.private_file(self._repo, law)) and os.path.exists(private):
            texts.append(store.read_file(private))
        entries = (entry for text in texts for entry in store.parse_entries(text))
        return {entry.number for entry in entries} if texts else None

    @cached_property
    def adrs(self) -> set[int] | None:
        from p8git.core.chain.store import adr_folders

        folders, numbers = adr_folders(self._law), set()
        for path in self._files.paths:
            *_, folder, name = f"/{path}".split("/")
            record = re.fullmatch(_ADR_NAME, name) or re.fullmatch(_ADR_NAME, f"{folder}/{name}")
            if record and (record[1] or is_under(path, *folders) or re.search(_ADR_FOLDER, path)):
                numbers.add(int(record[2]))
        return numbers or None


def missing(readings: Sequence[Reading], records: Records) -> Iterator[Finding]:
    for text in (reading.sentence.text for reading in readings if not reading.unreal):
        for cited in re.finditer(_DECISION, text, re.ASCII):
            if records.decisions is not None and int(cited["number"]) not in records.decisions:
                message = f"{cited['id']} is cited, but the chain has no such decision"
                yield rules.DECISION.finding(message, excerpt=text)
        for cited in re.finditer(_ADR, text, re.ASCII):
            is_missing = records.adrs and int(cited["number"]) not in records.adrs
            if is_missing and not re.search(_NOT_OURS, text):
                message = f"{cited['id']} is cited, but there is no such record"
                fix = "Cite a record that the repository has, or add this one."
                yield rules.DECISION.finding(message, excerpt=text, fix=fix)
