"""Paths whose change needs a decision: a new one, or one in force that is cited."""

import re
from collections.abc import Iterator, Sequence

from p8git.checks.decisions import rules
from p8git.core.chain import store
from p8git.core.chain.entry import cited_numbers, in_force
from p8git.core.chain.globs import first_of
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.law.law import Law


def unmet(paths: Sequence[str], change: Change, law: Law) -> Iterator[Finding]:
    """`paths` are the changed ones that the law lists."""
    if any(entry.binding for entry in store.unpublished(change, law)):
        return
    pending = change.message.text if change.message else None
    texts = [pending, change.title, change.report, *(step.message for step in change.steps())]
    description = "\n".join(filter(None, texts))
    if _cites_an_entry(description, change, law) or _has_a_record(description, change, law):
        return
    message = f"{first_of(paths)} changed with no new decision"
    if change.mode == "staged" and pending is None:
        yield rules.REQUIRED.finding(message, path=paths[0]).waive("the message must cite one")
    else:
        yield rules.REQUIRED.finding(f"{message}, and none in force is cited", path=paths[0])


def _cites_an_entry(description: str, change: Change, law: Law) -> bool:
    cited = set(cited_numbers(description))
    if not cited or law.config["decisions"]["private"]:
        return bool(cited)  # a private chain is not there to be asked in CI
    return any(entry.number in cited for entry in in_force(store.read_entries(change.head, law)))


def _has_a_record(description: str, change: Change, law: Law) -> bool:
    from p8git.checks.decisions import adr
    from p8git.checks.decisions.adr_folders import read_record, records_in

    cited = {int(digits) for digits in re.findall(r"(?i)\bADR[-_ ]?([0-9]{1,5})\b", description)}
    published = records_in(change.published(), law)
    for path, blob in records_in(change.head, law).items():
        stem = path.rpartition("/")[2].rpartition(".")[0]
        if path not in published or adr.number(path) in cited or stem in description:
            record = read_record(path, blob)
            if record.structured and not record.retired:
                return True
    return False
