"""The check as `p8 check` and the hooks run it, in real repositories."""

import sys

import pytest

STRICT, LOOSE = (f"[project]\n[tool.mypy]\nstrict = {value}\n" for value in ("true", "false"))
RULE = "guardrails/checker-loosened"
DECISION = (
    "decision",
    "add",
    "Relax mypy",
    "--context",
    "A",
    "--decision",
    "B",
    "--rationale",
    "C",
)


@pytest.fixture
def typed(repo):
    repo.commit(files={".p8.yaml": "version: 1\n", "pyproject.toml": STRICT, "a.py": ""})
    repo.git("switch", "-c", "work")
    return repo


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_loosening_is_a_warning_on_its_line_however_the_file_is_saved(typed, encoding):
    files = {"pyproject.toml": LOOSE, "a.py": "\n# mypy: ignore-errors\n"}
    typed.stage({name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()})
    result = typed.check("--staged")
    assert result.code == 0
    assert [(f["rule"], f["severity"], f["line"]) for f in result.findings("guardrails/")] == [
        (RULE, "warning", 3),
        ("guardrails/file-suppressed", "warning", 2),
    ]


def test_where_it_is_an_error_the_decision_that_the_fix_names_lets_it_pass(repo):
    law = "version: 1\nrules: {guardrails/*: error}\n"
    repo.commit(files={".p8.yaml": law, "pyproject.toml": STRICT})
    repo.stage({"pyproject.toml": LOOSE})
    blocked = repo.check("--staged")
    assert blocked.code == 1 and "--amends pyproject.toml" in blocked.findings(RULE)[0]["fix"]
    added = repo.p8(*DECISION, "--amends", "pyproject.toml")
    assert added.code == 0, added.text
    repo.stage()
    passed = repo.check("--staged")
    assert (passed.code, passed.findings(RULE)[0]["severity"]) == (0, "note")


def test_a_file_that_does_not_parse_is_listed_as_skipped(typed):
    typed.stage({"pyproject.toml": LOOSE + "[", ".mcp.json": "{", "ruff.toml": "#" * (3 << 20)})
    result = typed.check("--staged", "--only", "guardrails").json
    assert result["findings"] == []
    assert sorted(s["path"] for s in result["skipped"]) == [
        ".mcp.json",
        "pyproject.toml",
        "ruff.toml",
    ]


def test_the_law_can_leave_a_path_out(repo):
    law = "version: 1\nguardrails: {exclude: [sample/]}\n"
    repo.commit(files={".p8.yaml": law, "sample/pyproject.toml": STRICT})
    repo.stage({"sample/pyproject.toml": LOOSE})
    assert repo.check("--staged").rules("guardrails/") == []


def test_a_merge_does_not_answer_for_what_its_other_parent_loosened(typed):
    typed.commit(files={"pyproject.toml": f"# ours\n{STRICT}"})
    typed.git("switch", "main")
    typed.commit(files={"pyproject.toml": LOOSE})
    typed.git("switch", "work")
    typed.git("merge", "--no-commit", "main")
    assert typed.check("--staged").rules("guardrails/") == []


def test_instructions_may_become_a_link(typed):
    text = "Run the tests before each commit, and never push to main.\n"
    typed.commit(files={"CLAUDE.md": text, "AGENTS.md": text})
    typed.write({"CLAUDE.md": None})
    (typed.path / "CLAUDE.md").symlink_to("AGENTS.md")
    typed.stage()
    assert typed.check("--staged").rules("guardrails/") == []


def test_a_commit_that_touches_no_guardrail_loads_no_engine(typed):
    typed.commit(files={"a.py": "import os  # type: ignore\n"})
    typed.stage({"a.py": "import os  # type: ignore\nx = 1\n"})
    code = (
        "import sys; from p8git.surfaces.hooks import run_hook; run_hook('pre-commit', []); "
        "print([name for name in sys.modules if name.startswith('p8git.checks.guardrails.')])"
    )
    assert typed.run(sys.executable, "-c", code).out.endswith("[]\n")
