"""GitHub Copilot: its CLI, its cloud agent and VS Code."""

from p8git.agents.protocol import EDITOR_SERVER, SECONDS, Agent, Json, Moment, Reply


class Copilot(Agent):
    name = "copilot"
    hooks_file, hooks_folder = ".github/hooks/p8.json", ".github/hooks/"
    overrides = (".github/copilot/settings.json",)
    off_switches = {"disableAllHooks": True}
    mcp_names, mcp_file = ("vscode", "vs-code"), ".vscode/mcp.json"
    mcp_config = {"servers": {"p8": {"type": "stdio", **EDITOR_SERVER}}}
    preamble = {"version": 1}
    events = {"preToolUse": "tool", "userPromptSubmitted": "start", "agentStop": "end"}
    asks_at = ("", "pretooluse")
    tools = {
        "shell": "bash powershell run_in_terminal",
        "read": "view",
        "search": "grep rg",
        "write": "create edit str_replace str_replace_editor create_file replace_string_in_file "
        "insert_edit_into_file",
    }
    arguments = {"path": "path filePath", "text": "file_text new_str newString"}

    def entry(self, event: str, moment: Moment) -> Json:
        return {"type": "command", "command": "p8 hook copilot", "timeoutSec": SECONDS[moment]}

    def sent(self, payload: Json, installed_for: str) -> bool:
        return installed_for == "claude" and "toolName" in payload

    def stop_tool(self, answer: str, reason: str) -> Reply:
        return {"permissionDecision": answer, "permissionDecisionReason": reason}


AGENT = Copilot()
