"""Everything that one snapshot's law loses against another's."""

from collections.abc import Iterator, Sequence

from p8git.checks.law.caller_files import find_callers
from p8git.checks.law.callers import Caller, lost_callers
from p8git.checks.law.loss import Loss
from p8git.checks.law.lost_settings import lost_settings
from p8git.checks.law.lost_skills import differing, lost_from_skill
from p8git.checks.law.switches import switches
from p8git.checks.team import weakening
from p8git.core.git.snapshot import Snapshot, is_under
from p8git.core.law import auditors, extending, vendor
from p8git.core.law.config import CONFIG_PATH, VENDOR, Config
from p8git.core.law.law import Law
from p8git.core.law.paths import caller_places, may_run_p8
from p8git.core.problems import InvalidFile


def losses(old: Snapshot, new: Snapshot, law: Law, paths: Sequence[str] = ()) -> list[Loss]:
    """`law`'s config stands in for `old`'s, should that be broken. `paths` are the changed ones."""
    found = [
        *_lost_config(old, new, law, paths),
        *_lost_skills(old, new, law),
        *lost_callers(_callers(old, law), _callers(new, law)),
        *_lost_auditors(old, new),
    ]
    return list(dict.fromkeys(found))


def _lost_config(old: Snapshot, new: Snapshot, law: Law, paths: Sequence[str]) -> Iterator[Loss]:
    try:
        before = law.vocabulary.read(old)
    except InvalidFile:
        before = law.config
    try:
        after = law.vocabulary.read(new)
    except InvalidFile:
        return  # `law/invalid` blocks it
    if before and after is None:
        yield Loss(CONFIG_PATH, "p8's configuration was removed")
        return
    unset = law.vocabulary.defaults()
    sides = weakening.Side(old, before or unset), weakening.Side(new, after or unset)
    yield from (Loss(*loss) for loss in weakening.losses(*sides, paths))
    if before and after:
        yield from _lost_settings(before, after, law)
    # While what it extends stays the same, any new override is among the losses above.
    if after and after["extends"] and _extended(old, law) != _extended(new, law):
        known = list(_overrides(old, before, law)) if _extended(old, law) else []
        yield from (loss for loss in _overrides(new, after, law) if loss not in known)


def _lost_settings(before: Config, after: Config, law: Law) -> Iterator[Loss]:
    for location, what in lost_settings(
        before, after, law.vocabulary.schema, law.vocabulary.comparers
    ):
        yield Loss(CONFIG_PATH, f"{'.'.join(map(str, location))}: {what}", location)


def _extended(snapshot: Snapshot, law: Law) -> list[object]:
    """All that a law takes from others; nothing if that cannot be read."""
    try:
        law.vocabulary.read(snapshot)
    except InvalidFile:
        return []
    others = extending.layers_in(snapshot, law.vocabulary)[:-1]
    return [*(layer.settings for layer in others), *vendor.read_lock(snapshot).digests.items()]


def _overrides(snapshot: Snapshot, config: Config | None, law: Law) -> Iterator[Loss]:
    """What a repository's own settings and skills loosen of those that it extends."""
    shared = extending.without_overrides(
        extending.layers_in(snapshot, law.vocabulary), law.vocabulary
    )
    if config:
        sides = weakening.Side(snapshot, shared), weakening.Side(snapshot, config)
        yield from (Loss(*loss) for loss in weakening.losses(*sides, ()))
        yield from _lost_settings(shared, config, law)
    skills = law.skills_in(snapshot)
    vendored = [skill for skill in skills if is_under(skill.folder, VENDOR)]
    for skill in vendored:
        yield from lost_from_skill(skill, vendored, skills)


def _lost_skills(old: Snapshot, new: Snapshot, law: Law) -> Iterator[Loss]:
    before, after = differing(law.skills_in(old), law.skills_in(new))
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


def _callers(snapshot: Snapshot, law: Law) -> list[Caller]:
    known = law.vocabulary
    files = snapshot.files(*(place.rstrip("/") for place in caller_places(known)))
    paths = (path for path in files if may_run_p8(path, known))
    callers = [caller for path in paths for caller in find_callers(path, files[path], known.agents)]
    for agent in known.agents:
        if not any(caller.path.startswith(agent.hooks_place) for caller in callers):
            continue
        off = switches(snapshot, agent)
        elsewhere = [f"{what} in {file}" for what, file in off.items() if file != agent.hooks_file]
        callers = [
            c._replace(limits=c.limits.union(elsewhere))
            if c.path.startswith(agent.hooks_place)
            else c
            for c in callers
        ]
    return callers
