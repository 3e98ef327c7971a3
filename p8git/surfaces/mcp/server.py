"""The server: its resources and prompts. Each request opens the repository afresh."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ResourceNotFoundError, ToolError
from mcp.server.mcpserver.resources import FunctionResource

from p8git import __version__
from p8git.core.errors import CannotJudge, nearest
from p8git.core.git.repo import Repo
from p8git.core.law.law import Law
from p8git.judge.force import law_at_head
from p8git.surfaces.mcp import library
from p8git.surfaces.mcp.tools import add_tools, decisions
from p8git.surfaces.output.console import describe

_INSTRUCTIONS = (
    "p8 governs this repository. Read skill://index and decisions://in-force before you start, "
    "follow the skill that fits, ask `rule_list` which of the team's rules bind a file before you "
    "edit it, and call `check` and `submit_review` before you finish."
)


class _Server(MCPServer):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        # The SDK drops an unknown argument, so a misspelt one would pass by accident.
        for tool in await self.list_tools():
            known = list(tool.input_schema["properties"])
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                raise ToolError(f"unknown argument '{unknown[0]}'.{nearest(unknown[0], known)}")
        return await super().call_tool(name, arguments, *args, **kwargs)


def build_server(root: str) -> MCPServer:
    server = _Server("p8", version=__version__, instructions=_INSTRUCTIONS, log_level="WARNING")
    add_tools(server, root)
    _add_resources(server, root)
    with _law(root) as law:
        _add_skills(server, root, law)
        _add_commands(server, root, law)
    return server


@contextmanager
def _law(root: str) -> Iterator[Law]:
    with Repo(root) as repo:
        yield law_at_head(repo)


def _read(root: str, reader: Callable[..., str], *args: str) -> str:
    try:
        with _law(root) as law:
            return reader(law, *args)
    except CannotJudge as error:
        raise ResourceNotFoundError(describe(error)) from None


def _add_resources(server: MCPServer, root: str) -> None:
    @server.resource("skill://index", mime_type="application/json")
    def skills() -> str:
        """Every skill, with what it is for."""
        return _read(root, library.skill_index)

    @server.resource("skill://{name}/{part}")
    def skill(name: str, part: str) -> str:
        """A skill's skill_md, checklist or template."""
        return _read(root, library.skill_part, name, part)

    @server.resource("decisions://in-force", mime_type="application/json")
    def decisions_in_force() -> str:
        """The decisions that work here must respect."""
        with Repo(root) as repo:
            return json.dumps(decisions(repo), indent=2, ensure_ascii=False)


def _add_skills(server: MCPServer, root: str, law: Law) -> None:
    """List today's skills one by one, since many clients do not show resource templates."""

    def add(name: str, description: str) -> None:
        @server.prompt(name, description=description)
        def prompt(task: str = "") -> str:
            return _read(root, library.skill_prompt, name, task)

        for part in library.parts(law, name):
            read = partial(_read, root, library.skill_part, name, part)
            server.add_resource(
                FunctionResource(uri=library.uri(name, part), name=f"{name} {part}", fn=read)
            )

    for row in json.loads(library.skill_index(law)):
        add(row["name"], row["description"])


def _add_commands(server: MCPServer, root: str, law: Law) -> None:
    def add(name: str) -> None:
        taken = any(skill.name == name for skill in law.skills)

        @server.prompt(
            f"command:{name}" if taken else name, description=library.command_description(law, name)
        )
        def prompt(arguments: str = "") -> str:
            return _read(root, library.command_prompt, name, arguments)

    for name in library.commands(law):
        add(name)
