"""A skill in one agent's own folder is held to the rules of that agent's loader."""

from collections.abc import Iterable, Iterator, Sequence

from p8git.checks.skills import rules
from p8git.core.findings import Finding
from p8git.core.git.snapshot import Snapshot, is_under
from p8git.core.law.agents import KnownAgent
from p8git.core.law.paths import SKILL_ROOTS
from p8git.core.law.skills import Skill

_UNREADABLE = (rules.YAML.id, rules.DUPLICATE_KEY.id)


def as_loaded(
    findings: Iterable[Finding], skill: Skill, agents: Sequence[KnownAgent], snapshot: Snapshot
) -> Iterator[Finding]:
    """`findings` are by the specification, which stands in the folders that no one agent owns."""
    home = skill.folder.partition("/")[0]
    readers = [agent for agent in agents if is_under(skill.folder, *agent.skill_folders)]
    owners = [agent for agent in readers if is_under(agent.hooks_file, home)]
    if not owners:
        yield from findings
        return
    in_use = [agent for agent in readers if agent in owners or snapshot.blob(agent.hooks_file)]
    is_law = is_under(skill.folder, *SKILL_ROOTS)
    for finding in findings:
        if key := _lacking_key(finding):
            skipping = [agent for agent in readers if key in agent.skill_keys]
            message = f"{finding.message} It is skipped by {', '.join(a.name for a in skipping)}."
            told = _not_loaded(finding._replace(message=message))
            if skipping:
                matters = any(agent in in_use for agent in skipping)
                yield told if matters else told._replace(severity="note")
        elif is_law:
            yield finding
        elif finding.path == skill.main:  # rule files count for nothing here
            eased = finding._replace(severity="warning")
            yield _not_loaded(finding) if finding.rule in _UNREADABLE else eased


def _lacking_key(finding: Finding) -> str | None:
    if finding.rule == rules.FRONT_MATTER.id:
        return "description"
    return "name" if finding.message == "The front matter has no name." else None


def _not_loaded(finding: Finding) -> Finding:
    return finding._replace(rule=rules.NOT_LOADED.id, severity=rules.NOT_LOADED.severity)
