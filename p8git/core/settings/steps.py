"""Which of a pipeline's checks a change removes, or lets fail unnoticed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from p8git.core import kinds, settings
from p8git.core.git.change import Change
from p8git.core.lines import text_of
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import leaves, line_at
from p8git.core.settings.pipelines import commands

Texts = tuple[str, str, str]  # a path, and its text before and after

_NOT_A_RUN = (
    r"\b(?:pip3?|pipx|uv|tool|conda|apt|apt-get|brew|npm|yarn|pnpm|go|cargo) (?:install|add|i)\b"
    r"[^&;]*$|^@?(?:echo|printf|which|rm|mkdir|cd|cp|mv|chmod|export)\b[^&;|]*$"
    r"|^\[[\w:.-]+\]$|--version|^(?:true|:|exit 0|sleep \d+)$"
)
_FORGIVEN = (
    r"\|\| *(?:(?:(?:/usr)?/bin/)?true\b|:|exit 0|echo\b[^;&]*$)|; *(?:true|exit 0)[\s\"']*$"
)
_CI_PLACES = (".github/workflows", ".gitlab-ci.yml", ".circleci")


class Tools(NamedTuple):
    """The programs whose steps a check follows. The values are patterns."""

    families: dict[str, str]  # a step may be replaced by another of its family
    muting_options: str
    step_name: str = "(?!)"  # what a step may be called that runs one in some unknown way


class Step(NamedTuple):
    path: str
    command: str  # without whatever mutes it
    family: str
    muted_at: int | None  # the line that keeps it from failing
    excerpt: str | None  # that line


def steps(path: str, text: str, tools: Tools) -> Iterator[Step]:
    families = "|".join(f"(?P<{name}>{pattern})" for name, pattern in tools.families.items())
    runs = re.compile(rf"(?<![\w.@=:-])(?:{families})(?![\w/@=<>~\[.:-])")
    for command, line, muted_at, name in commands(path, text):
        match = runs.search(command.lstrip("-@"))
        if (match or re.fullmatch(tools.step_name, name)) and not re.search(_NOT_A_RUN, command):
            bare = _unmuted(command, match.start() if match else 0, tools)
            ignored = command.lstrip("@").startswith("-") and settings.format_of(path) != "yaml"
            muted_at = line if ignored or bare != command else muted_at
            family = (match and match.lastgroup) or "other"
            excerpt = line_at(text, muted_at) if muted_at else None
            yield Step(path, " ".join(bare.strip("-@\"', ").split()), family, muted_at, excerpt)


def weakened_steps(edits: Sequence[Texts], change: Change, tools: Tools) -> list[Step]:
    """The steps that are now muted, then those that are gone. Both texts of each edit parse."""
    before = [step for path, old, _ in edits for step in steps(path, old, tools)]
    after = [step for path, _, new in edits for step in steps(path, new, tools)]
    removed = _removed(edits, before, after, lambda: untouched_steps(change, tools))
    return [*_muted(before, after), *removed]


def untouched_steps(change: Change, tools: Tools) -> Iterator[Step]:
    """The steps that CI still enforces in files which the change leaves alone."""
    touched = {file.path for file in change.files}
    for path, blob in change.head.files(*_CI_PLACES).items():
        if path not in touched and kinds.is_pipeline(path) and settings.format_of(path) == "yaml":
            with suppress(InvalidFile):
                yield from (s for s in steps(path, text_of(blob) or "", tools) if not s.muted_at)


def _unmuted(command: str, start: int, tools: Tools) -> str:
    """A command without what mutes the program at that offset; what mutes another part stays."""

    def kept(mute: re.Match[str]) -> str:
        between = command[start : mute.start()]
        return mute[0] if not between or between.count("(") > between.count(")") else ""

    return re.sub(f"{_FORGIVEN}|{tools.muting_options}", kept, command)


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
