"""The skills check: each skill that the change touches is whole and well formed."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from p8git.core.findings import Evidence, Finding, Outcome, Skipped
from p8git.core.git.change import Change
from p8git.core.git.snapshot import SUBMODULE, SYMLINK, Snapshot, is_under
from p8git.core.law.law import Law
from p8git.core.law.paths import SKILL_FILES, SKILL_ROOTS

if TYPE_CHECKING:
    from p8git.core.law.agents import KnownAgent
    from p8git.core.law.skills import Skill


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    paths = [file.path for file in change.files]
    # Agents keep their skills in hidden folders, so most commits need not load them.
    agents = law.vocabulary.agents if any(p[0] == "." and "/skills" in p for p in paths) else ()
    roots = every_root(agents)
    touched = [path for path in paths if is_under(path, *roots)]
    if not touched:
        return Outcome()
    findings = faults(change.head, touched, roots, agents)
    for parent in (change.base, *change.merged):
        findings = _new_only(findings, faults(parent, touched, roots, agents) if findings else ())
    return Outcome(findings, list(_out_of_sight(change.head, touched)))


def every_root(agents: "Sequence[KnownAgent]") -> list[str]:
    """The law's skill folders, then the others that an agent reads."""
    return list(dict.fromkeys([*SKILL_ROOTS, *(f for a in agents for f in a.skill_folders)]))


def _out_of_sight(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[Skipped]:
    for path in paths:
        blob = snapshot.blob(path)
        if blob and blob.mode == SUBMODULE:
            yield Skipped(path, "a submodule; any skills in it are not checked")
        elif blob and blob.mode == SYMLINK:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), blob.text() or ""))
            if not is_under(target, *SKILL_ROOTS):
                yield Skipped(path, "a link out of the skill folders, which is not followed")


def faults(
    snapshot: Snapshot,
    paths: Sequence[str],
    roots: Sequence[str],
    agents: "Sequence[KnownAgent]" = (),
) -> list[Finding]:
    """The faults of each skill that holds one of `paths`."""
    from p8git.checks.skills.loaders import as_loaded
    from p8git.checks.skills.skill_faults import skill_faults
    from p8git.core.law.skills import find_skills

    @cache
    def exists(path: str) -> bool:
        if path == "." or snapshot.blob(path) or snapshot.files(path):
            return True
        # What lies behind a link or in a submodule cannot be seen from here.
        return any(
            b.mode in (SYMLINK, SUBMODULE) for f in _folders(path) if (b := snapshot.blob(f))
        )

    folders = {folder for path in paths for folder in _folders(path)}
    skills = find_skills(snapshot, roots)
    chosen = [skill for skill in skills if skill.folder in folders]
    bare = folders - {skill.folder for skill in skills}
    not_law = every_root(agents)[len(SKILL_ROOTS) :]
    return [
        *(f for s in chosen for f in as_loaded(skill_faults(s, exists), s, agents, snapshot)),
        *_shadowed(chosen, skills),
        *_orphans(snapshot, {f for f in bare if not is_under(f, *not_law)}),
    ]


def _folders(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path


def _shadowed(chosen: "Sequence[Skill]", skills: "Sequence[Skill]") -> Iterator[Finding]:
    from p8git.checks.skills.rules import SHADOWED
    from p8git.core.law.skills import look_up

    def rule_files(skill: "Skill") -> list[str | None]:
        blobs = (skill.files.get(skill.path(kind)) for kind in ("template", "guidelines"))
        return [blob.text() if blob else None for blob in blobs]

    for skill in chosen:
        first = look_up(skills, skill.name) or skill
        if first is not skill and any(own := rule_files(skill)) and own != rule_files(first):
            yield SHADOWED.finding(
                f"{first.folder} has this name too, and comes first.", path=skill.main
            )


def _orphans(snapshot: Snapshot, folders: set[str]) -> Iterator[Finding]:
    """Rule files in a folder that has no SKILL.md, and so is no skill."""
    from p8git.checks.skills.rules import MISSING_FILE

    for folder in sorted(folders):
        for kind in ("guidelines", "security"):
            if snapshot.blob(path := f"{folder}/{SKILL_FILES[kind]}"):
                yield MISSING_FILE.finding(
                    f"{folder} has no SKILL.md, so these rules never apply.", path=path
                )
                break


def _new_only(findings: Sequence[Finding], old: Sequence[Finding]) -> list[Finding]:
    """Drop the faults that were there before, on whatever line."""

    def identity(finding: Finding) -> tuple[object, ...]:
        return finding.rule, finding.path, finding.message

    known = Counter(map(identity, old))
    new = []
    for finding in findings:
        known[identity(finding)] -= 1
        if known[identity(finding)] < 0:
            new.append(finding)
    return new
