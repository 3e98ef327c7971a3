"""p8's entries in the coding agents' hook settings, which hold the user's own entries too."""

import json
import os
import re
from contextlib import suppress
from typing import Any, Literal

from p8git.agents import named
from p8git.agents.protocol import Json
from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.text import decode, decode_document, read_input


def settings_path(agent: str) -> str:
    return named(agent).hooks_file


def install_agent(root: str, agent: str) -> bool:
    """Add whichever of p8's hooks are missing. Return whether the file changed."""
    settings, text = _read(root, agent)
    missing = _missing(settings, agent)
    if not missing:
        return False
    settings = named(agent).preamble | settings
    for event, entry in missing.items():
        settings.setdefault("hooks", {}).setdefault(event, []).append(entry)
    _write(root, agent, settings, text)
    return True


def remove_agent(root: str, agent: str) -> bool:
    """Take p8's hooks out, and the file too if nothing else is in it."""
    if not _mentions_p8(root, agent):
        return False
    settings, text = _read(root, agent)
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
    if set(settings) - {"version"}:
        _write(root, agent, settings, text)
    else:
        path = os.path.join(root, settings_path(agent))
        os.unlink(path)
        with suppress(OSError):  # the folder holds other files
            os.rmdir(os.path.dirname(path))
    return True


def agent_status(root: str, agent: str) -> Literal["absent", "partial", "disabled", "installed"]:
    if not _mentions_p8(root, agent):
        return "absent"
    settings, _ = _read(root, agent)
    missing = _missing(settings, agent)
    if len(missing) == len(_entries(agent)):
        return "absent"
    if settings.get("disableAllHooks") is True:
        return "disabled"
    return "partial" if missing else "installed"


def _entries(agent: str) -> dict[str, Json]:
    return {e: named(agent).entry(e, moment) for e, moment in named(agent).events.items()}


def _missing(settings: Json, agent: str) -> dict[str, Json]:
    hooks = settings.get("hooks", {})
    return {e: entry for e, entry in _entries(agent).items() if not _runs_p8(hooks.get(e), agent)}


def _runs_p8(entries: Any, agent: str) -> bool:
    return isinstance(entries, list) and _without_p8(entries, agent) != entries


def _without_p8(entries: list[Any], agent: str) -> list[Any]:
    """An entry is a hook, or a group of them under a matcher. `uv run p8 hook ...` counts too."""
    kept = []
    for entry in entries:
        if not isinstance(entry, dict):
            kept.append(entry)
        elif _runs_p8(entry.get("hooks"), agent):
            others = _without_p8(entry["hooks"], agent)
            kept += [entry | {"hooks": others}] if others else []
        elif not re.search(
            rf"\bp8\W* hook {agent}\b", str(entry.get("command", entry.get("bash")))
        ):
            kept.append(entry)
    return kept


def _mentions_p8(root: str, agent: str) -> bool:
    """Settings that p8 never wrote to are none of its business, even if they are broken."""
    path = os.path.join(root, settings_path(agent))
    return os.path.isfile(path) and f" hook {agent}" in decode(read_input(path))


def _read(root: str, agent: str) -> tuple[Json, str]:
    """The settings, and the text that they were read from."""
    name = settings_path(agent)
    path = os.path.join(root, name)
    text = decode_document(read_input(path), name) if os.path.exists(path) else ""
    ours = {event: [entry] for event, entry in _entries(agent).items()}
    by_hand = f'Mend it, or add this under "hooks" yourself: {json.dumps(ours)}'
    try:
        settings = json.loads(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise CannotJudge(
            f"{name}:{error.lineno}: not plain JSON ({error.msg}), so it is untouched. {by_hand}"
        ) from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(hooks.get(event, []), list) for event in _entries(agent)
    ):
        raise CannotJudge(f'{name}: "hooks" must map each event to a list. {by_hand}')
    return settings, text


def _write(root: str, agent: str, settings: Json, earlier: str) -> None:
    indented = re.search(r"\n([ \t]+)", earlier)
    text = json.dumps(settings, indent=indented[1] if indented else 2, ensure_ascii=False)
    data = f"{text}\n".encode(errors="backslashreplace")
    write_atomically(os.path.join(root, settings_path(agent)), data)
