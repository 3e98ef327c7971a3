"""What `p8 doctor` can see of an agent. `docs/agents.md` lists what it cannot."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from p8git.agents.protocol import Agent
from p8git.core.errors import CannotJudge
from p8git.core.law.agents import switched_off
from p8git.core.text import counted
from p8git.surfaces.briefing import missed_rules, missed_skills
from p8git.surfaces.setup.agents import cloud, entries, hooks_of, scripts
from p8git.surfaces.setup.agents.loading import reader
from p8git.surfaces.setup.site import Site

State = Literal["ok", "note", "FAIL"]


def symptoms(site: Site, agent: Agent) -> Iterator[tuple[State, str, str]]:
    try:
        status = hooks_of(agent).status(site, agent)
    except CannotJudge as error:
        yield "FAIL", f"{agent.name} hooks", str(error)
        return
    if status == "absent":
        return
    state, detail = _hooks(site, agent, status)
    yield state, f"{agent.name} hooks", detail
    yield from _loading(site, agent, can_brief=state != "FAIL" and bool(agent.context_event))
    if agent.setup_workflow and not cloud.installs_p8(site, agent):
        lack = f"{agent.setup_workflow} does not install p8, so every tool would be refused there"
        yield "note", f"{agent.name} cloud", f"{lack}; run `p8 update --action OWNER/REPO@COMMIT`"


def _hooks(site: Site, agent: Agent, status: str) -> tuple[State, str]:
    def settings(name: str) -> object:
        with suppress(CannotJudge):  # nor can the agent read it
            return site.settings(name)
        return None

    file = agent.hooks_file
    users = [os.path.join(os.path.expanduser("~"), name) for name in agent.switch_files]
    if off := switched_off(agent, [*users, *agent.switch_files], settings):
        return "FAIL", f"disabled by {'; '.join(f'{what} in {off[what]}' for what in off)}"
    if status == "partial":
        return "FAIL", f"partial; run `p8 init --agent {agent.name}`, and look at {file}"
    if agent.has_script and scripts.is_edited(site, agent):
        return "note", f"{file} was edited, so `p8 update` leaves it as it is"
    if not agent.has_script and entries.is_outdated(site, agent):
        return "note", f"{file} has an earlier release's entries; run `p8 update`"
    if '"p8 hook ' in site.text(file) and not shutil.which("p8"):
        return "note", f"{file} runs `p8`, which is not on this PATH"
    return "ok", f"listed in {file}" + (f"; {agent.first_step}" if agent.first_step else "")


def _loading(site: Site, agent: Agent, *, can_brief: bool) -> Iterator[tuple[State, str, str]]:
    missed = {"rules": "p8's section of AGENTS.md" if missed_rules(agent, reader(site)) else ""}
    with suppress(CannotJudge):  # a broken law has a line of its own
        skills = missed_skills(agent, site.law(), site.exists)
        missed["skills"] = f"{counted(len(skills), 'skill')} of the law" if skills else ""
    supplied = ", so p8's hook adds that to a session's first prompt" if can_brief else ""
    fix = f"where it can, `p8 init --agent {agent.name}` mends that"
    for subject, what in missed.items():
        if what:
            yield "note", f"{agent.name} {subject}", f"it will not load {what}{supplied}; {fix}"
