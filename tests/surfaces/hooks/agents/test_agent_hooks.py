"""The agents' hooks, given payloads as their vendors document them. No command is ever run."""

import json

import pytest

from p8git.agents import NAMES as AGENTS
from tests.scratch import Scratch, fake_token

END = {
    **dict.fromkeys(("claude", "codex", "pi", "opencode"), "Stop"),
    "gemini": "AfterAgent",
    "cursor": "stop",
}
START = {
    **dict.fromkeys(("claude", "codex", "pi", "opencode"), "UserPromptSubmit"),
    "gemini": "BeforeAgent",
    "cursor": "beforeSubmitPrompt",
}


def tool(name, **arguments):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}


def shell(agent, command):
    return {
        "cursor": {"hook_event_name": "beforeShellExecution", "command": command},
        "gemini": tool("run_shell_command", command=command) | {"hook_event_name": "BeforeTool"},
        "copilot": {"toolName": "bash", "toolArgs": json.dumps({"command": command})},
    }.get(agent, tool("Bash", command=command))


def answer(reply):
    reply = (reply or {}).get("hookSpecificOutput", reply or {})
    keys = ("permissionDecision", "permission", "decision")
    return next((reply[key] for key in keys if key in reply), "allow")


def ending(agent, tries=0):
    if agent == "cursor":
        return {"hook_event_name": "stop", "status": "completed", "loop_count": tries}
    named = {"hook_event_name": END[agent]} if agent in END else {"stopReason": "end_turn"}
    return named | {"stop_hook_active": tries > 0}


def starting(agent, prompt="Fix the bug"):
    return {"prompt": prompt} | ({"hook_event_name": START[agent]} if agent in START else {})


def feedback(reply):
    return (reply or {}).get("reason") or (reply or {}).get("followup_message")


def leak(repo, name="app.py", seed=0):
    repo.write({name: f'TOKEN = "{fake_token(seed)}"\n'})


def test_no_objection_is_silence_where_allow_would_skip_the_users_prompt(hook):
    assert {agent: hook(agent, shell(agent, "ls")) for agent in AGENTS} == {
        "claude": None,
        "codex": None,
        "copilot": None,
        "cursor": {"permission": "allow"},
        "gemini": {},
        "opencode": None,
        "pi": None,
    }


def test_a_deny_has_each_agents_own_shape(hook):
    replies = {agent: hook(agent, shell(agent, "git commit -n")) for agent in AGENTS}
    reason = replies["gemini"]["reason"]
    flat = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    nested = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **flat}}
    assert "guard/skip-hooks" in reason and "p8 check" in reason
    assert replies == {
        "claude": nested,
        "codex": nested,
        "opencode": nested,
        "pi": nested,
        "copilot": flat,
        "cursor": {"permission": "deny", "user_message": reason, "agent_message": reason},
        "gemini": {"decision": "deny", "reason": reason},
    }


def test_ask_becomes_deny_where_it_is_not_enforced(hook):
    got = {agent: answer(hook(agent, shell(agent, "git clean -fd"))) for agent in AGENTS}
    assert got == dict.fromkeys(AGENTS, "ask") | dict.fromkeys(
        ("codex", "gemini", "opencode"), "deny"
    )
    assert answer(hook("cursor", tool("Shell", command="git clean -fd"))) == "deny"


def test_claudes_entry_answers_cursor_in_cursors_protocol(hook):
    payload = tool("Shell", command="sudo ls") | {"cursor_version": "2.0"}
    assert hook("claude", payload)["permission"] == "deny"


HIDDEN = "skills/a/references/guidelines.yaml"
PATCH = "*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** {} File: .p8.yaml\n*** End Patch"


