"""Leading an agent to the one copy of the rules, and of each skill."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from p8git.agents.protocol import Agent, Read
from p8git.core.text import decode
from p8git.surfaces.briefing import missed_rules, missed_skills
from p8git.surfaces.setup import marked
from p8git.surfaces.setup.site import Site


def reader(site: Site) -> Read:
    return lambda name: decode(site.read(name))


def import_rules(site: Site, agent: Agent) -> Iterator[str]:
    """Even for an agent that reads AGENTS.md today, since a file of its own would hide that."""
    if agent.rule_import is None:
        return
    (name, line), read = agent.rule_import, reader(site)
    # To write to a link, or to the file that git checks one out as, would spoil it.
    is_link = (site.root / name).is_symlink() or re.fullmatch(r"[^\s@]+\.md", read(name))

    def with_own_file(path: str) -> str:
        return read(path) or ("\n" if path == name else "")

    if is_link or not missed_rules(agent, with_own_file):
        return
    if marked.add_section(site, name, line, marked.MARKDOWN):
        yield f"{name}: imports AGENTS.md"


def link_skills(site: Site, agent: Agent) -> Iterator[str]:
    """Where links cannot be had, the agent's hook lists the skills instead."""
    folder, law = agent.skill_folders[0], site.law()

    def exists(name: str) -> bool:
        """A dry run has only planned its links, so nothing is to be seen through them."""
        planned = (p for p in Path(name).parents if not os.path.lexists(site.root / p))
        return site.exists(name) or any(map(site.exists, planned))

    skills = missed_skills(agent, law, exists)
    if not skills or site.repo.config("core.symlinks") == "false":
        return
    place = site.root / folder
    homes = {posixpath.dirname(skill.folder) for skill in skills}
    if not site.exists(folder) and len(homes) == 1:
        links = {folder: homes.pop()}  # which will hold later skills too
    elif place.is_symlink() or (site.exists(folder) and not place.is_dir()):
        links = {}
    else:
        links = {f"{folder}/{skill.name}": skill.folder for skill in skills}
    for link, target in links.items():
        with suppress(OSError):  # Windows lets few users make one
            if site.link(link, posixpath.relpath(target, posixpath.dirname(link))):
                yield f"{link}: linked to {target}/"
