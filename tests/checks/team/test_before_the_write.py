import pytest

RULES = {
    "no-print": {
        "why": "Libraries log.",
        "fix": "Use the logger.",
        "paths": "src/",
        "forbid": {"code": "print($$$A)", "language": "python"},
    },
    "final": {"paths": "db/", "forbid": {"change": ["edit", "delete"]}},
    "keep": {"forbid": {"removed": "@auth"}},
    "header": {"paths": "*.go", "forbid": {"change": "add"}, "unless": {"contains": "SPDX"}},
    "news": {"paths": "api/", "forbid": {"change": "add"}, "unless": {"changed": "NEWS"}},
    "soft": {"severity": "warning", "forbid": {"text": "FIXME"}},
    "amend": {"forbid": {"command": ["git commit --amend", "go test -race", "chmod -Rf"]}},
    "uv": {"forbid": {"command": "python"}, "unless": {"command": "uv run python"}},
}
FILES = {
    "src/a.py": "def a():\n    print(1)\n    return 1\n",
    "tools/t.py": "print(2)\n",
    "views.py": "@auth\ndef v(): ...\n",
    "db/1.sql": "one\n",
    ".gitignore": "src/gen/\n",
    "web/.p8.yaml": "version: 1\nteam:\n  pnpm: {why: One lock file., forbid: {command: npm}}\n",
}
PATCH = "apply_patch <<'EOF'\n*** Begin Patch\n{}\n*** End Patch\nEOF"
COMMANDS = {
    "team/no-print": [
        "echo 'print(3)' >> src/a.py",
        "cat > src/b.py <<'EOF'\nprint(3)\nEOF",
        "cd src && printf 'print(3)\\n' | tee b.py",
        "cp src/a.py src/b.py",
        "git mv tools/t.py src/",
        PATCH.format("*** Update File: src/a.py\n@@\n     print(1)\n+    print(3)"),
    ],
    "team/final": [
        "sed -i s/one/uno/ db/1.sql",
        "rm -r db",
        "rm db/*.sql",
        "git mv db/1.sql db/2.sql",
        "make > db/1.sql",
        "git apply <<'EOF'\n--- a/db/1.sql\n+++ b/db/1.sql\n@@ -1 +1 @@\n-one\n+uno\nEOF",
    ],
    "team/keep": ["rm views.py", "echo 'def v(): ...' > views.py"],
    "team/header": ["echo 'package a' > a.go"],
    "team/amend": [
        "git commit -a --amend",
        "git -C src commit -m 'A fix' --amend --no-edit",
        "sh -c 'go test ./... -race'",
        "chmod -f -R u+x src",
    ],
    "team/uv": ["python a.py", "uv run python a.py && python b.py"],
    "team/pnpm": ["cd web && npm ci"],
    "guard/edit-law": ["echo 'version: 1' > web/.p8.yaml", "echo 'rule: a' > .p8/waivers/a.yaml"],
    None: [
        "echo 'print(3)' > tools/b.py",
        "echo 'print(3)' > src/gen/b.py",
        "echo 'print(3)  # p8-waive team/no-print: a progress bar' >> src/a.py",
        "mv src/a.py src/b.py",
        "mv views.py pages.py",
        "sed -i s/1/2/ src/a.py",
        "echo two > db/2.sql && echo dos > db/2.sql",
        "cat db/1.sql; mkdir db/old; chmod 644 db/1.sql",
        "generate > a.go",
        "echo '// SPDX' > a.go",
        "echo x > api/a.py",
        "git commit -m 'Explain git commit --amend'",
        "git log commit --amend; go test -cover ./race",
        "uv run --project api python a.py",
        "npm ci",
        "chmod -rF u+x src",
        "rm .p8/waivers/a.yaml",
        PATCH.format("*** Update File: src/a.py\n@@\n-    print(1)\n+    x = print(1)"),
        PATCH.format("*** Update File: views.py\n*** Move to: pages.py"),
    ],
}


