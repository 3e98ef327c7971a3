"""Setting an agent up: its hooks, and its way to the rules and the skills."""

from collections.abc import Iterator
from typing import Literal, Protocol

from p8git.agents import named
from p8git.agents.protocol import Agent
from p8git.surfaces.setup.agents import cloud, entries, loading, scripts
from p8git.surfaces.setup.site import Site

Status = Literal["absent", "partial", "installed"]


class Hooks(Protocol):
    """One way of being hooked into an agent. `put` and `take_out` say if anything changed."""

    def status(self, site: Site, agent: Agent) -> Status: ...
    def put(self, site: Site, agent: Agent) -> bool: ...
    def take_out(self, site: Site, agent: Agent) -> bool: ...


def hooks_of(agent: Agent) -> Hooks:
    return scripts if agent.has_script else entries


def install(site: Site, name: str, action: str | None = None) -> Iterator[str]:
    agent = named(name)
    if hooks_of(agent).put(site, agent):
        next_step = f" (to have them run, {agent.first_step})" if agent.first_step else ""
        yield f"{agent.hooks_file}: p8's hooks added{next_step}"
    yield from loading.import_rules(site, agent)
    yield from loading.link_skills(site, agent)
    yield from cloud.install_p8(site, agent, action)


def refresh(site: Site, name: str, action: str | None = None) -> Iterator[str]:
    if hooks_of(named(name)).status(site, named(name)) != "absent":
        yield from install(site, name, action)


def remove(site: Site, name: str) -> Iterator[str]:
    """The rules and the skills stay, as AGENTS.md does."""
    agent = named(name)
    if hooks_of(agent).take_out(site, agent):
        yield f"{agent.hooks_file}: p8's hooks removed"
