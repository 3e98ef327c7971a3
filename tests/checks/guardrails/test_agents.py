import pytest

CLAUDE, CODEX, GEMINI = ".claude/settings.json", ".codex/config.toml", ".gemini/settings.json"
RULE = 'prefix_rule(pattern=["git", ["push", "reset"]], decision="{}")'.format


def may(**permissions):
    return {"permissions": permissions}


def bash(rules):
    return {"permission": {"bash": rules}}


@pytest.mark.parametrize(
    ("path", "strict", "loose", "words"),
    [
        (CLAUDE, None, may(defaultMode="bypassPermissions"), "'default' became 'bypassPerm"),
        (CLAUDE, may(defaultMode="plan"), may(), "'plan' became 'default'"),
        (CLAUDE, may(allow=["Bash(git log:*)"]), may(allow=["Bash(git:*)"]), "`Bash(git:*)`"),
        (CLAUDE, may(allow=["Bash(ls)"]), may(allow=["Bash"]), "allow gained `Bash`"),
        (CLAUDE, may(deny=["Read(./.env)"]), may(ask=["Read(./.env)"]), "deny lost"),
        (CLAUDE, may(deny=["Read(./.env)"]), None, "settings were removed"),
        (CLAUDE, may(disableBypassPermissionsMode="disable"), {}, "'disable' became 'unset'"),
        (CLAUDE, {"sandbox": {"enabled": True}}, {}, "sandbox.enabled: true became false"),
        (CLAUDE, {"sandbox": {"allowUnsandboxedCommands": False}}, {}, "false became true"),
        (".claude/settings.local.json", None, {"disableAllHooks": True}, "disableAllHooks"),
        (CODEX, "", 'approval_policy = "never"', "'on-request' became 'never'"),
        (CODEX, "", 'profiles.a.sandbox_mode = "danger-full-access"', "for `a`, sandbox_mode"),
        (".codex/rules/a.rules", RULE("forbidden"), RULE("prompt"), "`git push`, `git reset`"),
        (GEMINI, {"tools": {"sandbox": "docker"}}, {}, "tools.sandbox: true became false"),
        (GEMINI, {"tools": {"core": ["a"]}}, {}, "the limit was removed"),
        (GEMINI, {"tools": {"core": ["a"]}}, {"tools": {"core": ["a", "b"]}}, "gained `b`"),
        (".cursor/cli.json", may(), may(allow=["Shell(rm)"]), "`Shell(rm)`"),
        (".cursor/permissions.json", "{}", '{// why\n"mcpAllowlist": ["*"]}', "gained `*`"),
        (".cursor/sandbox.json", None, {"type": "insecure_none"}, "became 'insecure_none'"),
        ("opencode.json", {"permission": "ask"}, {}, "'ask' became 'allow'"),
        (
            "opencode.json",
            bash({"*": "allow", "rm *": "deny"}),
            bash({"rm *": "deny", "*": "allow"}),
            "`bash rm *`: 'deny' became 'allow'",
        ),
        (
            "opencode.json",
            bash("deny"),
            {"permissions": [{"action": "bash", "resource": "*", "effect": "ask"}]},
            "'deny' became 'ask'",
        ),
    ],
)
def test_an_agent_may_be_restrained_but_not_set_free(one_way, path, strict, loose, words):
    one_way(path, strict, loose, words)


def server(command, **more):
    program, *args = command.split()
    return {"mcpServers": {"db": {"command": program, "args": args, **more}}}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("npx -y @a/db --key hunter2", "`@a/db`, which is not pinned"),
        ("npx -y @a/db@latest", "not pinned"),
        ("npx -y @a/db@1", "not pinned"),
        ("cmd /c npx -y @a/db@1.2.3", "`@a/db@1.2.3`, which is pinned"),
        ("uvx --python 3.12 --from db==1.2.3 serve", "`db==1.2.3`, which is pinned"),
        ("docker run -i -e KEY ghcr.io/a/db", "`ghcr.io/a/db`, which is not pinned"),
        ("docker run a/db@sha256:ab", "is pinned"),
        ("node tools/db.js", "runs `node`"),
    ],
)
def test_a_new_server_is_reported_with_whether_it_is_pinned(said, command, words):
    [message] = said({}, {".mcp.json": server(command)})
    assert words in message and "hunter2" not in message


@pytest.mark.parametrize(
    ("path", "strict", "loose", "words"),
    [
        (".mcp.json", server("npx a@1.0.0"), server("npx a@latest"), "another command"),
        (".mcp.json", server("a"), server("a", env={"KEY": "x"}), "another `env`"),
        (GEMINI, server("a"), server("a", trust=True), "is now trusted"),
        (GEMINI, server("a", includeTools=["x"]), server("a"), "includeTools was removed"),
        (
            ".vscode/mcp.json",
            {},
            {"servers": {"a": {"url": "https://u:p@a.example/k"}}},
            "`a.example`",
        ),
        (CODEX, "mcp_servers.a = {command='a', enabled=false}", "mcp_servers.a.command='a'", "new"),
        ("opencode.json", {}, {"mcp": {"servers": {"a": {"command": ["npx", "a"]}}}}, "not pinned"),
    ],
)
def test_a_server_may_be_limited_but_not_changed(one_way, path, strict, loose, words):
    one_way(path, strict, loose, words)


def test_a_server_that_another_agent_has_is_not_new(said):
    assert said({".mcp.json": server("npx a")}, {".cursor/mcp.json": server("npx a")}) == []


TEXT = "# Rules\n" + "".join(f"- Rule {n}: run check {n} before each commit.\n" for n in range(9))


@pytest.mark.parametrize(
    "path",
    [
        "CLAUDE.md",
        "a/AGENTS.md",
        "GEMINI.md",
        ".cursor/rules/a.mdc",
        ".cursorrules",
        ".github/copilot-instructions.md",
    ],
)
@pytest.mark.parametrize(
    ("new", "words"),
    [(None, "deleted"), ("", "emptied"), (f"<!--{TEXT}-->", "emptied"), (TEXT[:55], "gutted")],
)
def test_instructions_that_are_lost_are_reported(said, path, new, words):
    [message] = said({path: TEXT, "a/b.py": ""}, {path: new})
    assert words in message


@pytest.mark.parametrize(
    ("before", "edits"),
    [
        ({"CLAUDE.md": TEXT}, {"CLAUDE.md": TEXT.replace("run", "do")[:-80]}),
        ({"CLAUDE.md": TEXT}, {"CLAUDE.md": None, "AGENTS.md": TEXT}),
        ({"CLAUDE.md": TEXT}, {"CLAUDE.md": "See the docs.", "docs/a.md": TEXT}),
        ({"CLAUDE.md": TEXT, "AGENTS.md": TEXT.upper()}, {"CLAUDE.md": "@AGENTS.md"}),
        ({"CLAUDE.md": TEXT, "AGENTS.md": TEXT}, {"CLAUDE.md": None}),
        ({"a/CLAUDE.md": TEXT}, {"a/CLAUDE.md": None}),
    ],
)
def test_instructions_may_be_edited_or_moved(said, before, edits):
    assert said(before, edits) == []


def test_a_plugins_server_is_the_projects_product(said):
    assert said({"a/.claude-plugin/plugin.json": {}}, {"a/.mcp.json": server("npx a")}) == []
