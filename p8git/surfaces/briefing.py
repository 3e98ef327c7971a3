"""Which of p8's rules and skills an agent will not load by itself. Its hook supplies those."""

import os
from collections.abc import Callable
from contextlib import suppress

from p8git.agents.protocol import Agent, Read
from p8git.core.errors import CannotJudge
from p8git.core.git.snapshot import REGULAR, Blob, is_under
from p8git.core.law.law import Law
from p8git.core.law.skills import Skill

INSTRUCTIONS = "AGENTS.md"
_BEGIN, _END = "<!-- p8:begin -->", "<!-- p8:end -->"
_ROOM = 9000  # an agent may cut a hook's text at 10,000 characters


def _reader(root: str) -> Read:
    def read(name: str) -> str:
        path = os.path.join(root, name)
        with suppress(OSError, CannotJudge):
            return (Blob(REGULAR, path).text() if os.path.isfile(path) else "") or ""
        return ""

    return read


def missed_rules(agent: Agent, read: Read) -> str:
    """p8's section of AGENTS.md, unless the agent loads that."""
    section = read(INSTRUCTIONS).partition(_BEGIN)[2].partition(_END)[0].strip()
    if not section or (agent.rule_file and read(agent.rule_file)):
        return ""
    return "" if _END in agent.instructions(read) else section


def missed_skills(agent: Agent, law: Law, exists: Callable[[str], bool]) -> list[Skill]:
    """The law's skills that are in none of its folders, as where git checks links out as files."""
    in_force = {skill.name: skill for skill in reversed(law.skills) if exists(skill.main)}
    return [
        skill
        for name, skill in sorted(in_force.items())
        if not is_under(skill.folder, *agent.skill_folders)
        and not any(exists(f"{folder}/{name}/SKILL.md") for folder in agent.skill_folders)
    ]


def briefing(agent: Agent, law: Law, root: str) -> str:
    """Empty if the agent misses nothing."""
    rules = missed_rules(agent, _reader(root))
    skills = missed_skills(agent, law, lambda name: os.path.isfile(os.path.join(root, name)))
    if not skills:
        return rules
    heading = "This project has these skills. Before a task that one fits, read its file."
    listed = [f"- {s.name} ({s.main}): {' '.join(s.description().split())}" for s in skills]
    if len(rules) + sum(map(len, listed)) > _ROOM:
        names = ", ".join(skill.name for skill in skills)[: _ROOM // 2]
        listed = [f"{names}. `p8 list` describes them all."]
    return "\n\n".join(filter(None, [rules, "\n".join([heading, *listed])]))