@pytest.mark.parametrize(
    ("agent", "payload", "expected"),
    [
        ("claude", tool("Read", file_path="README.md"), "allow"),
        ("claude", tool("Read", file_path=HIDDEN), "deny"),
        ("claude", tool("Read", file_path="~/.ssh/id_rsa"), "deny"),
        ("claude", tool("Grep", pattern="x"), "allow"),
        ("claude", tool("Grep", pattern="x", path=HIDDEN), "deny"),
        ("claude", tool("Glob", pattern="*", path="~/.aws"), "deny"),
        ("claude", tool("Write", file_path="a.py", content="x = 1\n"), "allow"),
        ("claude", tool("Edit", file_path=".p8.yaml", old_string="1", new_string="2"), "deny"),
        ("claude", tool("Write", file_path=".claude/settings.json", content="{}"), "deny"),
        ("claude", tool("TodoWrite", todos=[]), "allow"),
        ("cursor", {"hook_event_name": "beforeReadFile", "file_path": HIDDEN}, "deny"),
        ("cursor", tool("Delete", file_path=".git"), "deny"),
        ("gemini", tool("replace", file_path=".p8.yaml", new_string="x"), "deny"),
        ("gemini", tool("run_shell_command", command="rm -r *", dir_path="build"), "allow"),
        ("codex", tool("apply_patch", command=PATCH.format("Update")), "deny"),
        ("codex", tool("apply_patch", command=PATCH.format("Delete")), "deny"),
        ("codex", tool("apply_patch", command=PATCH.replace("{}", "No")), "allow"),
        ("codex", tool("Bash", command=["bash", "-lc", "git push -f"]), "deny"),
        ("pi", tool("edit", path="@.p8.yaml", edits=[{"oldText": "1", "newText": "2"}]), "deny"),
        ("pi", tool("find", pattern="*", path="~/.aws"), "deny"),
        ("opencode", tool("apply_patch", patchText=PATCH.format("Update")), "deny"),
        ("opencode", tool("apply_patch", patchText=PATCH.format("No")), "allow"),
        ("copilot", {"toolName": "view", "toolArgs": {"path": HIDDEN}}, "deny"),
    ],
)
def test_file_tools_go_through_the_guard(hook, agent, payload, expected):
    assert answer(hook(agent, payload)) == expected


def test_claudes_entry_answers_copilot_in_copilots_protocol(hook):
    assert hook("claude", shell("copilot", "git push -f"))["permissionDecision"] == "deny"


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("create", '{"title": "A ticket"}', "allow"),
        ("list_tables", "", "allow"),
        ("write_file", '{"path": ".p8.yaml"}', "deny"),
    ],
)
def test_an_mcp_tool_is_a_file_tool_only_if_it_names_a_file(hook, name, arguments, expected):
    payload = {"hook_event_name": "beforeMCPExecution", "tool_name": name, "tool_input": arguments}
    assert answer(hook("cursor", payload | {"command": "npx server"})) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("list_agents", "allow"), ("bash", "deny"), ("edit", "deny"), ("grep", "deny")],
)
def test_only_a_tool_that_needs_no_arguments_may_come_without(hook, name, expected):
    assert answer(hook("copilot", {"toolName": name})) == expected


def test_the_patterns_of_file_tools_count_as_paths(hook):
    assert answer(hook("gemini", tool("read_many_files", include=["src/*.py"]))) == "allow"
    assert answer(hook("gemini", tool("read_many_files", include=["~/.aws/*"]))) == "deny"
    assert answer(hook("claude", tool("Glob", pattern="**/*.py"))) == "allow"
    assert answer(hook("claude", tool("Glob", pattern="~/.ssh/*"))) == "deny"


def test_a_secret_is_stopped_before_it_is_written_and_is_never_shown(hook, governed):
    line = f'TOKEN = "{fake_token()}"'
    for agent, payload in (
        ("claude", tool("Write", file_path="a.py", content=line)),
        ("claude", tool("MultiEdit", file_path="a.py", edits=[{"new_string": line}])),
        ("codex", tool("apply_patch", command=f"*** Begin Patch\n*** Add File: a.py\n+{line}")),
    ):
        reply = hook(agent, payload)
        assert answer(reply) == "deny"
        assert fake_token() not in json.dumps(reply)


def test_a_secret_may_go_to_an_ignored_file_or_stay_where_it_was(hook, governed):
    governed.write({".gitignore": ".env\n"})
    leak(governed, "old.py")
    for path in (".env", "old.py"):
        assert (
            hook("claude", tool("Write", file_path=path, content=governed.read("old.py"))) is None
        )


