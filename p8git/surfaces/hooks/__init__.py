"""`p8 hook EVENT`: what git's hooks and the agents' hooks call."""

from collections.abc import Sequence

from p8git.agents import NAMES
from p8git.core.errors import CannotJudge, nearest

GIT_EVENTS = ("pre-commit", "pre-merge-commit", "commit-msg", "pre-push", "pre-receive")


def run_hook(event: str, args: Sequence[str]) -> int:
    if event in GIT_EVENTS:
        from p8git.surfaces.hooks.git import run_git_hook

        return run_git_hook(event, args)
    if event in NAMES:
        from p8git.surfaces.hooks.agents import run_agent_hook

        return run_agent_hook(event, args)
    known = [*GIT_EVENTS, *NAMES]
    hint = nearest(event, known) or f" The hooks are {', '.join(known)}."
    raise CannotJudge(f"unknown hook '{event}'.{hint}")
