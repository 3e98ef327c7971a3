"""Codex."""

from p8git.agents.protocol import SECONDS, Agent, Json, Moment, hook_group


class Codex(Agent):
    name = "codex"
    hooks_file = ".codex/hooks.json"
    overrides = (".codex/config.toml",)
    credentials = (".codex/auth.json",)
    events = {"PreToolUse": "tool", "UserPromptSubmit": "start", "Stop": "end"}
    tools = {"shell": "bash shell exec_command local_shell", "patch": "apply_patch"}
    arguments = {"folder": "workdir"}
    notices = ("# AGENTS.md instructions",)
    injected_tags = (
        "environment_context|user_instructions|user_shell_command|turn_aborted|hook_prompt"
        "|subagent_notification|recommended_plugins|skill"
    )

    def entry(self, event: str, moment: Moment) -> Json:
        matcher = "Bash|apply_patch|mcp__.*" if moment == "tool" else ""
        return hook_group("p8 hook codex", SECONDS[moment], matcher)

    def spoken(self, record: Json) -> Json | None:
        return record.get("payload")


AGENT = Codex()
