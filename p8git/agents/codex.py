"""Codex."""

from p8git.agents.protocol import SECONDS, Agent, Json, Moment, Read, hook_group

_COMMAND = "p8 hook codex"
_MATCHER = "Bash|apply_patch|mcp__.*"
_MAX_INSTRUCTIONS = 32 << 10  # bytes; it drops the rest


class Codex(Agent):
    name = "codex"
    hooks_file = ".codex/hooks.json"
    overrides = (".codex/config.toml",)
    off_switches = {("features", "hooks"): False, ("features", "codex_hooks"): False}
    first_step = "trust the project, then trust the hooks in /hooks, and again after each change"
    skill_folders = (".agents/skills", ".codex/skills")
    skill_keys = ("description",)
    credentials = (".codex/auth.json",)
    mcp_names, mcp_file = ("codex",), ".codex/config.toml"
    mcp_config = {"mcp_servers": {"p8": {"command": "p8", "args": ["serve"], "required": True}}}
    tools = {"shell": "bash shell exec_command local_shell", "patch": "apply_patch"}
    arguments = {"folder": "workdir", "patch": "command input patch"}
    notices = ("# AGENTS.md instructions",)
    injected_tags = (
        "environment_context|user_instructions|user_shell_command|turn_aborted|hook_prompt"
        "|subagent_notification|recommended_plugins|skill"
    )

    def entry(self, event: str, moment: Moment) -> Json:
        if moment != "tool":
            return hook_group(_COMMAND, SECONDS[moment])
        # It runs the tool after any failure but status 2. Windows PowerShell has no `||`.
        closed = f"{_COMMAND} || exit 2"
        return hook_group(closed, SECONDS[moment], _MATCHER, commandWindows=_COMMAND)

    def outdated_entries(self, event: str) -> list[Json]:
        return [hook_group(_COMMAND, SECONDS["tool"], _MATCHER)] * (event == "PreToolUse")

    def instructions(self, read: Read) -> str:
        text = read("AGENTS.override.md") or read("AGENTS.md")
        return text.encode(errors="replace")[:_MAX_INSTRUCTIONS].decode(errors="ignore")

    def spoken(self, record: Json) -> Json | None:
        return record.get("payload")


AGENT = Codex()
