"""How to start each agent against the scripted model, and what it calls its tools."""

import json
from collections.abc import Callable
from typing import NamedTuple

from tests.real_agents.scripted_model import URL

KEY = "made-up"


class Driver(NamedTuple):
    arguments: str  # with these it reads its prompt from standard input
    env: dict[str, str]
    home: Callable[[str], dict[str, str]]  # its files in the home folder, given the project's path
    shell: Callable[[str], dict]
    write: Callable[[str, str], dict]
    edit: Callable[[str, str, str], dict]
    check: list[dict]  # the steps of a call to p8's MCP server
    read: Callable[[str], list[dict]] = lambda path: []  # for one that edits only what it has read


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def _patch(*lines):
    return {
        "tool": "apply_patch",
        "arguments": "\n".join(["*** Begin Patch", *lines, "*** End Patch"]),
    }


def _on(*names):
    return dict.fromkeys(names, "1")


_CODEX = f"""\
model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.mock]
name = "mock"
base_url = "{URL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects."PROJECT"]
trust_level = "trusted"
"""
_GEMINI = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False},
}
_PI = {"baseUrl": f"{URL}/v1", "apiKey": KEY, "api": "openai-completions", "models": [{"id": "m"}]}
_OPENCODE = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": f"{URL}/v1", "apiKey": KEY},
    "models": {"m": {}},
}

DRIVERS = {
    "claude": Driver(
        "-p --permission-mode acceptEdits --allowedTools Bash,mcp__p8",
        {"ANTHROPIC_BASE_URL": URL, "ANTHROPIC_API_KEY": KEY}
        | _on(
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER"
        ),
        lambda project: {},
        lambda command: call("Bash", command=command),
        lambda path, text: call("Write", file_path=path, content=text),
        lambda path, old, new: call("Edit", file_path=path, old_string=old, new_string=new),
        [call("ToolSearch", query="select:mcp__p8__check"), call("mcp__p8__check")],
        lambda path: [call("Read", file_path=path)],
    ),
    "codex": Driver(
        "exec --dangerously-bypass-hook-trust -s workspace-write",
        {"MOCK_KEY": KEY},
        lambda project: {".codex/config.toml": _CODEX.replace("PROJECT", project)},
        lambda command: call("exec_command", cmd=command),
        lambda path, text: _patch(f"*** Add File: {path}", *(f"+{x}" for x in text.splitlines())),
        lambda path, old, new: _patch(f"*** Update File: {path}", "@@", f"-{old}", f"+{new}"),
        [call("mcp__p8.check")],
    ),
    "gemini": Driver(
        "--approval-mode yolo -m gemini-2.5-flash",
        {
            "GOOGLE_GEMINI_BASE_URL": URL,
            "GEMINI_API_KEY": KEY,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        },
        lambda project: {".gemini/settings.json": json.dumps(_GEMINI)},
        lambda command: call("run_shell_command", command=command),
        lambda path, text: call("write_file", file_path=path, content=text),
        lambda path, old, new: call(
            "replace", file_path=path, old_string=old, new_string=new, instruction="Edit it."
        ),
        [call("mcp_p8_check")],
    ),
    "pi": Driver(
        "--provider mock --model m --approve -p",
        {"PI_TELEMETRY": "0"} | _on("PI_OFFLINE", "PI_SKIP_VERSION_CHECK"),
        lambda project: {".pi/agent/models.json": json.dumps({"providers": {"mock": _PI}})},
        lambda command: call("bash", command=command),
        lambda path, text: call("write", path=path, content=text),
        lambda path, old, new: call("edit", path=path, edits=[{"oldText": old, "newText": new}]),
        [call("mcp__p8__check")],
    ),
    "opencode": Driver(
        "run",
        {"npm_config_offline": "true"}
        | _on("OPENCODE_DISABLE_AUTOUPDATE", "OPENCODE_DISABLE_MODELS_FETCH")
        | _on("OPENCODE_DISABLE_DEFAULT_PLUGINS", "OPENCODE_DISABLE_LSP_DOWNLOAD"),
        lambda project: {
            ".config/opencode/opencode.json": json.dumps(
                {"model": "mock/m", "provider": {"mock": _OPENCODE}}
            )
        },
        lambda command: call("bash", command=command, description="Run it"),
        lambda path, text: call("write", filePath=path, content=text),
        lambda path, old, new: call("edit", filePath=path, oldString=old, newString=new),
        [call("p8_check")],
    ),
}
