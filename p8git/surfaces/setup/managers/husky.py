"""Husky. Version 9 rewrites its stubs in `.husky/_` at will; the scripts above are the team's."""

import posixpath
import re
from collections.abc import Iterator

from p8git.core.text import decode
from p8git.surfaces.setup import marked, shim
from p8git.surfaces.setup.site import Site

NAME = "husky"
EVENTS = (*shim.EVENTS, "post-checkout")  # which gives a new worktree its hooks
_SHEBANG = b"#!/bin/sh\n"
_INSTALL = r'"(?:prepare|postinstall)"\s*:\s*"[^"]*?\bhusky(?: install)?(?: ([\w.][\w./-]*))?[ ";&]'


def find(site: Site) -> str | None:
    chosen = site.shown(site.repo.config("core.hooksPath") or "")
    parent, name = posixpath.split(chosen)
    if ".husky" in (name, posixpath.basename(parent)) or site.exists(f"{chosen}/husky.sh"):
        return parent if name == "_" else chosen
    if script := re.search(_INSTALL, decode(site.read("package.json"))):
        return posixpath.normpath(script[1] or ".husky")
    return ".husky" if any(site.exists(f".husky/{event}") for event in EVENTS) else None


def calls_p8(site: Site, config: str, event: str) -> bool:
    call = rf"""(?m)^[^#\n]*p8[)"']* +(hook +)?{event}\b"""
    return bool(re.search(call, decode(site.read(f"{config}/{event}"))))


def join(site: Site, config: str) -> Iterator[str]:
    yield from site.bring_in(config)
    yield from shim.put(site, f"{config}/p8")
    for event in (event for event in EVENTS if not calls_p8(site, config, event)):
        script = f"{config}/{event}"
        if not site.exists(script):
            site.write(script, _SHEBANG, executable=True)  # up to version 8, git runs it directly
        call = shim.call(event, '"$(dirname "$0")/p8"')
        if marked.add_section(site, script, call, marked.SHELL, on_top=True):
            yield f"{script}: p8's call added"


def leave(site: Site, config: str) -> Iterator[str]:
    for script in (f"{config}/{event}" for event in EVENTS):
        if marked.remove_section(site, script, marked.SHELL):
            if site.read(script) == _SHEBANG:
                site.remove(script)
            yield f"{script}: p8's call removed"
    if shim.is_at(site, f"{config}/p8"):
        site.remove(f"{config}/p8")
