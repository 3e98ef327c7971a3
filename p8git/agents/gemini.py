"""Gemini CLI."""

from p8git.agents.protocol import SECONDS, Agent, Json, Moment, Reply, hook_group


class Gemini(Agent):
    name = "gemini"
    hooks_file = ".gemini/settings.json"
    off_switches = {"hooksConfig.enabled": False, "hooksConfig.disabled": True}
    credentials = (".gemini/oauth_creds.json",)
    project_variable = "GEMINI_PROJECT_DIR"
    events = {"BeforeTool": "tool", "BeforeAgent": "start", "AfterAgent": "end"}
    allow = {}
    tools = {
        "shell": "run_shell_command",
        "read": "read_file read_many_files",
        "search": "grep_search search_file_content",
        "list": "glob list_directory",
        "write": "write_file replace",
    }
    arguments = {"path": "absolute_path dir_path paths", "folder": "dir_path directory"}

    def entry(self, event: str, moment: Moment) -> Json:
        matcher = ".*" if moment == "tool" else ""
        return hook_group("p8 hook gemini", SECONDS[moment] * 1000, matcher, name="p8")

    def stop_tool(self, answer: str, reason: str) -> Reply:
        return {"decision": answer, "reason": reason}

    def keep_working(self, feedback: str) -> Reply:
        return {"decision": "deny", "reason": feedback}


AGENT = Gemini()
