"""pi. It has no hooks, so p8 gives it an extension: `scripts/pi.js`."""

from p8git.agents.protocol import SERVER, Agent, Json, Read


class Pi(Agent):
    name = "pi"
    hooks_file = ".pi/extensions/p8.js"
    overrides = (".pi/settings.json",)
    off_switches = {("extensions",): r"[-!](.*/)?(p8|\*+)(\.js)?$"}
    first_step = "trust the project when pi asks, or pass --approve"
    skill_folders = (".agents/skills", ".pi/skills")
    skill_keys = ("description",)
    credentials = (".pi/agent/auth.json",)
    mcp_names, mcp_file = ("pi",), ".pi/mcp.json"
    mcp_config = {"mcpServers": {"p8": {**SERVER, "exposure": "direct"}}}
    asks_at = ("pretooluse",)
    tools = {"list": "find"}
    arguments = {"old": "oldText", "new": "newText"}
    path_mark = "@"

    def instructions(self, read: Read) -> str:
        return read("AGENTS.override.md") or read("AGENTS.md")

    def spoken(self, record: Json) -> Json | None:
        is_own = record.get("type") == "message" and "parentId" in record
        return record["message"] if is_own else None


AGENT = Pi()
