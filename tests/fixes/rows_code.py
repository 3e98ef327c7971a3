"""The tests, guardrails, leftovers and team checks."""

import json

from tests.fixes.following import Row, as_written, edit, message, on_branch, report, undo

TEST, SPEC, CI = "tests/test_cart.py", "tests/cart.test.js", ".github/workflows/ci.yml"
TWO = "def test_two():\n    assert total([2, 3]) == 5\n    assert total([4]) == 4\n"
SHOP = {
    "cart.py": "def total(prices):\n    return sum(prices)\n",
    TEST: f"from cart import total\n\ndef test_none():\n    assert not total([])\n{TWO}",
    SPEC: "it('adds', () => { expect(total([2])).toBe(2); });\n",
    "pyproject.toml": (
        '[tool.pytest.ini_options]\naddopts = "-q"\n'
        "[tool.coverage.report]\nfail_under = 90\n[tool.mypy]\nstrict = true\n"
    ),
    CI: (
        "on: [push]\npermissions: {contents: read}\njobs:\n  ci:\n    runs-on: ubuntu-latest\n"
        "    steps:\n      - run: ruff check .\n      - run: pytest\n"
    ),
    ".github/CODEOWNERS": "* @shop/core\n",
    ".claude/settings.json": '{"permissions": {"deny": ["Bash(curl:*)"]}}',
    "AGENTS.md": "".join(f"- Always check step {n} of an order first.\n" for n in range(30)),
}
SKIP = edit(TEST, "def test_two", "@pytest.mark.skip\ndef test_two")


def restored(rule, change, words, **others):
    return Row(rule, change, {words: undo, **others}, SHOP)


def server(package):
    return {".mcp.json": json.dumps({"mcpServers": {"db": {"command": "npx", "args": [package]}}})}


def block(name):
    steps = (f"    total = add_up(rows[{n}], total)\n" for n in range(12))
    return f"def {name}(rows):\n{''.join(steps)}"


def handler(kind, body):
    text = "def sync(order):\n    try:\n        send(order)\n    except {}:\n        {}\n"
    return {"src/sync.py": text.format(kind, body)}


def team(name, rule, change, ways):
    law = {"team": {name: {"why": "We agreed so.", **rule}}, "gates": {"test": "exit 0"}}
    return Row(f"team/{name}", change, ways, SHOP, law, on_branch)


