"""p8's entries in an agent's hook settings, which hold the user's own entries too."""

import json
import re
from typing import Any, Literal

from p8git.agents.protocol import Agent, Json
from p8git.core.errors import CannotJudge
from p8git.core.text import decode
from p8git.surfaces.setup.site import Site


def status(site: Site, agent: Agent) -> Literal["absent", "partial", "installed"]:
    """Settings that p8 never wrote to are none of its business, even if they are broken."""
    if f" hook {agent.name}" not in decode(site.read(agent.hooks_file)):
        return "absent"
    hooks = _read(site, agent).get("hooks", {})
    present = [_runs_p8(hooks.get(event), agent) for event in agent.events]
    return "installed" if all(present) else "partial" if any(present) else "absent"


def is_outdated(site: Site, agent: Agent) -> bool:
    hooks = _read(site, agent).get("hooks", {})
    return any(old in hooks.get(e, ()) for e in agent.events for old in agent.outdated_entries(e))


def put(site: Site, agent: Agent) -> bool:
    """Add the entries that are missing, and renew those that the user has not adapted."""
    if status(site, agent) == "installed" and not is_outdated(site, agent):
        return False
    settings = agent.preamble | _read(site, agent)
    hooks = settings.setdefault("hooks", {})
    for event, entry in _entries(agent).items():
        listed = [entry if e in agent.outdated_entries(event) else e for e in hooks.get(event, [])]
        hooks[event] = listed if _runs_p8(listed, agent) else [*listed, entry]
    return site.put_settings(agent.hooks_file, settings)


def take_out(site: Site, agent: Agent) -> bool:
    """The file goes too, if nothing else is in it."""
    if f" hook {agent.name}" not in decode(site.read(agent.hooks_file)):
        return False
    settings = _read(site, agent)
    hooks = settings.get("hooks", {})
    events = [event for event, entries in hooks.items() if _runs_p8(entries, agent)]
    if not events:
        return False
    for event in events:
        hooks[event] = _without_p8(hooks[event], agent)
        if not hooks[event]:
            del hooks[event]
    if not hooks:
        del settings["hooks"]
    if settings.keys() <= agent.preamble.keys():
        return site.remove(agent.hooks_file)
    return site.put_settings(agent.hooks_file, settings)


def _entries(agent: Agent) -> dict[str, Json]:
    return {event: agent.entry(event, moment) for event, moment in agent.events.items()}


def _runs_p8(entries: Any, agent: Agent) -> bool:
    return isinstance(entries, list) and _without_p8(entries, agent) != entries


def _without_p8(entries: list[Any], agent: Agent) -> list[Any]:
    """An entry is a hook, or a group of them under a matcher. `uv run p8 hook ...` counts too."""
    kept, call = [], rf"\bp8\W* hook {agent.name}\b"
    for entry in entries:
        if not isinstance(entry, dict):
            kept.append(entry)
        elif _runs_p8(entry.get("hooks"), agent):
            others = _without_p8(entry["hooks"], agent)
            kept += [entry | {"hooks": others}] if others else []
        elif not re.search(call, str(entry.get("command", entry.get("bash")))):
            kept.append(entry)
    return kept


def _read(site: Site, agent: Agent) -> Json:
    name, ours = agent.hooks_file, {event: [entry] for event, entry in _entries(agent).items()}
    by_hand = f'Mend it, or add this under "hooks" yourself: {json.dumps(ours)}'
    text = site.text(name)
    try:
        read = site.settings(name) if agent.allows_comments else json.loads(text.strip() or "{}")
    except json.JSONDecodeError as error:
        raise CannotJudge(
            f"{name}:{error.lineno}: not plain JSON ({error.msg}), so it is untouched. {by_hand}"
        ) from None
    settings = {} if read is None else read
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not (isinstance(hooks, dict) and all(isinstance(hooks.get(e, []), list) for e in ours)):
        raise CannotJudge(f'{name}: "hooks" must map each event to a list. {by_hand}')
    return settings
