"""Claude Code."""

from p8git.agents.protocol import SECONDS, Agent, Json, Moment, Read, hook_group, with_imports

_MATCHER = (
    "Bash|PowerShell|Read|Grep|Glob|Edit|MultiEdit|Write|NotebookEdit|WebFetch|WebSearch|mcp__.*"
)
_OWN_RULES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_NOT_SPEECH = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")


class Claude(Agent):
    name = "claude"
    hooks_file = ".claude/settings.json"
    overrides = (".claude/settings.local.json",)
    off_switches = {("disableAllHooks",): True}
    first_step = "trust the folder, and start Claude Code at the project's root"
    rule_import = ("CLAUDE.md", "@AGENTS.md")
    skill_folders, skill_keys = (".claude/skills",), ()
    credentials = (".claude/.credentials.json",)
    project_variable = "CLAUDE_PROJECT_DIR"
    shell_variables = (project_variable,)
    mcp_names, mcp_file = ("claude-code", "claude"), ".mcp.json"
    other_events = {"SessionStart": "start"}
    asks_at = ("", "pretooluse")
    tools = {
        "shell": "bash powershell",
        "read": "read notebookread",
        "search": "grep",
        "list": "glob ls",
        "write": "write edit multiedit notebookedit",
    }
    arguments = {
        "path": "file_path path notebook_path",
        "content": "content",
        "old": "old_string",
        "new": "new_string new_source",
        "everywhere": "replace_all",
        "edits": "edits",
    }
    notices = (
        *("Stop hook feedback:", "[Request interrupted", "Caveat: The messages below"),
        "This session is being continued from",
    )
    injected_tags = (
        r"system[-_]\w+|local-command-\w+|command-(?:name|message)|bash-\w+|ide_\w+"
        "|task-notification|user-prompt-submit-hook"
    )

    def entry(self, event: str, moment: Moment) -> Json:
        guard = {"matcher": _MATCHER, "onFailure": "block"} if moment == "tool" else {}
        return hook_group("p8 hook claude", SECONDS[moment], **guard)

    def instructions(self, read: Read) -> str:
        """A file of its own, here or in a folder above, hides AGENTS.md."""
        above = (f"{'../' * levels}CLAUDE.md" for levels in range(1, 9))
        own = "".join(with_imports(read, name) for name in (*_OWN_RULES, *above))
        return own or read("AGENTS.md")

    def spoken(self, record: Json) -> Json | None:
        body = record.get("attachment") or record
        origin = (body.get("origin") or {}).get("kind", "human")
        if origin != "human" or any(record.get(flag) or body.get(flag) for flag in _NOT_SPEECH):
            return {}
        if body.get("type") == "queued_command":  # typed while the agent was at work
            return {"role": "user", "content": body["prompt"]}
        result = record.get("toolUseResult")
        if isinstance(result, dict) and result.get("answers"):  # it asked, and the user chose
            answers = (f"{ask} {answer}" for ask, answer in result["answers"].items())
            return {"role": "user", "content": "\n".join(answers)}
        match body:
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                return {"role": "assistant", "content": list(map(_plan_as_text, blocks))}
        return None


def _plan_as_text(block: Json) -> Json:
    return {"text": block["input"].get("plan")} if block.get("name") == "ExitPlanMode" else block


AGENT = Claude()
