"""The law check: every edit to the law is shown, and weakening it takes a recorded decision."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from p8git.checks.law.rules import CHANGED, INVALID, WEAKENED
from p8git.core.findings import Evidence, Finding, Outcome
from p8git.core.git.change import Change, FileChange
from p8git.core.git.history import merge_base
from p8git.core.git.snapshot import Snapshot, Tree, is_under
from p8git.core.law.config import CONFIG_PATH, VENDOR
from p8git.core.law.law import Law
from p8git.core.law.paths import SKILL_ROOTS, folder_of, is_law_file, may_run_p8
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.problems import Problem

if TYPE_CHECKING:
    from p8git.checks.law.loss import Loss
    from p8git.checks.team.examples import CommandTest


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    files = [file for file in change.files if _bears_on_law(file.path, law)]
    if not files:
        return Outcome()
    invalid = invalid_files(law.vocabulary, change.head, [file.path for file in files])
    edits = [] if change.mode == "all" else list(_edits(change, files, law.vocabulary))
    if not edits:
        return Outcome(invalid)
    if change.head.blob(CONFIG_PATH) and not change.base.blob(CONFIG_PATH):
        own = law.snapshot is change.head
        adoption = CHANGED.finding("This change adopts p8.", path=CONFIG_PATH)
        edits = [
            adoption.waive(
                "its own law applies" if own else "the law of a protected branch applies"
            ),
            *(e for e in edits if _was_law(e.path or "", change.base, law)),
        ]
    lost = [_weakened(loss, change.head) for loss in _new_losses(change, law)]
    if change.stage == "push" and not lost:
        # The commit warned of it, and a pull request will. Every push of the branch need not.
        edits = [edit._replace(severity="note") for edit in edits]
    from p8git.core.chain.amendments import excused

    return Outcome([*invalid, *excused([*lost, *edits], change, law)])


def _was_law(path: str, base: Snapshot, law: Law) -> bool:
    """On adoption, a file's first call of p8 is part of it. An agent's settings are still shown."""
    blob = base.blob(path)
    is_agents = path.startswith(tuple(agent.hooks_place for agent in law.vocabulary.agents))
    if blob and may_run_p8(path, law.vocabulary) and not is_agents:
        return b"p8" in (blob.read() or b"").lower()
    return bool(blob)


def _bears_on_law(path: str, law: Law) -> bool:
    if is_under(path, *SKILL_ROOTS):
        return not is_under(path, *law.products)
    known = law.vocabulary
    is_switch = path[0] == "." and any(path in agent.switch_files for agent in known.agents)
    return is_switch or is_law_file(path, known) or may_run_p8(path, known)


def invalid_files(
    vocabulary: Vocabulary,
    snapshot: Snapshot,
    paths: Sequence[str],
    commands: "CommandTest | None" = None,
) -> list[Finding]:
    """The faults of the configs and the auditors among `paths`."""
    from p8git.checks.team import health
    from p8git.core.law import auditors, vendor

    problems: list[Problem] = []
    if any(is_under(path, VENDOR) for path in paths):
        problems += vendor.hand_edits(snapshot)
        paths = list(dict.fromkeys([*paths, CONFIG_PATH]))
    for path in paths:
        if path == CONFIG_PATH or folder_of(path):
            problems += health.problems(snapshot, path, vocabulary, commands)
        elif auditors.is_auditor(path) and (blob := snapshot.blob(path)):
            problems += auditors.faults(blob, path)
    return [
        INVALID.finding(
            p.message, path=p.path, line=p.line, excerpt=_line(snapshot, p.path, p.line)
        )
        for p in dict.fromkeys(problems)
    ]


def _line(snapshot: Snapshot, path: str, number: int) -> str | None:
    blob = snapshot.blob(path)
    lines = ((blob.text() if blob else None) or "").split("\n")
    return lines[number - 1] if number <= len(lines) else None


def _edits(change: Change, files: Sequence[FileChange], known: Vocabulary) -> Iterator[Finding]:
    if vendored := [file.path for file in files if is_under(file.path, VENDOR)]:
        yield CHANGED.finding(f"The shared law in {VENDOR} was changed.", path=vendored[0])
        files = [file for file in files if not is_under(file.path, VENDOR)]
    yield from _skill_edits(change, [f for f in files if is_under(f.path, *SKILL_ROOTS)])
    for file in files:
        if is_law_file(file.path, known):
            yield CHANGED.finding(f"{file.path} was {_verb(file)}.", path=file.path)
        elif may_run_p8(file.path, known) and _calls_differ(file, known):
            yield CHANGED.finding(
                f"The lines that run p8 in {file.path} were edited.", path=file.path
            )
        elif not is_under(file.path, *SKILL_ROOTS) and _switches_differ(change, file, known):
            message = f"A setting in {file.path} that can switch p8's hooks off was edited."
            yield CHANGED.finding(message, path=file.path)


def _verb(file: FileChange) -> str:
    return "edited" if file.old and file.new else "added" if file.new else "deleted"


def _skill_edits(change: Change, files: Sequence[FileChange]) -> Iterator[Finding]:
    """One finding for a skill that came or went; else one for each of its files."""
    if not files:
        return
    from p8git.core.law.skills import find_skills

    before, after = (
        {s.folder: s for s in find_skills(side)} for side in (change.base, change.head)
    )
    skills = before | after
    for file in files:
        folder = max((f for f in skills if is_under(file.path, f)), key=len, default=None)
        if folder in before and folder in after:
            yield CHANGED.finding(f"{file.path} was {_verb(file)}.", path=file.path)
        elif folder:
            verb = "added" if folder in after else "deleted"
            yield CHANGED.finding(f"The skill in {folder} was {verb}.", path=skills[folder].main)


def _calls_differ(file: FileChange, known: Vocabulary) -> bool:
    if not any(b"p8" in (blob.read() or b"").lower() for blob in (file.old, file.new) if blob):
        return False
    from p8git.checks.law.caller_files import find_callers

    now, *before = (
        set(find_callers(file.path, blob, known.agents))
        for blob in (file.new, file.old, *file.merged)
    )
    return now not in before


def _switches_differ(change: Change, file: FileChange, known: Vocabulary) -> bool:
    owners = [a for a in known.agents if file.path in (*a.overrides, *a.shared_settings)]
    if not any(change.head.blob(agent.hooks_file) for agent in owners):
        return False
    from p8git.checks.law.switches import switches

    now, *before = (
        [switches(side, agent) for agent in owners]
        for side in (change.head, change.base, *change.merged)
    )
    return now not in before


def _new_losses(change: Change, law: Law) -> "list[Loss]":
    """What is lost against the published law, less what a parent had already lost."""
    from p8git.checks.law.compare import losses

    published, paths = change.published(), [file.path for file in change.files]
    found = losses(published, change.head, law, paths)
    for parent in (change.base, *change.merged):
        if found and parent.commit and published.commit and parent.commit != published.commit:
            start = Tree(change.repo, merge_base(change.repo, parent.commit, [published.commit]))
            inherited = losses(start, parent, law, paths)
            found = [loss for loss in found if loss not in inherited]
    return found


def _weakened(loss: "Loss", head: Snapshot) -> Finding:
    from p8git.core.settings import yamlfile

    blob, line = head.blob(loss.path), None
    if blob and loss.location:
        line = yamlfile.parse(blob.text() or "", loss.path).lines.get(loss.location)
    return WEAKENED.finding(f"The law is weakened: {loss.what}.", path=loss.path, line=line)
