"""Cursor."""

from p8git.agents.protocol import EDITOR_SERVER, MAX_TRIES, SECONDS, Agent, Json, Moment, Reply


class Cursor(Agent):
    name = "cursor"
    hooks_file = ".cursor/hooks.json"
    rule_file = ".cursor/rules/p8-enforcement.mdc"
    first_step = "trust the workspace"
    skill_folders = (".agents/skills", ".claude/skills", ".cursor/skills", ".codex/skills")
    project_variable = "CURSOR_PROJECT_DIR"
    mcp_names, mcp_file = ("cursor",), ".cursor/mcp.json"
    mcp_config = {"mcpServers": {"p8": EDITOR_SERVER}}
    preamble = {"version": 1}
    events = {
        **dict.fromkeys(("beforeShellExecution", "beforeMCPExecution"), "tool"),
        **dict.fromkeys(("beforeReadFile", "preToolUse"), "tool"),
        "beforeSubmitPrompt": "start",
        "stop": "end",
    }
    other_events = {"beforeTabFileRead": "tool"}
    mcp_events = ("beforemcpexecution",)
    asks_at = ("beforeshellexecution", *mcp_events)
    context_event = ""
    allow = {"permission": "allow"}
    tools = {"list": "list_dir", "write": "edit_file", "delete": "delete delete_file"}
    arguments = {
        "path": "target_file target_directory",
        "content": "contents",
        "folder": "working_directory cwd",
    }

    def entry(self, event: str, moment: Moment) -> Json:
        more: dict[str, Json] = {"tool": {"failClosed": True}, "end": {"loop_limit": MAX_TRIES}}
        entry = {"command": "p8 hook cursor", "timeout": SECONDS[moment], **more.get(moment, {})}
        return entry | {"matcher": "Write|Delete|Grep"} if event == "preToolUse" else entry

    def sent(self, payload: Json, installed_for: str) -> bool:
        return "cursor_version" in payload

    def shows_warnings(self, event: str) -> bool:
        return False

    def stop_tool(self, event: str, answer: str, reason: str) -> Reply:
        return {"permission": answer, "user_message": reason, "agent_message": reason}

    def keep_working(self, event: str, feedback: str) -> Reply:
        return {"followup_message": feedback}

    def carry_on(self, event: str, warning: str) -> Reply:
        return {"continue": True} if event == "beforesubmitprompt" else {}


AGENT = Cursor()
