"""Having git call p8 to merge the decision chain."""

import shlex
from collections.abc import Iterator

from p8git.core.chain.store import chain_path
from p8git.core.git import settings
from p8git.core.law.law import Law
from p8git.surfaces.setup import marked
from p8git.surfaces.setup.git_hooks import own_program
from p8git.surfaces.setup.site import Site

NAME = "p8-decisions"
SETTING = f"merge.{NAME}.driver"
# When a driver cannot start, git leaves our side alone in the file, as if it were the result.
_SHOW_BOTH_SIDES = (
    "{ grep -q '^<<<<<<<' %A || git merge-file -L ours -L base -L theirs %A %O %B; false; }"
)


def command(program: str) -> str:
    return f"{shlex.quote(program)} decision resolve --driver %O %A %B || {_SHOW_BOTH_SIDES}"


def register(site: Site, law: Law) -> Iterator[str]:
    chain = chain_path(law.snapshot, law)
    site.configure(f"merge.{NAME}.name", "p8 decision chain")
    is_new = site.configure(SETTING, command(own_program()))
    line = f"/{chain.replace(' ', '?')} merge={NAME}"
    if marked.put_section(site, _attributes(site), line, marked.SHELL) or is_new:
        yield f"merge driver: registered for {chain}"


def unregister(site: Site) -> Iterator[str]:
    settings.remove_section(site.repo, f"merge.{NAME}")
    if marked.remove_section(site, _attributes(site), marked.SHELL):
        yield "merge driver: removed"


def _attributes(site: Site) -> str:
    """Not `.gitattributes`: like the driver that it names, this belongs to one clone."""
    return settings.git_path(site.repo, "info/attributes")
