"""What each MCP client needs in order to start the server."""

import json

from p8git import agents
from p8git.agents.protocol import Json

# Clients with no project of their own, and where their JSON goes.
_DESKTOP = {
    "claude-desktop": "claude_desktop_config.json (Settings > Developer > Edit Config)",
    "windsurf": "~/.codeium/windsurf/mcp_config.json",
}
_AGENTS = {name: agent for agent in agents.every() for name in agent.mcp_names}
CLIENTS = (*_AGENTS, *_DESKTOP)


def client_config(client: str, program: str, root: str) -> tuple[str, str]:
    """The settings, and their place. A project's file is shared, so it has no local path."""
    if agent := _AGENTS.get(client):
        file, config = agent.mcp_settings(client)
        return _written(config, file), f"{file} in the project"
    server = {"command": program, "args": ["serve", "--repo", root]}
    return _written({"mcpServers": {"p8": server}}), _DESKTOP[client]


def _written(config: Json, file: str = "") -> str:
    if not file.endswith(".toml"):
        return json.dumps(config, indent=2)
    [(table, servers)] = config.items()
    lines = (f"{key} = {json.dumps(value)}" for key, value in servers["p8"].items())
    return "\n".join([f"[{table}.p8]", *lines])