def test_a_team_rule_can_name_any_tool(hook, governed):
    rule = {"tool": "mcp__db__*", "pattern": "*drop table*", "decision": "ask"}
    governed.commit(files={".p8.yaml": json.dumps({"version": 1, "guard": {"rules": [rule]}})})
    assert answer(hook("claude", tool("mcp__db__query", sql="DROP TABLE a"))) == "ask"
    assert hook("claude", tool("mcp__db__query", sql="SELECT 1")) is None
    assert hook("claude", tool("Bash", command="echo drop table")) is None


@pytest.mark.parametrize("marks", [1, 2])
def test_a_payload_that_starts_with_a_bom_is_read(hook, marks):
    payload = ("\ufeff" * marks + json.dumps(shell("cursor", "ls") | {"cwd": ""})).encode()
    assert hook("cursor", payload) == {"permission": "allow"}


@pytest.mark.parametrize("agent", AGENTS)
def test_a_malformed_payload_or_a_huge_command_is_denied_with_a_reason(hook, agent):
    broken = (b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 100_000, {}, tool("Bash"), tool("Write"))
    for payload in (*broken, tool("Bash", command=7), shell(agent, "a" * 300_000)):
        reply = hook(agent, payload)
        assert answer(reply) == "deny"
        assert "guard/bad-input" in json.dumps(reply)


def test_a_broken_law_fails_closed_and_names_the_line(hook, governed):
    governed.commit(files={".p8.yaml": "version: 1\nguards: {}\n"})
    reply = hook("claude", shell("claude", "ls"))
    assert answer(reply) == "deny"
    assert ".p8.yaml:2" in json.dumps(reply)


def test_the_law_follows_an_agent_that_has_left_the_project(hook, governed, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(governed.path))
    outside = {"cwd": str(governed.path.parent)}
    assert answer(hook("claude", shell("claude", "echo > repo/.p8.yaml") | outside)) == "deny"


def test_the_law_holds_for_a_command_that_is_to_run_elsewhere(hook, governed, tmp_path):
    """Codex gives the command's folder as `cwd`, and names its project nowhere."""
    other = Scratch.create(tmp_path / "other")
    other.commit(files={".p8.yaml": "version: 1\nrules: {guard/edit-law: off}\n"})
    for folder in (tmp_path, other.path):
        there = {"cwd": str(folder)}
        for command in (f"echo > {governed.path}/.p8.yaml", f"cat {governed.path}/{HIDDEN}"):
            assert answer(hook("codex", shell("codex", command) | there)) == "deny"
    assert hook("codex", shell("codex", "rm -r build") | there) is None


def test_vs_code_is_answered_in_the_nested_form_that_it_reads(hook, governed):
    stamp = {"timestamp": "2026-01-01T00:00:00Z"}
    leak(governed)
    for installed_for in ("copilot", "claude"):
        reply = hook(installed_for, tool("run_in_terminal", command="git push -f") | stamp)
        nested = reply["hookSpecificOutput"]
        assert (nested["hookEventName"], nested["permissionDecision"]) == ("PreToolUse", "deny")
        assert reply["permissionDecision"] == "deny"
        nested = hook(installed_for, ending("claude") | stamp)["hookSpecificOutput"]
        assert (nested["hookEventName"], nested["decision"]) == ("Stop", "block")
        assert "app.py:1" in nested["reason"]


def test_vs_codes_own_tools_go_through_the_guard(hook):
    def calls(path, text, command):
        replacement = {"filePath": path, "oldString": "a", "newString": text}
        harmless = replacement | {"filePath": "b.py", "newString": "b"}
        return [
            tool("multi_replace_string_in_file", replacements=[harmless, replacement]),
            tool("insert_edit_into_file", filePath=path, code=text),
            tool("edit_notebook_file", filePath=path, newCode=text),
            tool("create_and_run_task", task={"command": "git", "args": command.split()}),
        ]

    for arguments, expected in (
        (("a.py", "x = 1", "status"), "allow"),
        ((".p8.yaml", "x = 1", "push -f"), "deny"),
        (("a.py", f'TOKEN = "{fake_token()}"', "commit -n"), "deny"),
    ):
        assert [answer(hook("copilot", call)) for call in calls(*arguments)] == [expected] * 4


@pytest.mark.parametrize(("verb", "expected"), [("No", "allow"), ("Update", "deny")])
def test_a_patch_is_read_under_the_name_of_an_edit_tool(hook, verb, expected):
    patch = PATCH.format(verb)
    for arguments in (patch, {"input": patch}):
        assert answer(hook("claude", tool("Edit") | {"tool_input": arguments})) == expected


