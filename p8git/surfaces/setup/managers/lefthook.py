"""Lefthook. p8 is a script there, since it skips a command when it sees no files to pass."""

from collections.abc import Iterator
from typing import Any

from p8git.core.law.paths import LEFTHOOK_CONFIGS
from p8git.core.settings.document import as_map, leaves
from p8git.surfaces.setup import marked, shim
from p8git.surfaces.setup.site import Site

NAME = "lefthook"
MARK = b"call_lefthook"  # in the hooks that it writes
_CONFIGS = (*LEFTHOOK_CONFIGS, *(n.replace(NAME, f"{NAME}-local") for n in LEFTHOOK_CONFIGS))


def find(site: Site) -> str | None:
    return next(filter(site.exists, _CONFIGS), None)


def calls_p8(site: Site, config: str, event: str) -> bool:
    hook = as_map(as_map(site.settings(config)).get(event))
    by_hand = any(f"p8 hook {event}" in str(value) for _, value in leaves(hook))
    return by_hand or "p8" in as_map(hook.get("scripts"))


def join(site: Site, config: str) -> Iterator[str]:
    data = as_map(site.settings(config))
    missing = [event for event in shim.EVENTS if not calls_p8(site, config, event)]
    for event in missing:
        hook = data[event] = as_map(data.get(event))
        hook["scripts"] = as_map(hook.get("scripts")) | {"p8": _entry(event)}
    scripted = [e for e in shim.EVENTS if "p8" in as_map(as_map(data.get(e)).get("scripts"))]
    if scripted:
        yield from shim.put_launcher(site)
    for event in scripted:
        script = _script(data, event)
        yield from site.bring_in(script.rpartition("/")[0])
        if not site.read(script):
            text = f'#!/bin/sh\nexec sh {shim.LAUNCHER} {event} "$@"\n'
            site.write(script, text.encode(), executable=True)  # else lefthook changes its mode
            yield f"{script}: written"
    if not missing:
        return
    if config.endswith(".toml"):
        tables = (f'[{e}.scripts.p8]\nrunner = "sh"\n' + _stdin(e) for e in missing)
        marked.add_section(site, config, "\n".join(tables), marked.SHELL)
    else:
        site.put_settings(config, data)
    yield f"{config}: p8's scripts added"


def leave(site: Site, config: str) -> Iterator[str]:
    data = as_map(site.settings(config))
    joined = [event for event in shim.EVENTS if site.remove(_script(data, event))]
    for event in joined:
        hook = as_map(data.get(event))
        if as_map(hook.get("scripts")).pop("p8", None) and not hook["scripts"]:
            del hook["scripts"]
            if not hook:
                del data[event]
    if not joined:
        return
    if config.endswith(".toml"):
        marked.remove_section(site, config, marked.SHELL)
    else:
        site.put_settings(config, data)
    yield f"{config}: p8's scripts removed"


def may_need(site: Site, event: str) -> bool:
    """Whether it has, or may get from elsewhere, anything to run for this event."""
    words = (event.encode(), b"extends", b"remotes")
    return any(word in site.read(name) for name in _CONFIGS for word in words)


def _entry(event: str) -> dict[str, Any]:
    return {"runner": "sh"} | ({"use_stdin": True} if event == "pre-push" else {})


def _stdin(event: str) -> str:
    return "use_stdin = true\n" if "use_stdin" in _entry(event) else ""


def _script(data: dict[str, Any], event: str) -> str:
    return f"{str(data.get('source_dir') or '.lefthook').rstrip('/')}/{event}/p8"
