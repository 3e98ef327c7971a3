"""Gemini CLI."""

from p8git.agents.protocol import (
    SECONDS,
    Agent,
    Json,
    Moment,
    Read,
    Reply,
    hook_group,
    with_imports,
)
from p8git.core.errors import CannotJudge


class Gemini(Agent):
    name = "gemini"
    hooks_file = ".gemini/settings.json"
    off_switches = {("hooksConfig", "enabled"): False, ("hooksConfig", "disabled"): r"p8\b"}
    allows_comments = True
    first_step = "trust the folder, and start Gemini CLI at the project's root"
    rule_import = ("GEMINI.md", "@./AGENTS.md")
    skill_folders = (".agents/skills", ".gemini/skills")
    credentials = (".gemini/oauth_creds.json",)
    project_variable = "GEMINI_PROJECT_DIR"
    mcp_names, mcp_file = ("gemini",), hooks_file
    context_event = "BeforeAgent"
    events = {"BeforeTool": "tool", "BeforeAgent": "start", "AfterAgent": "end"}
    allow = {}
    tools = {
        "shell": "run_shell_command",
        "read": "read_file read_many_files",
        "search": "grep_search search_file_content",
        "list": "glob list_directory",
        "write": "write_file replace",
    }
    arguments = {
        "path": "absolute_path dir_path paths",
        "everywhere": "allow_multiple",
        "folder": "dir_path directory",
    }
    injected_tags = "session_context|hook_context"

    def entry(self, event: str, moment: Moment) -> Json:
        matcher = ".*" if moment == "tool" else ""
        return hook_group("p8 hook gemini", SECONDS[moment] * 1000, matcher, name="p8")

    def instructions(self, read: Read) -> str:
        from p8git.core import settings
        from p8git.core.settings.document import as_list, find

        try:
            data = settings.read(self.hooks_file, read(self.hooks_file)).data
        except CannotJudge:
            data = None
        names = [name for _, value in find(data, "context.fileName") for name in as_list(value)]
        return "".join(with_imports(read, str(name)) for name in names or ["GEMINI.md"])

    def stop_tool(self, event: str, answer: str, reason: str) -> Reply:
        return {"decision": answer, "reason": reason}

    def keep_working(self, event: str, feedback: str) -> Reply:
        return {"decision": "deny", "reason": feedback}


AGENT = Gemini()
