"""Everything that one snapshot's law loses against another's."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from p8git import schemas
from p8git.git.snapshot import Snapshot
from p8git.law import auditors
from p8git.law.config import CONFIG_PATH, read_config
from p8git.law.paths import CALLER_PLACES, may_run_p8
from p8git.law.problems import InvalidFile
from p8git.law.skills import find_skills
from p8git.weakening import Loss
from p8git.weakening.caller_files import find_callers
from p8git.weakening.callers import Caller, lost_callers
from p8git.weakening.settings import lost_settings
from p8git.weakening.skills import lost_from_skill

if TYPE_CHECKING:
    from p8git.law.config import Config


def losses(old: Snapshot, new: Snapshot, last_valid: "Config") -> list[Loss]:
    """`last_valid` stands in for `old`'s config, should that be broken."""
    found = [
        *_lost_config(old, new, last_valid),
        *_lost_skills(old, new),
        *lost_callers(_callers(old), _callers(new)),
        *_lost_auditors(old, new),
    ]
    return list(dict.fromkeys(found))


def _lost_config(old: Snapshot, new: Snapshot, last_valid: "Config") -> Iterator[Loss]:
    try:
        before = read_config(old)
    except InvalidFile:
        before = last_valid
    try:
        after = read_config(new)
    except InvalidFile:
        return  # `law/invalid` blocks it
    if before and after is None:
        yield Loss(CONFIG_PATH, "p8's configuration was removed")
    elif before:
        for location, what in lost_settings(before, after, schemas.load("config")):
            yield Loss(CONFIG_PATH, f"{'.'.join(map(str, location))}: {what}", location)


def _lost_skills(old: Snapshot, new: Snapshot) -> Iterator[Loss]:
    before, after = find_skills(old), find_skills(new)
    adopted = old.blob(CONFIG_PATH) is not None
    for skill in before:
        # Where p8 was never adopted, a skill with no rules is just an agent's prompt.
        if adopted or any(skill.path(kind) in skill.files for kind in ("guidelines", "security")):
            yield from lost_from_skill(skill, before, after)


def _lost_auditors(old: Snapshot, new: Snapshot) -> Iterator[Loss]:
    before, after = old.files(auditors.AUDITOR_ROOT), new.files(auditors.AUDITOR_ROOT)
    if old.blob(CONFIG_PATH):
        for path in filter(auditors.is_auditor, before | after):
            lost = auditors.weakenings(path, before.get(path), after.get(path))
            yield from (Loss(path, what) for what in lost)


def _callers(snapshot: Snapshot) -> list[Caller]:
    files = snapshot.files(*CALLER_PLACES).items()
    return [c for path, blob in files if may_run_p8(path) for c in find_callers(path, blob)]
