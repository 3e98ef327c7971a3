"""Hook managers. Each rewrites git's hooks when it likes, so p8 joins it through its config."""

from collections.abc import Iterator
from typing import Protocol

from p8git.surfaces.setup.managers import husky, lefthook, pre_commit, simple_git_hooks
from p8git.surfaces.setup.site import Site


class Manager(Protocol):
    """A module of this package. `config` is the file or folder that `find` gave."""

    NAME: str

    def find(self, site: Site) -> str | None:
        """Where its config is, if the project uses it. It need not have run yet."""

    def calls_p8(self, site: Site, config: str, event: str) -> bool: ...

    def join(self, site: Site, config: str) -> Iterator[str]:
        """Add the calls that are missing, and yield a line for each file."""

    def leave(self, site: Site, config: str) -> Iterator[str]: ...


MANAGERS: tuple[Manager, ...] = (husky, lefthook, simple_git_hooks, pre_commit)


def in_use(site: Site) -> list[tuple[Manager, str]]:
    return [(manager, config) for manager in MANAGERS if (config := manager.find(site))]
