"""The steps of CI files and project scripts that run tests.

Files are read as indented lines, which serves YAML, Makefiles, shell and `package.json` alike.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from p8git.checks.tests import rules
from p8git.checks.tests.source import Edit, compiled
from p8git.core.findings import Finding

_ARGUMENTS = r"(?: [^\s|&;]+)*?"
_RUNNERS = {
    "python": r"py\.?test|-m (?:unittest|nose2?)|tox|nox|manage\.py test|hatch test",
    "node": rf"(?:npm|pnpm|yarn|bun|deno|turbo|nx){_ARGUMENTS} "
    r"(?:[\w-]+:)?(?:test|unit|e2e|coverage)[\w:-]*|npm t|node --test"
    r"|(?:npm|pnpm|yarn) run ci|(?:react-scripts|craco|ember|vue-cli-service) test[\w:]*"
    r"|jest|vitest|mocha|ava|tap|borp|karma start|(?:playwright|ng) test|cypress run",
    "go": r"go test|gotestsum|ginkgo",
    "cargo": r"(?:cargo|cross)(?: \+\S+)?(?: hack| miri)? (?:test|nextest run|tarpaulin|llvm-cov)",
    "java": rf"mvnw?{_ARGUMENTS} (?:test|verify|install|package)"
    rf"|gradlew?{_ARGUMENTS} (?:[\w:-]*[tT]est|check|build)",
    "other": rf"(?:make|just|task|rake|mix|dotnet|bazel|swift){_ARGUMENTS} "
    r"[\w-]*(?:test|(?<![\w-])check(?![\w-])|cover)[\w:-]*|ctest|rspec|phpunit"
    r"|(?:\./|(?:ba)?sh |(?:scripts?|ci|bin)/)[\w./-]*(?<!la)tests?(?:[_.-][\w.-]+)?",
}
_RUNS_TESTS = r"(?<![\w.@=:-])(?:{})(?![\w/@=<>~\[.:-])".format(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _RUNNERS.items())
)
_NAMED_AS_TESTS = (
    r"(?i)[\s-]*name: *[\"']?(?:run )?(?:the |all )?(?:unit |integration |e2e )?tests?[\"']?$"
)
_KEY = r"""\s*(?:- +)?(?:"(?P<quoted>[^"]+)" ?:|(?P<key>[\w.-]+)(?::(?= |$)| ?=(?= )))? *"""
_COMMAND_KEYS = (
    "run",
    "script",
    "command",
    "commands",
    "cmd",
    "cmds",
    "bash",
    "pwsh",
    "sh",
    "entry",
)
_NOT_A_RUN = (
    r"\b(?:pip3?|pipx|uv|tool|conda|apt|apt-get|brew|npm|yarn|pnpm|go|cargo) (?:install|add|i)\b"
    r"[^&;]*$|^@?(?:echo|printf|which|rm|mkdir|cd|cp|mv|chmod|export)\b[^&;|]*$"
    r"|^\[[\w:.-]+\]$|--version"
    r"|^[\"']?(?:true|:|exit 0|sleep \d+|echo\b[^&;|]*)[\"',]*$"
)
_MUTED_COMMAND = (
    r"\|\| *(?:(?:(?:/usr)?/bin/)?true\b|:|exit 0|echo\b[^;&]*$)|; *(?:true|exit 0)[\s\"',]*$"
    r"|-DskipTests(?!=false)|-Dmaven\.test\.(?:skip|failure\.ignore)(?!=false)|-DtestFailureIgnore"
    r"|(?:-x|--exclude-task) :?test\b|--collect-only|--co(?![\w-])|--no-run\b"
    r"""|(?<!\S)-run[= ]["']?(?:NONE|XXX|\^\${1,2})["']?(?!\S)"""
)
_MUTING_KEY = (
    r"[\s-]*(?:(?:continue-on-error|continueOnError|allow_failure|soft_fail|ignore_error)"
    r": *(?:\$\{\{ *)?[\"']?(?i:true|yes|always\(\))"
    r"|(?:if|condition): *(?:\$\{\{ *)?[\"']?false\b"
    r"|when: *(?:manual|never)|ignore_outcome *= *(?i:true))"
)
_CALLS_WORKFLOW = r"uses: *[\"']?(?:\./|\S+\.ya?ml)\S*"
_LONGEST_LINE = 2000


