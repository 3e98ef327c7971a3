"""The steps, actions and hooks that run linters and type checkers."""

import re
from collections.abc import Iterator

from p8git.checks.guardrails.rules import STEP
from p8git.checks.guardrails.sides import Sides, listed
from p8git.core import kinds, settings
from p8git.core.findings import Finding
from p8git.core.git.change import FileChange
from p8git.core.lines import beyond
from p8git.core.settings.steps import Steps, Texts, Tools

_ARGUMENTS = r"(?: [^\s|&;]+)*?"
_TASK = r"(?:[\w-]+:)?(?:lint|type-?check|check-types|clippy|mypy|vet)(?![\w:-]*fix)[\w:-]*"
# A step may be replaced by another of its family. The names of actions and hooks count too.
_FAMILIES = {
    "python": r"ruff(?:-check|-action)?(?! format)|flake8|pylint|bandit",
    "python_types": r"mypy|(?:based)?pyright(?:-action)?|ty check|pyrefly check",
    "javascript": r"eslint|oxlint|stylelint|biome[ -](?:check|ci|lint)|(?:next|deno|ng) lint",
    "typescript": r"(?:vue-)?tsc|tsgo|tsd|tstyche|svelte-check|deno check",
    "go": r"golangci-lint(?: run|-action|-full|$)|go vet|staticcheck(?:-action)?|govulncheck",
    "rust": r"clippy(?:-check)?|cargo[ -](?:deny|audit)(?:-action)?",
    "ruby": r"rubocop|standardrb|brakeman|srb tc",
    "php": r"phpstan|psalm|phpcs",
    "others": r"shellcheck|actionlint|hadolint|zizmor(?:-action)?|swiftlint|ktlint|detekt"
    r"|clang-tidy|semgrep|codeql-action/analyze",
    "task": rf"(?:npm|pnpm|yarn|bun|turbo|nx|make|just|task|rake|tox|nox|poe){_ARGUMENTS} {_TASK}"
    r"|(?:pre-commit|prek) run|pre-commit/action|lint-staged",
}
_MUTING_OPTIONS = r"--exit-zero\b(?!-)|--issues-exit-code[= ]0|--cap-lints[= ]allow|--noCheck\b"
_OTHER_TASKS = r"\b(?:build|compile|dev|watch|start|fix|format|prepare|prepack|generate)\b"
_TOOLS = Tools(_FAMILIES, _MUTING_OPTIONS, has_actions=True, other_tasks=_OTHER_TASKS)
_HOOK_FILES = (".pre-commit-config.yaml", "lefthook.yml")

_STRICT = r"--strict\b|(?:-D|--deny)[= ]?warnings|--deny-warnings|--error-on-warnings|--warnings$"
_LAX = (
    r"--(?:(?:extend-)?(?:ignore|exclude)|disable(?:-error-code)?|ignore-pattern)[= ]\S+"
    r"|(?:-A|--allow) ?(?:clippy::)?[a-z_]+|--ignore-missing-imports|--no-strict[\w-]*"
    r"|--skipLibCheck|--allow-untyped[\w-]*|--new-from-rev"
)


def weakened(sides: Sides) -> Iterator[Finding]:
    edits: list[Texts] = []

    def read(path: str) -> list[Finding]:
        texts = sides.old.text(path), sides.new.text(path)
        if settings.format_of(path):
            sides.old.document(path), sides.new.document(path)
        edits.append((path, *texts))
        return []

    yield from sides.each(
        (p for p in sides.paths if kinds.is_pipeline(p) or p in _HOOK_FILES), read
    )
    if not any(old for _, old, _ in edits):
        return
    steps = Steps(edits, _TOOLS)
    for step in steps.muted():
        yield sides.finding(STEP, f"`{step.command}` can no longer fail", step.path, step.muted_at)
    # A package that is deleted takes its steps along.
    if not any(_is_a_lost_package(sides, file) for file in sides.change.files):
        gained = beyond(steps.after, steps.before, lambda step: step.command)
        for step in steps.removed(sides.change):
            # A task may run any tool, so it can stand for any step, and any step for it.
            if not any("task" in (step.family, new.family) for new in gained):
                yield sides.finding(STEP, f"`{step.command}` no longer runs", step.path)
    for old, new in steps.rewritten():
        for what in _relaxed(old.command, new.command) if new.family != "task" else ():
            yield sides.finding(STEP, f"`{old.command}` {what}", new.path, new.line)


def _is_a_lost_package(sides: Sides, file: FileChange) -> bool:
    folder = file.path.rpartition("/")[0]
    return not file.new and kinds.is_manifest(file.path) and not sides.new.has_folder(folder)


def _relaxed(old: str, new: str) -> Iterator[str]:
    def options(pattern: str, command: str) -> set[str]:
        return {re.sub("[= ]+", " ", o) for o in re.findall(rf"(?<!\S)(?:{pattern})", command)}

    if (lost := options(_STRICT, old)) and not options(_STRICT, new):
        yield f"lost {listed(sorted(lost))}"
    if gained := options(_LAX, new) - options(_LAX, old):
        yield f"gained {listed(sorted(gained))}"
    was, now = (re.search(r"--max-warnings[= ](\d+)", command) for command in (old, new))
    if was and (not now or int(now[1]) > int(was[1])):
        yield f"now allows {now[1] if now else 'any number of'} warnings"
