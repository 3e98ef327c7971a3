"""`p8 init` and `p8 uninstall`. Each yields a line for every thing that it does."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from p8git.agents import NAMES
from p8git.core.chain.parsing import EMPTY_CHAIN
from p8git.core.chain.store import chain_path
from p8git.core.git import settings
from p8git.core.git.repo import Repo
from p8git.judge.force import law_on_disk
from p8git.surfaces.setup import agents, git_hooks, marked, scaffold
from p8git.surfaces.setup.gate_guesses import suggest_gates

MERGE_DRIVER = "p8-decisions"


def install(repo: Repo, language: str, agent_names: Sequence[str]) -> Iterator[str]:
    repo.require_worktree()
    yield from scaffold.write_config(repo, language, suggest_gates(repo.root))
    law = law_on_disk(repo.root)  # which also spares the first hook the validation
    yield from scaffold.write_skills(repo, language)
    chain = chain_path(law.snapshot, law)
    if not law.config["decisions"]["private"]:
        yield from scaffold.create(repo.root, chain, EMPTY_CHAIN)
    yield from scaffold.write_instructions(repo, language)
    yield from git_hooks.install(repo)
    yield from _register_merge_driver(repo, chain)
    for name in agent_names:
        if agents.install_agent(repo.root, name):
            yield f"{agents.settings_path(name)}: p8's hooks added"


def uninstall(repo: Repo) -> Iterator[str]:
    yield from git_hooks.uninstall(repo)
    settings.remove_section(repo, f"merge.{MERGE_DRIVER}")
    if marked.remove_section(_attributes(repo), marked.SHELL):
        yield "merge driver: removed"
    for name in NAMES:
        if agents.remove_agent(repo.root, name):
            yield f"{agents.settings_path(name)}: p8's hooks removed"


def _attributes(repo: Repo) -> Path:
    """Not `.gitattributes`: like the driver that it names, this belongs to one clone."""
    return Path(settings.git_path(repo, "info/attributes"))


def _register_merge_driver(repo: Repo, chain: str) -> Iterator[str]:
    program = shlex.quote(git_hooks.own_program())
    settings.set_config(repo, f"merge.{MERGE_DRIVER}.name", "p8 decision chain")
    settings.set_config(
        repo, f"merge.{MERGE_DRIVER}.driver", f"{program} decision resolve --driver %O %A %B"
    )
    line = f"/{chain.replace(' ', '?')} merge={MERGE_DRIVER}"
    path = _attributes(repo)
    if not path.exists() or line.encode() not in path.read_bytes():
        marked.remove_section(path, marked.SHELL)
        marked.add_section(path, line, marked.SHELL)
        yield f"merge driver: registered for {chain}"
