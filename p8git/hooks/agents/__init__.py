"""The coding agents' own hooks."""

from collections.abc import Sequence

from p8git.errors import CannotJudge


def run_agent_hook(agent: str, args: Sequence[str]) -> int:
    raise CannotJudge(f"the {agent} hook is not built yet.")