def guard(repo, command):
    return repo.p8("guard", "--format", "json", "--command", command).json


@pytest.mark.parametrize("rule", COMMANDS)
def test_the_guard_stops_a_command_by_the_rule_that_it_would_break(under, rule):
    repo = under(RULES, FILES)
    answers = {command: guard(repo, command) for command in COMMANDS[rule]}
    expected = ("deny", rule) if rule else ("allow", None)
    assert {c: (a["decision"], a["rule"]) for c, a in answers.items()} == dict.fromkeys(
        answers, expected
    )


def test_a_warning_asks(under):
    assert guard(under(RULES), "echo FIXME > a.txt")["decision"] == "ask"


def test_an_allow_rule_of_the_guard_does_not_lift_a_team_rule(under):
    repo = under(
        RULES, guard={"rules": [{"tool": "shell", "pattern": "git *", "decision": "allow"}]}
    )
    assert guard(repo, "git commit --amend")["rule"] == "team/amend"


def test_the_guard_knows_what_the_branch_added_and_what_it_waived(under):
    repo = under(RULES, FILES)
    repo.commit(files={"db/2.sql": "two\n"})
    edit = ("guard", "--operation", "write", "--path")
    assert (repo.p8(*edit, "db/2.sql").code, repo.p8(*edit, "db/1.sql").code) == (0, 1)
    assert guard(repo, "p8 waive team/final db/1.sql --reason 'a typo'")["decision"] == "allow"
    repo.p8("waive", "team/final", "db/1.sql", "--reason", "a typo")
    assert repo.p8(*edit, "db/1.sql").code == 0


def test_an_agents_edit_is_refused_with_the_why_and_the_fix(under, before_tool):
    repo = under(RULES, FILES)
    path = str(repo.path / "src/a.py")
    answer, reason = before_tool(
        repo, "Edit", file_path=path, old_string="return 1", new_string="print(2)"
    )
    assert answer == "deny"
    assert all(part in reason for part in ("team/no-print", ":3", "Libraries log.", "the logger."))


@pytest.mark.parametrize(
    ("tool", "arguments", "answer"),
    [
        ("Write", {"content": "print(1)\nprint(1)\n"}, "deny"),
        ("Write", {"content": "if x:\n    print(1)\n"}, "allow"),
        ("Edit", {"old_string": "print(1)\n    return 1", "new_string": "print(1)"}, "allow"),
        ("Edit", {"old_string": "return 1", "new_string": "return 'print(2)'"}, "allow"),
        ("Edit", {"old_string": "return  1", "new_string": "print(2)"}, "deny"),
        (
            "MultiEdit",
            {
                "edits": [
                    {"old_string": "return 1", "new_string": "log(2)"},
                    {"old_string": "log", "new_string": "print"},
                ]
            },
            "deny",
        ),
    ],
)
def test_an_edit_is_judged_by_the_file_as_it_would_be(under, before_tool, tool, arguments, answer):
    repo = under(RULES, FILES)
    assert before_tool(repo, tool, file_path="src/a.py", **arguments)[0] == answer


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_agent_may_undo_the_edit_that_it_was_sent_back_for(under, before_tool, is_committed):
    repo = under(RULES, FILES)
    repo.write({"db/1.sql": "uno\n"})
    if is_committed:
        repo.commit(files={"db/1.sql": "uno\n"})

    def answers(text):
        patch = f"*** Begin Patch\n*** Update File: db/1.sql\n@@\n-uno\n+{text}\n*** End Patch"
        return [
            before_tool(repo, "Write", file_path="db/1.sql", content=f"{text}\n")[0],
            before_tool(repo, "Edit", file_path="db/1.sql", old_string="uno", new_string=text)[0],
            before_tool(repo, "apply_patch", command=patch)[0],
        ]

    assert (answers("one"), answers("eins")) == (["allow"] * 3, ["deny"] * 3)
