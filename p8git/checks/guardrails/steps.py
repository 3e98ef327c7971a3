"""The steps, actions and hooks that run linters and type checkers."""

import re
from collections.abc import Iterator
from posixpath import dirname

from p8git.checks.guardrails.rules import STEP
from p8git.checks.guardrails.sides import Sides, listed
from p8git.core import kinds, settings
from p8git.core.findings import Finding
from p8git.core.lines import beyond
from p8git.core.settings.steps import Step, Steps, Texts, Tools

_ARGUMENTS = r"(?: [^\s|&;]+)*?"
_TASK = r"(?:[\w-]+:)?(?:lint|type-?check|check-types|clippy|mypy|vet)(?![\w:-]*fix)[\w:-]*"
# A step may be replaced by another of its family. The names of actions and hooks count too.
_FAMILIES = {
    "python": r"ruff(?:-check|-action)?(?! format)|flake8|pylint|bandit",
    "python_types": r"mypy|(?:based)?pyright(?:-action)?|ty check|pyrefly check",
    "javascript": r"eslint|oxlint|stylelint|biome[ -](?:check|ci|lint)|(?:next|deno|ng) lint",
    "typescript": r"(?:vue-)?tsc(?!.* (?:--(?:declaration|outDir|watch)|\S*tsconfig\.build))"
    r"|tsgo|tsd|tstyche|svelte-check|deno check",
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
_SCRIPTS = ("shell", "powershell", "nix", "makefile", "dockerfile")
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

    yield from sides.each(filter(_holds_steps, sides.paths), read)
    if not any(old for _, old, _ in edits):
        return
    steps = Steps(edits, _TOOLS)
    for step in steps.muted():
        yield sides.finding(STEP, f"`{step.command}` can no longer fail", step.path, step.muted_at)
    for path, commands in _removed(sides, steps).items():
        verb = "runs" if len(commands) == 1 else "run"
        yield sides.finding(STEP, f"{listed(commands)} no longer {verb}", path)
    for old, new in steps.rewritten():
        for what in _relaxed(sides, old.command, new.command) if new.family != "task" else ():
            yield sides.finding(STEP, f"`{old.command}` {what}", new.path, new.line)


def _removed(sides: Sides, steps: Steps) -> dict[str, dict[str, None]]:
    """The commands that are gone for good, by file."""
    removed: dict[str, dict[str, None]] = {}
    gone = steps.removed(sides.change)
    # A package that is dissolved takes its steps along, wherever they were listed.
    packages = (dirname(f.path) for f in sides.change.files if kinds.is_manifest(f.path))
    if not gone or any(sides.is_dissolved(folder) for folder in packages if folder):
        return removed
    gained = beyond(steps.after, steps.before, lambda step: step.command)
    for step in gone:
        # A task may run any tool, so it can stand for any step, and any step for it.
        is_replaced = any("task" in (step.family, new.family) for new in gained)
        if not is_replaced and not _is_called_anew(sides, step):
            removed.setdefault(step.path, {})[step.command] = None
    return removed


def _is_called_anew(sides: Sides, step: Step) -> bool:
    """Whether a new line names the program, as a script, an image or a variable may run it."""
    named = re.search(_FAMILIES[step.family], step.command)
    words = (named[0] if named else step.command).split()
    program = re.sub(r"-(?:action|check)$", "", words[-1 if step.family == "task" else 0])
    files = (file.path for file in sides.change.files)
    scripts = [path for path in files if _holds_steps(path) or kinds.language(path) in _SCRIPTS]
    spelled = re.sub(r"\W", "[-_]?", program)
    return bool(
        re.search(rf"(?i)(?<![a-z]){spelled}(?![a-z])", sides.new.beyond(sides.old, scripts))
    )


def _holds_steps(path: str) -> bool:
    return kinds.is_pipeline(path) or path in _HOOK_FILES


def _relaxed(sides: Sides, old: str, new: str) -> Iterator[str]:
    def options(pattern: str, command: str) -> set[str]:
        return {re.sub("[= ]+", " ", o) for o in re.findall(rf"(?<!\S)(?:{pattern})", command)}

    # An option may move between the command and the tool's settings.
    lost = set() if options(_STRICT, new) else options(_STRICT, old)
    if lost and not sides.gets_stricter:
        yield f"lost {listed(sorted(lost))}"
    if gained := options(_LAX, new) - options(_LAX, old):
        files = [path for path in sides.paths if not _holds_steps(path)]
        dropped = sides.old.beyond(sides.new, files).replace("_", "-")
        if fresh := [
            o for o in gained if o.split()[-1].strip("-\"'").replace("_", "-") not in dropped
        ]:
            yield f"gained {listed(sorted(fresh))}"
    was, now = (re.search(r"--max-warnings[= ](\d+)", command) for command in (old, new))
    if was and (not now or int(now[1]) > int(was[1])):
        yield f"now allows {now[1] if now else 'any number of'} warnings"