class Step(NamedTuple):
    path: str
    command: str  # without whatever mutes it
    runner: str
    muted_at: tuple[int, str] | None  # the line that keeps it from failing


class _Line(NamedTuple):
    number: int
    text: str  # with its continuations, without a comment
    depth: int
    parent: int | None  # the index of the line that it is indented under


def weakened_pipelines(
    edits: Sequence[Edit], untouched: Callable[[], Iterable[Edit]]
) -> Iterator[Finding]:
    """`untouched` gives the other pipeline files, in which a removed step may still run."""
    before = [step for path, old, _ in edits for step in _steps(path, old)]
    after = [step for path, _, new in edits for step in _steps(path, new)]
    was, now = ([step for step in steps if not step.muted_at] for steps in (before, after))
    commands, runners = (
        Counter(getattr(step, key) for step in was) - Counter(getattr(step, key) for step in now)
        for key in ("command", "runner")
    )
    muted_before = Counter(step.command for step in before if step.muted_at)
    muted = [step for step in after if step.muted_at]
    for step in muted if len(muted) > muted_before.total() else ():
        is_new = step.command not in muted_before and step.runner in runners
        if step.muted_at and (step.command in commands or is_new):
            line, text = step.muted_at
            message = f"failing tests no longer fail `{step.command}`"
            yield rules.CI_IGNORED.finding(message, path=step.path, line=line, excerpt=text)

    for step in _removed(edits, before, after, untouched):
        yield rules.CI_REMOVED.finding(f"`{step.command}` no longer runs", path=step.path)


def _removed(
    edits: Sequence[Edit],
    before: list[Step],
    after: list[Step],
    untouched: Callable[[], Iterable[Edit]],
) -> list[Step]:
    old_commands, new_commands = ({step.command for step in steps} for steps in (before, after))
    gained = {step.runner for step in after if step.command not in old_commands}
    calls = compiled(_CALLS_WORKFLOW).findall
    if gained - {step.runner for step in before} or any(
        len(calls(new)) > len(calls(old)) for _, old, new in edits
    ):
        return []  # the tests are now run in another way
    lost = [
        step
        for step in before
        if not step.muted_at and step.command not in new_commands and step.runner not in gained
    ]
    if not lost:
        return []
    elsewhere = [step for path, _, text in untouched() for step in _steps(path, text)]
    # A whole file may go when another service has taken over; a step needs its own twin.
    deleted = {path for path, _, new in edits if not new and not path.startswith(".github/")}
    return [
        step
        for step in lost
        if not any(
            other.runner == step.runner if step.path in deleted else other.command == step.command
            for other in elsewhere
            if not other.muted_at and _is_yaml(other.path)
        )
    ]


def _is_yaml(path: str) -> bool:
    return path.endswith((".yml", ".yaml"))


def _one_key_a_line(text: str) -> str:
    """Lay out JSON that was saved on a single line."""
    if "\n" not in text.strip():
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text), indent=1)
    return text


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    above: list[int] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = compiled(r"(?:^|\s)#.*|^\s*//.*").sub("", raw[:_LONGEST_LINE]).rstrip()
        if lines and lines[-1].text.endswith("\\"):
            joined = f"{lines[-1].text[:-1]} {line.strip()}"[:_LONGEST_LINE]
            lines[-1] = lines[-1]._replace(text=joined)
        elif line:
            # A list's dash may stand level with its key, and its item's keys two further in.
            depth = len(line) - len(line.lstrip()) + line.lstrip().startswith("- ")
            while above and lines[above[-1]].depth >= depth:
                above.pop()
            lines.append(_Line(number, line, depth, above[-1] if above else None))
            above.append(len(lines) - 1)
    return lines


