"""The MCP server, and its entry in each client's settings."""
