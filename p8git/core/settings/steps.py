"""Which of a pipeline's checks a change removes, or lets fail unnoticed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from p8git.core import settings
from p8git.core.git.change import Change
from p8git.core.lines import beyond, text_of
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import leaves, line_at
from p8git.core.settings.pipelines import scripts
from p8git.core.settings.scripts import Call, calls

Texts = tuple[str, str, str]  # a path, and its text before and after

_NOT_A_RUN = (
    r"\b(?:pip3?|pipx|uv|tool|conda|apt|apt-get|brew|npm|yarn|pnpm|go|cargo) (?:install|add|i)\b"
    r"|^(?:sudo )?(?:echo|printf|which|type|command -v|rm|mkdir|cd|cp|mv|chmod|cat|tee|ls)\b"
    r"|^(?:grep|git) |\b(?:curl|wget) "
    r"|\brustup (?!run)|--version|^[\"']?(?:true|:|exit 0|sleep \d+)?[\"']?$"
)
_LONGEST = 2000  # characters of a command
_CI_PLACES = (".github/workflows", ".gitlab-ci.yml", ".circleci", ".pre-commit-config.yaml")


class Tools(NamedTuple):
    """The programs whose steps a check follows. The values are patterns."""

    families: dict[str, str]  # a step may be replaced by another of its family
    muting_options: str
    step_name: str = "(?!)"  # what a step may be called that runs one in some unknown way
    has_actions: bool = False  # whether `families` also names actions and hooks
    other_tasks: str = "(?!)"  # those that run one to some other end than checking


class Step(NamedTuple):
    path: str
    command: str  # without whatever mutes it
    family: str
    line: int
    muted_at: int | None  # the line that keeps it from failing
    excerpt: str  # that line, or else its own


def steps(path: str, text: str, tools: Tools) -> Iterator[Step]:
    families = "|".join(f"(?P<{name}>{pattern})" for name, pattern in tools.families.items())
    runs = re.compile(rf"(?<![\w.@=:-])(?:{families})(?![\w/@=<>~\[.:-])")

    def is_known(code: str) -> bool:
        return any(runs.search(_tidy(line)) for line in code.replace("\\\n", " ").split("\n"))

    for script in (s for s in scripts(path, text) if not re.search(tools.other_tasks, s.task)):
        found: list[Call] = []
        if script.is_action:
            found = [Call(script.text, 0)] if tools.has_actions and is_known(script.text) else []
        elif is_known(script.text):
            found = list(calls(script.text, script.shell, is_known))
        elif re.fullmatch(tools.step_name, script.name) and "\n" not in script.text.strip():
            found = list(calls(script.text, script.shell, _is_run))[:1]
        for call in (call for call in found if _is_run(call.text)):
            command, line = _tidy(call.text), script.line(call.start)
            bare = _tidy(re.sub(tools.muting_options, "", command))
            lost_at = None if call.muted_at is None else script.line(call.muted_at)
            muted_at = line if bare != command else script.muted_at or lost_at
            family = (match := runs.search(command)) and match.lastgroup
            excerpt = line_at(text, muted_at or line)
            yield Step(path, bare, family or "other", line, muted_at, excerpt)


def _tidy(command: str) -> str:
    return " ".join(command[:_LONGEST].replace("\\\n", " ").split())


def _is_run(command: str) -> bool:
    return not re.search(_NOT_A_RUN, _tidy(command))


class Steps:
    """Those of some edited files, each of which parses both before and after."""

    def __init__(self, edits: Sequence[Texts], tools: Tools) -> None:
        self._edits, self._tools = edits, tools
        # Most edits are to versions and dependencies, and the shell's parser is slow to load.
        if all(_meaning(path, old) == _meaning(path, new) for path, old, new in edits):
            edits = ()
        self.before = [step for path, old, _ in edits for step in steps(path, old, tools)]
        self.after = [step for path, _, new in edits for step in steps(path, new, tools)]

    def muted(self) -> Iterator[Step]:
        """Those whose failure used to count."""
        return _muted(self.before, self.after)

    def removed(self, change: Change) -> list[Step]:
        """Those that nothing takes the place of."""
        untouched = partial(untouched_steps, change, self._tools)
        return _removed(self._edits, self.before, self.after, untouched)

    def rewritten(self) -> Iterator[tuple[Step, Step]]:
        """Each enforced step that is gone, with the likest new one of its family."""
        was, now = ([s for s in side if not s.muted_at] for side in (self.before, self.after))
        gone, come = beyond(was, now, _command), beyond(now, was, _command)
        for old in gone:
            words = set(old.command.split())
            heirs = [new for new in come if (new.path, new.family) == (old.path, old.family)]
            if heirs:
                yield old, max(heirs, key=lambda new: _likeness(words, set(new.command.split())))


def _meaning(path: str, text: str) -> list[tuple[object, ...]]:
    return [(s.text, s.shell, not s.muted_at, s.name) for s in scripts(path, text)]


def _command(step: Step) -> str:
    return step.command


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)


def untouched_steps(change: Change, tools: Tools) -> Iterator[Step]:
    """The steps that CI still enforces in files which the change leaves alone."""
    touched = {file.path for file in change.files}
    for path, blob in change.head.files(*_CI_PLACES).items():
        if path not in touched and settings.format_of(path) == "yaml":
            with suppress(InvalidFile):
                yield from (s for s in steps(path, text_of(blob) or "", tools) if not s.muted_at)


def _muted(before: list[Step], after: list[Step]) -> Iterator[Step]:
    was, now = ([step for step in side if not step.muted_at] for side in (before, after))
    fewer_commands = Counter(s.command for s in was) - Counter(s.command for s in now)
    fewer_families = Counter(s.family for s in was) - Counter(s.family for s in now)
    muted_before = Counter(step.command for step in before if step.muted_at)
    muted = [step for step in after if step.muted_at]
    for step in muted if len(muted) > muted_before.total() else ():
        is_new = step.command not in muted_before and step.family in fewer_families
        if step.command in fewer_commands or is_new:
            yield step


def _removed(
    edits: Sequence[Texts],
    before: list[Step],
    after: list[Step],
    untouched: Callable[[], Iterable[Step]],
) -> list[Step]:
    old_commands, new_commands = ({step.command for step in side} for side in (before, after))
    gained = {step.family for step in after if step.command not in old_commands}
    if gained - {step.family for step in before} or any(
        _own_workflows(path, new) > _own_workflows(path, old) for path, old, new in edits
    ):
        return []  # they are now run in another way
    lost = [
        step
        for step in before
        if not step.muted_at and step.command not in new_commands and step.family not in gained
    ]
    elsewhere = list(untouched()) if lost else []
    # A whole file may go when another service has taken over; a step needs its own twin.
    deleted = {path for path, _, new in edits if not new and not path.startswith(".github/")}
    return [
        step
        for step in lost
        if not any(
            other.family == step.family if step.path in deleted else other.command == step.command
            for other in elsewhere
        )
    ]


def _own_workflows(path: str, text: str) -> int:
    """How many local actions and reusable workflows a file calls."""
    values = leaves(settings.read(path, text).data) if settings.format_of(path) == "yaml" else ()
    return sum(
        at[-1:] == ("uses",) and bool(re.match(r"\./|\S+\.ya?ml", str(v))) for at, v in values
    )
