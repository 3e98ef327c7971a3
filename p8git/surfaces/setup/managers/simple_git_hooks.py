"""simple-git-hooks. It deletes every hook that its config does not name."""

import json
import re
from collections.abc import Iterator
from typing import Any

from p8git.core.errors import CannotJudge
from p8git.core.law.paths import SIMPLE_HOOKS_CONFIGS
from p8git.core.settings.document import as_map
from p8git.core.text import decode
from p8git.surfaces.setup import shim
from p8git.surfaces.setup.site import Site

NAME = "simple-git-hooks"
MARK = b"SKIP_SIMPLE_GIT_HOOKS"  # in the hooks that it writes
PREAMBLE_END = '_RC"\nfi'  # after which it puts the command
*_FILES, _MANIFEST = SIMPLE_HOOKS_CONFIGS


def find(site: Site) -> str | None:
    if own := next(filter(site.exists, _FILES), None):
        return own
    is_key = re.search(rf'"{NAME}"\s*:\s*{{', decode(site.read(_MANIFEST)))
    return _MANIFEST if is_key else None


def calls_p8(site: Site, config: str, event: str) -> bool:
    if config.endswith(".json"):
        text = str(_hooks(site.settings(config), config).get(event))
    else:
        text = decode(site.read(config))
    return f"p8 {event}" in text or f"p8 hook {event}" in text


def join(site: Site, config: str) -> Iterator[str]:
    missing = [event for event in shim.EVENTS if not calls_p8(site, config, event)]
    if missing or shim.LAUNCHER.encode() in site.read(config):
        yield from shim.put_launcher(site)
    if missing and not config.endswith(".json"):
        lines = {event: shim.call(event, shares_input=False) for event in missing}
        raise CannotJudge(f"it is code. Start its hooks with these lines: {json.dumps(lines)}")
    if missing:
        data = site.settings(config)
        hooks = _hooks(data, config)
        for event in missing:
            own = hooks.get(event)
            call = shim.call(event, shares_input=bool(own))
            hooks[event] = f"{call}\n{own}" if own else call
        site.put_settings(config, data)
        yield f"{config}: p8's calls added to {NAME}"


def leave(site: Site, config: str) -> Iterator[str]:
    if not config.endswith(".json"):
        return
    data = site.settings(config)
    hooks = _hooks(data, config)
    for event in filter(hooks.__contains__, shim.EVENTS):
        hooks[event] = without_call(str(hooks[event]), event)
        if not hooks[event]:
            del hooks[event]
    if site.put_settings(config, data):
        yield f"{config}: p8's calls removed from {NAME}"


def without_call(script: str, event: str) -> str:
    alone = shim.call(event, shares_input=False)
    return script.replace(f"{shim.call(event)}\n", "").replace(alone, "")


def _hooks(data: Any, config: str) -> dict[str, Any]:
    hooks = as_map(data).get(NAME) if config == _MANIFEST else data
    if not isinstance(hooks, dict):
        raise CannotJudge("it does not map each hook to a command.")
    return hooks