def _steps(path: str, text: str) -> Iterator[Step]:
    lines = _lines(_one_key_a_line(text) if path.endswith("package.json") else text)
    muting: dict[int | None, _Line] = {}
    named: set[int | None] = set()
    exits: dict[int | None, _Line] = {}
    for index, line in enumerate(lines):
        owner = index if line.text.lstrip().startswith("- ") else line.parent
        if compiled(_MUTING_KEY).match(line.text) and not any(
            "rules:" in lines[i].text for i in _ancestors(lines, index)
        ):
            muting[owner] = line
        if compiled(_NAMED_AS_TESTS).match(line.text):
            named.add(owner)

    muting |= _unused_templates(path, lines)
    on_demand = _manual_trigger(lines)

    for index, line in enumerate(lines):
        key, command = _split(line)
        if command == "exit 0" and not key and not path.lower().endswith("makefile"):
            exits[line.parent] = line
        match = compiled(_RUNS_TESTS).search(command.lstrip("-@"))
        is_named = key == "run" and len(command) > 2 and not named.isdisjoint((index, line.parent))
        if not (match or is_named) or compiled(_NOT_A_RUN).search(command):
            continue
        chain = [index, *_ancestors(lines, index)]
        if not _holds_command(path, [_split(lines[i])[0] for i in chain]):
            continue
        mute = next((muting[i] for i in chain if i in muting), None)
        bare = _unmuted(command, match.start() if match else 0)
        if bare != command or (command.lstrip("@")[0] == "-" and not _is_yaml(path)):
            mute = line
        mute = mute or _errors_off(lines, index) or exits.get(line.parent) or on_demand
        yield Step(
            path,
            " ".join(bare.strip("-@\"', ").split()),
            match.lastgroup or "" if match else "other",
            mute and (mute.number, mute.text),
        )


def _unmuted(command: str, runner: int) -> str:
    """A command without what mutes the runner at that offset; what mutes another part stays."""

    def kept(mute: re.Match[str]) -> str:
        between = command[runner : mute.start()]
        return mute[0] if not between or between.count("(") > between.count(")") else ""

    return compiled(_MUTED_COMMAND).sub(kept, command)


def _unused_templates(path: str, lines: list[_Line]) -> dict[int | None, _Line]:
    """GitLab runs no job whose name starts with a dot, unless another job builds on it."""
    if not path.endswith(".gitlab-ci.yml"):
        return {}
    names = Counter(name for line in lines for name in compiled(r"\.[\w:-]*\w").findall(line.text))
    return {
        index: line
        for index, line in enumerate(lines)
        if line.text.endswith(":") and names[line.text[:-1]] == 1
    }


def _manual_trigger(lines: list[_Line]) -> _Line | None:
    """A workflow's `on:`, if only a person can start it."""
    for index, line in enumerate(lines):
        key, inline = _split(line)
        if key == "on" and line.parent is None:
            events = " ".join([inline, *(below.text for below in lines if below.parent == index)])
            return line if compiled(r"\w+").findall(events) == ["workflow_dispatch"] else None
    return None


def _split(line: _Line) -> tuple[str | None, str]:
    match = compiled(_KEY).match(line.text)
    assert match  # every part of the pattern is optional
    return match["quoted"] or match["key"], line.text[match.end() :]


def _ancestors(lines: list[_Line], index: int) -> Iterator[int]:
    while (parent := lines[index].parent) is not None:
        yield parent
        index = parent


def _holds_command(path: str, keys: list[str | None]) -> bool:
    """Whether a line is a command, given its key and those that it stands under."""
    nearest = next(filter(None, keys), "")
    if path.endswith("package.json"):
        return "scripts" in keys[1:]
    if _is_yaml(path) or path.endswith(".ini"):
        return nearest in _COMMAND_KEYS or nearest.endswith("_script")
    return keys[0] is None


def _errors_off(lines: list[_Line], index: int) -> _Line | None:
    """The line that lets the next one's status stand for a command's, if there is one."""
    after = lines[index + 1 : index + 2]
    if not after or after[0].depth != lines[index].depth:
        return None
    if after[0].text.strip() == "exit 0":
        return after[0]
    is_read = compiled(r"\$\?|PIPESTATUS|\|\|").search(lines[index].text + after[0].text)
    above = lines[index - 1]
    return above if above.text.strip() == "set +e" and not is_read else None
