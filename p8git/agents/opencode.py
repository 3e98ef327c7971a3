"""opencode. It has no hooks, so p8 gives it a plugin: `scripts/opencode.js`."""

from p8git.agents.protocol import Agent, Json


class Opencode(Agent):
    name = "opencode"
    hooks_file = ".opencode/plugins/p8.js"
    skill_folders = (".agents/skills", ".claude/skills", ".opencode/skills")
    credentials = (".local/share/opencode/auth.json",)
    mcp_names, mcp_file = ("opencode",), "opencode.json"
    mcp_config = {
        "$schema": "https://opencode.ai/config.json",  # or it adds this, as an edit of the agent's
        "mcp": {"p8": {"type": "local", "command": ["p8", "serve"]}},
    }
    tools = {"patch": "apply_patch"}
    arguments = {
        "path": "filePath",
        "old": "oldString",
        "new": "newString",
        "everywhere": "replaceAll",
        "patch": "patchText",
        "folder": "workdir",
    }

    def spoken(self, record: Json) -> Json | None:
        """As the plugin and `opencode export` write it."""
        if "info" not in record or "parts" not in record:
            return None
        parts = [part for part in record["parts"] if not part.get("synthetic")]
        return {"role": record["info"]["role"], "content": parts}


AGENT = Opencode()
