"""The script through which an agent with no hooks of its own calls p8's."""

import hashlib
import json
import re
from pathlib import Path
from typing import Literal

from p8git import agents
from p8git.agents.protocol import SECONDS, Agent
from p8git.core.errors import CannotJudge
from p8git.surfaces.setup.site import Site

_SOURCES = Path(agents.__file__).with_name("scripts")
_COMMAND = r"(?m)^const COMMAND = .*"  # the team's to edit
_STAMP = r"// p8:digest (\w+)\n"


def status(site: Site, agent: Agent) -> Literal["absent", "partial", "installed"]:
    text = site.text(agent.hooks_file)
    if f" hook {agent.name}" not in text:
        return "absent"
    return "installed" if all(f'"{event}"' in text for event in agent.events) else "partial"


def is_edited(site: Site, agent: Agent) -> bool:
    text = site.text(agent.hooks_file)
    stamp = re.search(_STAMP, text)
    return bool(text) and not (stamp and stamp[1] == _digest(text))


def put(site: Site, agent: Agent) -> bool:
    if is_edited(site, agent):
        if status(site, agent) == "installed":
            return False
        raise CannotJudge(f"{agent.hooks_file} is not p8's own. Remove it, and run this again.")
    old = site.text(agent.hooks_file)
    seconds = json.dumps({event: SECONDS[moment] for event, moment in agent.events.items()})
    shared, own = ((_SOURCES / f"{name}.js").read_text("utf-8") for name in ("ask", agent.name))
    new = f"{shared.replace('AGENT', agent.name).replace('TIMEOUTS', seconds)}\n{own}"
    if command := re.search(_COMMAND, old):
        new = re.sub(_COMMAND, lambda _: command[0], new)
    if _digest(new) == _digest(old):
        return False
    return site.put_text(agent.hooks_file, f"// p8:digest {_digest(new)}\n{new}")


def take_out(site: Site, agent: Agent) -> bool:
    return status(site, agent) != "absent" and site.remove(agent.hooks_file)


def _digest(text: str) -> str:
    """What a formatter does is no edit."""
    code = re.sub(r"[\s,;'\"()]", "", re.sub(f"{_COMMAND}|{_STAMP}", "", text))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]
