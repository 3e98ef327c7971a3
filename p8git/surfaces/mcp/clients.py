"""What each MCP client needs in order to start the server."""

from p8git import agents
from p8git.agents.protocol import Json

# Clients with no project of their own, and where their JSON goes.
_DESKTOP = {
    "claude-desktop": "claude_desktop_config.json (Settings > Developer > Edit Config)",
    "windsurf": "~/.codeium/windsurf/mcp_config.json",
}
_AGENTS = {name: agent for agent in agents.every() for name in agent.mcp_names}
CLIENTS = (*_AGENTS, *_DESKTOP)


def client_config(client: str, program: str, root: str) -> tuple[Json, str]:
    """The settings, and their place. A project's file is shared, so it has no local path."""
    if agent := _AGENTS.get(client):
        return agent.mcp_config, f"{agent.mcp_file} in the project"
    server = {"command": program, "args": ["serve", "--repo", root]}
    return {"mcpServers": {"p8": server}}, _DESKTOP[client]
