"""What each MCP client needs in order to start the server."""

from typing import Any

# Where the printed JSON goes.
SETTINGS_FILES = {
    "claude-code": ".mcp.json in the project",
    "claude-desktop": "claude_desktop_config.json (Settings > Developer > Edit Config)",
    "cursor": ".cursor/mcp.json in the project",
    "windsurf": "~/.codeium/windsurf/mcp_config.json",
    "vscode": ".vscode/mcp.json in the project",
}
ALIASES = {"claude": "claude-code", "vs-code": "vscode"}


def client_config(client: str, program: str, root: str) -> dict[str, Any]:
    """A project's file is shared, so it has no path of this machine. A user's file needs them."""
    if client == "claude-code":
        return {"mcpServers": {"p8": {"command": "p8", "args": ["serve"]}}}
    if client in ("claude-desktop", "windsurf"):
        return {"mcpServers": {"p8": {"command": program, "args": ["serve", "--repo", root]}}}
    server = {"command": "p8", "args": ["serve", "--repo", "${workspaceFolder}"]}
    if client == "vscode":
        return {"servers": {"p8": {"type": "stdio", **server}}}
    return {"mcpServers": {"p8": server}}
