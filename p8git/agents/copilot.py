"""GitHub Copilot: its CLI, its cloud agent and VS Code. Only VS Code names its events."""

from p8git.agents.protocol import EDITOR_SERVER, SECONDS, Agent, Json, Moment, Reply, specific


class Copilot(Agent):
    name = "copilot"
    hooks_file, hooks_folder = ".github/hooks/p8.json", ".github/hooks/"
    overrides = (".github/copilot/settings.json", ".github/copilot/settings.local.json")
    shared_settings = (".vscode/settings.json",)
    off_switches = {
        ("disableAllHooks",): True,
        ("chat.useHooks",): False,
        ("chat.hookFilesLocations", ".github/hooks"): False,
        ("chat.hookFilesLocations", hooks_file): False,
    }
    setup_workflow = ".github/workflows/copilot-setup-steps.yml"
    skill_folders = (".agents/skills", ".claude/skills", ".github/skills")
    mcp_names, mcp_file = ("copilot", "vscode", "vs-code"), ".mcp.json"
    preamble = {"version": 1}
    events = {"preToolUse": "tool", "userPromptSubmitted": "start", "agentStop": "end"}
    asks_at = ("", "pretooluse")
    context_event = ""
    tools = {
        "shell": "bash powershell run_in_terminal create_and_run_task",
        "read": "view",
        "search": "grep rg",
        "write": "create edit str_replace str_replace_editor create_file replace_string_in_file "
        "multi_replace_string_in_file insert_edit_into_file edit_notebook_file editfiles",
    }
    arguments = {
        "path": "path filePath files",
        "content": "file_text",
        "old": "old_str oldString",
        "new": "new_str newString code newCode",
        "edits": "replacements",
        "task": "task",
        "folder": "workspaceFolder",
    }

    def entry(self, event: str, moment: Moment) -> Json:
        return {"type": "command", "command": "p8 hook copilot", "timeoutSec": SECONDS[moment]}

    def mcp_settings(self, client: str) -> tuple[str, Json]:
        if client == self.name:
            return self.mcp_file, self.mcp_config
        return ".vscode/mcp.json", {"servers": {"p8": {"type": "stdio", **EDITOR_SERVER}}}

    def sent(self, payload: Json, installed_for: str) -> bool:
        is_stamped = "timestamp" in payload and "permission_mode" not in payload
        return installed_for == "claude" and ("toolName" in payload or is_stamped)

    def shows_warnings(self, event: str) -> bool:
        return bool(event)

    def stop_tool(self, event: str, answer: str, reason: str) -> Reply:
        verdict = {"permissionDecision": answer, "permissionDecisionReason": reason}
        return _for_both(event and "PreToolUse", verdict)

    def keep_working(self, event: str, feedback: str) -> Reply:
        return _for_both(event and "Stop", {"decision": "block", "reason": feedback})

    def spoken(self, record: Json) -> Json | None:
        match record:
            case {"type": "user.message" | "assistant.message" as kind, "data": dict(data)}:
                # A subagent's words, or a skill's text that was put in as the user's.
                is_aside = data.get("parentToolCallId") or record.get("agentId")
                is_put_in = data.get("source", "user") != "user"
                said = {"role": kind.partition(".")[0], "content": data["content"]}
                return {} if is_aside or is_put_in else said
        return None


def _for_both(event: str, fields: dict[str, str]) -> Json:
    """The CLI reads the top level, and VS Code only the nested form."""
    return {**fields, **specific(event, **fields)} if event else fields


AGENT = Copilot()