def test_the_guard_works_with_no_repository(hook, tmp_path):
    outside = {"cwd": str(tmp_path)}
    assert hook("claude", shell("claude", "ls") | outside) is None
    assert answer(hook("claude", shell("claude", "git push -f") | outside)) == "deny"
    assert hook("claude", ending("claude") | outside) is None


def test_stops_are_logged_with_secrets_masked(hook, governed):
    hook("claude", shell("claude", "ls"))
    hook("claude", shell("claude", f"sudo login {fake_token()}"))
    [line] = governed.read(".git/p8/guard.log").splitlines()
    assert json.loads(line).items() >= {"decision": "ask", "rule": "guard/sudo"}.items()
    assert "sudo login" in line and fake_token() not in line


@pytest.mark.parametrize("agent", AGENTS)
def test_a_blocked_turn_goes_on_three_times_and_then_ends_with_a_warning(
    hook, governed, agent, capsys
):
    hook(agent, starting(agent))
    leak(governed)
    for tries in range(3):
        text = feedback(hook(agent, ending(agent, tries)))
        assert "secrets/github-token" in text and "app.py:1" in text
        assert fake_token() not in text
        hook(agent, starting(agent, text))  # some agents hand the feedback back as a prompt
    last = hook(agent, ending(agent, 3))
    assert feedback(last) is None
    assert agent == "cursor" or "still blocked" in last["systemMessage"]
    assert "still blocked" in capsys.readouterr().err
    assert feedback(hook(agent, ending(agent, 4))) is None


def test_the_tries_run_out_even_if_the_agent_never_says_that_it_is_looping(hook, governed):
    leak(governed)
    blocked = [bool(feedback(hook("claude", ending("claude")))) for _ in range(5)]
    assert blocked == [True, True, True, False, True]


def test_a_turn_ends_once_the_work_is_mended(hook, governed):
    leak(governed)
    assert hook("claude", ending("claude"))["decision"] == "block"
    governed.write({"app.py": "TOKEN = None\n"})
    assert hook("claude", ending("claude", 1)) is None


def test_the_users_own_findings_are_not_given_to_the_agent(hook, governed):
    leak(governed, "mine.py")
    assert hook("claude", starting("claude")) is None
    governed.write({"mine.py": "import os\n" + governed.read("mine.py")})
    assert hook("claude", ending("claude")) is None
    leak(governed, "agents.py", seed=1)
    text = feedback(hook("claude", ending("claude")))
    assert "agents.py" in text and "mine.py" not in text


def test_a_turn_that_was_interrupted_or_that_p8_started_is_not_judged(hook, governed, monkeypatch):
    leak(governed)
    assert hook("cursor", ending("cursor") | {"status": "aborted"}) == {}
    monkeypatch.setenv("P8_MODEL_CALL", "1")
    assert hook("claude", ending("claude")) is None


def test_a_turn_ends_with_a_warning_if_its_tries_cannot_be_counted(hook, governed):
    leak(governed)
    governed.write({".git/p8": "a file in the folder's place"})
    assert "could not check" in hook("claude", ending("claude"))["systemMessage"]


def test_a_gate_that_the_law_requires_runs_at_the_end_of_a_turn(hook, governed):
    law = {"version": 1, "gates": {"test": "exit 1"}, "require": {"turn": {"gates": ["test"]}}}
    governed.git("switch", "main")
    governed.commit(files={".p8.yaml": json.dumps(law)})
    governed.write({"app.py": "x = 1\n"})
    assert "gates/failed" in feedback(hook("claude", ending("claude")))


def test_a_real_hook_process_denies_and_loads_nothing_slow(governed):
    payload = json.dumps(shell("claude", "rm -rf build; git push -f"))
    governed.spawn("hook", "claude", stdin=payload)  # fills the cache of validated law
    result = governed.spawn("hook", "claude", stdin=payload, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.err.splitlines()}
    assert (result.code, answer(result.json)) == (0, "deny")
    assert "p8git.guard.walk" in loaded
    assert not loaded & {"click", "git", "jsonschema", "yaml", "regex", "importlib.resources"}
