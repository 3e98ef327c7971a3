"""The guardrails check: a linter, an owner, a permission or an instruction that was loosened."""

from p8git.core.findings import Evidence, Outcome
from p8git.core.git.change import Change, FileChange
from p8git.core.kinds import is_pipeline, is_test_data, is_vendored
from p8git.core.law.law import Law

# A commit that has none of these in a changed path, or in a changed file, loads no more than this.
_IN_A_PATH = """
    ruff. flake8 pylintrc mypy.ini pyrightconfig pytest. coveragerc pyproject.toml setup.cfg
    tsconfig jsconfig eslint oxlintrc biome.json .golangci. Cargo.toml .cargo/ .rubocop.yml
    .pre-commit-config lefthook CODEOWNERS .claude/ .codex/ .gemini/ .cursor opencode.json mcp.json
    ty.toml AGENTS. CLAUDE. GEMINI. instructions.md
""".split()  # noqa: SIM905
_IN_A_FILE = (
    *(
        b": noqa",
        b":noqa",
        b"mypy:",
        b"type: ignore",
        b"pyright:",
        b"lint:",
        b"nolint",
        b"-nocheck",
    ),
    *(b"lint-disable", b"-ignore-", b"#![allow", b"rubocop:", b":Suppress", b"warning disable"),
    *(b"ignoreFile", b"ignore_for_file", b"#nullable"),
)
_MARKED = "py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro rs go rb swift kt kts cs php dart"
MAX_FILE_BYTES = 2 << 20


def run(change: Change, law: Law, evidence: Evidence) -> Outcome:
    if change.mode == "all":
        return Outcome(not_run="--all has no earlier settings to compare with")
    files = [f for f in change.files if not (is_vendored(f.path) or is_test_data(f.path))]
    paths = [file.path for file in files if may_guard(file.path)]
    marked = [file.path for file in files if _gains_a_mark(file)]
    if not paths and not marked:
        return Outcome()
    from p8git.checks.guardrails.examine import examine

    return examine(change, law, paths, marked)


def may_guard(path: str) -> bool:
    return is_pipeline(path) or any(part in path for part in _IN_A_PATH)


def _gains_a_mark(file: FileChange) -> bool:
    if file.path.rpartition(".")[2] not in _MARKED.split():
        return False
    new = (file.new and file.new.read(MAX_FILE_BYTES)) or b""
    # In UTF-16, every other byte of a mark is zero.
    plain = new.replace(b"\0", b"") if new[:2] in (b"\xff\xfe", b"\xfe\xff") else new
    marks = [mark for mark in _IN_A_FILE if mark in plain]
    old = (marks and file.old and file.old.read(MAX_FILE_BYTES)) or b""
    lines = set(plain.split(b"\n")).difference(old.split(b"\n")) if marks else ()
    return any(mark in line for line in lines for mark in marks)
