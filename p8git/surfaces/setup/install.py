"""`p8 init`, `update` and `uninstall`. Each yields a line for every thing that it does."""

from collections.abc import Iterator, Sequence

from p8git.agents import NAMES
from p8git.core.errors import CannotJudge
from p8git.core.law.config import CONFIG_PATH
from p8git.surfaces.setup import agents, git_hooks, github, merge_driver, scaffold, vendoring
from p8git.surfaces.setup.site import Site


def install(
    site: Site,
    language: str,
    agent_names: Sequence[str],
    *,
    minimal: bool = False,
    action: str | None = None,
) -> Iterator[str]:
    """Each step leaves whole files and can be repeated, so a run that is cut short can be too."""
    site.repo.require_worktree()
    git_hooks.hooks_folder(site.repo)  # refuse before anything is written
    yield from scaffold.write_config(site, language)
    yield from _hooks(site)
    if not minimal:
        yield from scaffold.write_skills(site, language)
        yield from scaffold.write_chain(site)
        yield from scaffold.write_instructions(site, language)
    for name in agent_names:
        yield from agents.install(site, name, action)


def update(site: Site, action: str | None) -> Iterator[str]:
    """Add nothing that the team has not taken up: a clone with no hooks gets none."""
    site.repo.require_worktree()
    if not site.exists(CONFIG_PATH):
        raise CannotJudge(f"there is no {CONFIG_PATH}, so nothing to update. Run `p8 init`.")
    yield from vendoring.refresh(site)
    site.law()  # an older p8 must not write over a newer one's files
    if site.repo.config(git_hooks.PROGRAM_SETTING):
        yield from _hooks(site)
    else:
        yield from git_hooks.refresh_committed(site)
    yield from scaffold.refresh_instructions(site)
    for name in NAMES:
        yield from agents.refresh(site, name, action)
    yield from github.refresh(site, action)


def uninstall(site: Site) -> Iterator[str]:
    yield from git_hooks.uninstall(site)
    yield from merge_driver.unregister(site)
    for name in NAMES:
        yield from agents.remove(site, name)


def _hooks(site: Site) -> Iterator[str]:
    law = site.law()  # which also spares the first hook the validation
    yield from git_hooks.join_managers(site)
    yield from git_hooks.install(site)
    yield from merge_driver.register(site, law)
