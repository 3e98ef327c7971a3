"""The script that finds p8 and starts it: as one of git's hooks, or for a hook manager."""

from collections.abc import Iterator
from pathlib import Path

from p8git.core.files import bundled
from p8git.core.text import decode
from p8git.surfaces.setup.generated import is_unedited
from p8git.surfaces.setup.site import Name, Site

EVENTS = ("pre-commit", "pre-merge-commit", "commit-msg", "pre-push")
LAUNCHER = ".p8/hooks/p8"  # the committed copy, which a manager's config calls
_SIGNATURE = b"# p8git hook."


def script() -> bytes:
    return Path(bundled("hooks"), "git-hook").read_bytes()


def is_at(site: Site, name: Name) -> bool:
    return _SIGNATURE in site.read(name)[:200]


def put(site: Site, name: Name) -> Iterator[str]:
    """Write it, or bring it up to date. One that the team has edited stays."""
    old, new = site.read(name), script()
    if not (new.startswith(old) or is_unedited("hook", decode(old))):
        site.write(name, old, executable=True)
        yield f"{site.shown(name)}: edited, so left as it is; delete it to get p8's own"
    elif site.write(name, new, executable=True):
        yield f"{site.shown(name)}: {'refreshed' if old else 'written'}"


def put_launcher(site: Site) -> Iterator[str]:
    yield from site.bring_in(LAUNCHER.rpartition("/")[0])
    yield from put(site, LAUNCHER)


def call(event: str, program: str = LAUNCHER, *, shares_input: bool = True) -> str:
    """Shell lines that run p8, for the top of a script."""
    line = f'sh {program} {event} "$@" || exit'
    if event != "pre-push" or not shares_input:
        return line
    # Git sends the pushed refs on standard input, and the rest of the script needs them too.
    return f"refs=$(cat)\nprintf '%s\\n' \"$refs\" | {line}\nexec <<P8\n$refs\nP8"
