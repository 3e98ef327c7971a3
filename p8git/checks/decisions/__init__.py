"""The decisions check: the chain, ADR folders, and the decisions that bear on the change."""

import os
from collections.abc import Iterable

from p8git.core.chain import store
from p8git.core.chain.globs import matching
from p8git.core.findings import Evidence, Finding, Outcome
from p8git.core.git.change import Change
from p8git.core.git.snapshot import is_under
from p8git.core.law.config import chosen_severity
from p8git.core.law.law import Law


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    # At commit-msg there are no steps: pre-commit has judged all but what the message cites.
    if change.mode == "staged" and not change.steps():
        must_cite = chosen_severity(law.config, "decisions/governed") == "error"
        return Outcome([*_required(change, law), *(_governed(change, law) if must_cite else ())])
    parts = (_chain, _private_chain, _records, _required, _governed)
    return Outcome([finding for part in parts for finding in part(change, law)])


def _chain(change: Change, law: Law) -> Iterable[Finding]:
    old, new = (store.chain_path(snapshot, law) for snapshot in (change.base, change.head))
    # A merge that keeps one side's chain whole can still drop what the other side published.
    if old == new and not change.merged and all(file.path != new for file in change.files):
        return ()
    from p8git.checks.decisions.chain_faults import tracked_chain

    return tracked_chain(change, law)


def _private_chain(change: Change, law: Law) -> Iterable[Finding]:
    file = store.private_file(change.repo, law)
    if file is None or change.mode != "all":
        return ()
    from p8git.checks.decisions.chain_faults import private_chain

    return private_chain(store.read_file(file), os.path.relpath(file, change.repo.root))


def _records(change: Change, law: Law) -> Iterable[Finding]:
    folders = store.adr_folders(law)
    inside = {file.path for file in change.files if is_under(file.path, *folders)}
    if not inside or inside == {store.chain_path(change.head, law)}:
        return ()
    from p8git.checks.decisions.adr_folders import judge_folders

    return judge_folders(change, law)


def _required(change: Change, law: Law) -> Iterable[Finding]:
    globs = law.config["decisions"]["required_for"]
    paths = matching(globs, [file.path for file in change.files]) if globs else []
    if change.mode == "all" or not paths:
        return ()
    from p8git.checks.decisions.required import unmet

    return unmet(paths, change, law)


def _governed(change: Change, law: Law) -> Iterable[Finding]:
    if change.mode == "all" or not change.files:
        return ()
    texts = [store.read_text(change.head.blob(store.chain_path(change.head, law)))]
    # A verdict on a range is posted for others to read, so a private chain stays out of it.
    if change.mode != "range" and (private := store.private_file(change.repo, law)):
        texts.append(store.read_file(private))
    texts = [text for text in texts if "overns" in text or "OVERNS" in text]
    if not texts:
        return ()
    from p8git.checks.decisions.governs import notes

    return [note for text in texts for note in notes(text, change, law)]