NEW_MODULE, ADDED = {"src/tax.py": "RATE = 20\n"}, {"forbid": {"change": "add"}, "paths": ["src/"]}
PRINTS = {"cart.py": SHOP["cart.py"] + "print(total([]))\n"}
ROWS = [
    restored("tests/deleted", edit(TEST, TWO, ""), "Restore the test"),
    restored("tests/skipped", SKIP, "Remove the marker"),
    restored("tests/focused", edit(SPEC, "it(", "it.only("), "Remove the focus"),
    restored("tests/assertion-removed", edit(TEST, "    assert total([4]) == 4\n", ""), "Restore"),
    restored("tests/assertion-loosened", edit(TEST, "== 5", "is not None"), "Compare with"),
    restored("tests/deselected", edit("pyproject.toml", "-q", f"--ignore={TEST}"), "Remove the"),
    restored("tests/coverage-lowered", edit("pyproject.toml", "90", "50"), "Restore the threshold"),
    restored("tests/ci-removed", edit(CI, "      - run: pytest\n", ""), "Restore the step"),
    restored("tests/ci-ignored", edit(CI, "pytest", "pytest || true"), "Let the step's failure"),
    Row(
        "tests/assertion-trivial",
        {"tests/test_new.py": "from cart import total\n\ndef test_one():\n    assert True\n"},
        {"Assert on what the code": edit("tests/test_new.py", "True", "total([7]) == 7")},
        SHOP,
    ),
    restored("guardrails/checker-loosened", edit("pyproject.toml", "true", "false"), "Restore"),
    restored("guardrails/step-weakened", edit(CI, "check .", "check . || true"), "Restore"),
    restored("guardrails/owners-loosened", {".github/CODEOWNERS": None}, "Restore the owners"),
    restored("guardrails/workflow-loosened", edit(CI, "read", "write"), "Restore"),
    restored("guardrails/instructions-removed", {"AGENTS.md": None}, "Restore the instructions"),
    Row(
        "guardrails/file-suppressed",
        edit("cart.py", "def ", "# mypy: ignore-errors\ndef "),
        {
            "Mend the code": undo,
            "one rule on one line": [undo, edit("cart.py", "):", "):  # type: ignore[misc]")],
        },
        SHOP,
    ),
    Row(
        "guardrails/agent-loosened",
        {".claude/settings.json": '{"permissions": {"allow": ["Bash(*)"]}}'},
        {
            "Restore the setting": undo,
            "your personal settings": [
                undo,
                {".claude/settings.local.json": '{"permissions": {"allow": ["Bash(*)"]}}'},
            ],
        },
        SHOP | {".gitignore": "*.local.json\n"},
    ),
    Row(
        "guardrails/mcp-server",
        server("db-server"),
        {"Undo this": undo, "pin its version": [server("db-server@1.2.3"), as_written]},
    ),
    Row(
        "leftovers/stray-file",
        {"cart.py.bak": "x = 1\n"},
        {
            "Delete it": {"cart.py.bak": None},
            "untrack it": ["git rm --cached cart.py.bak", {".gitignore": "*.bak\n"}],
        },
        SHOP,
    ),
    restored(
        "leftovers/debris", edit("cart.py", "    return", "    breakpoint()\n    return"), "Remove"
    ),
    Row(
        "leftovers/dead-reference",
        {"README.md": "# Shop\n\nSee [the guide](docs/guide.md).\n"},
        {"Update the document": undo, "add what it names": {"docs/guide.md": "# Guide\n"}},
        {"docs/index.md": "# Docs\n"},
        surface=on_branch,
    ),
    Row(
        "leftovers/copy",
        {"src/b.py": block("b")},
        {"Call the code": {"src/b.py": "from a import a\n\ndef b(rows):\n    return a(rows)\n"}},
        {"src/a.py": block("a")},
        law={"leftovers": {"copies": True}},
        surface=on_branch,
    ),
    Row(
        "leftovers/unexplained-deletion",
        [{"src/rates.py": "ZERO = 0\n"}, message("Fix the zero")],
        {
            "Restore the lines": undo,
            "in the commit message": message("Fix the zero, and remove the old rates"),
            "or the report": report("The old rates are removed."),
        },
        {"src/rates.py": "".join(f"rate_{n} = load_rate({n})\n" for n in range(150))},
        surface=on_branch,
    ),
    Row(
        "leftovers/stub",
        {"src/pay.py": "def charge(card):\n    # TODO: implement this\n    return True\n"},
        {
            "Write the code": {"src/pay.py": "def charge(card):\n    return card.debit()\n"},
            "take out the feature": undo,
        },
        surface=on_branch,
    ),
    Row(
        "leftovers/swallowed-error",
        handler("Exception", "pass"),
        {
            "Catch only the error": handler("TimeoutError", "pass"),
            "log it": handler("Exception", "log.exception('not sent')"),
            "say in a comment": handler("Exception", "pass  # the next sync sends it again"),
        },
        law={"leftovers": {"swallowed_errors": True}},
        surface=on_branch,
    ),
    team("no-print", {"forbid": {"text": r"print\("}}, PRINTS, {"Undo this": undo}),
    team("decided", ADDED | {"unless": {"decision": True}}, NEW_MODULE, {"Undo this": undo}),
    team("gated", ADDED | {"unless": {"gate": "test"}}, NEW_MODULE, {"p8 gate": "p8 gate test"}),
    team(
        "tested",
        ADDED | {"unless": {"changed": "tests/test_{stem}.py"}, "waivable": False},
        NEW_MODULE,
        {"do what allows it": {"tests/test_tax.py": "def test_rate():\n    assert RATE > 1\n"}},
    ),
]
