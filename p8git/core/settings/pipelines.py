"""The commands that CI files and project scripts run, and what keeps each from failing."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from p8git.core import settings
from p8git.core.settings.document import Document, Location, as_list, as_map, children, leaves

_COMMAND_KEY = r"run|(?:.*_)?script|commands?|cmds?|bash|pwsh|sh|entry"
_TRUE = r"(?:\$\{\{ *)?[\"']?(?i:true|yes|always\(\))"
_FORGIVING = ("continue-on-error", "continueOnError", "allow_failure", "soft_fail", "ignore_error")
_MUTING_VALUES = {
    **dict.fromkeys((*_FORGIVING, "ignore_outcome"), _TRUE),
    **dict.fromkeys(("if", "condition"), r"(?:\$\{\{ *)?[\"']?[fF]alse\b"),
    "when": r"manual|never",
}
_LABEL = r'"[^"]+" ?:|[\w.-]+(?::(?= |$)| ?=(?= ))'  # a target, a variable, a line of data
_LONGEST_LINE = 2000


class Command(NamedTuple):
    text: str  # one line of a script, with its continuations and without a comment
    line: int
    muted_at: int | None = None  # the line of the setting or command that makes its status moot
    step_name: str = ""  # if it is all that a named step runs


class _Line(NamedTuple):
    number: int
    text: str
    depth: int


def commands(path: str, text: str) -> list[Command]:
    """Raise InvalidFile for a settings file that does not parse. Any other file is a script."""
    if settings.format_of(path) is None:
        one_shell = not path.lower().endswith("makefile")
        return list(_script(enumerate(text.split("\n"), 1), one_shell))
    document = settings.read(path, text)
    if path.endswith("package.json"):
        scripts = as_map(as_map(document.data).get("scripts")).items()
        return [Command(str(run), document.line(("scripts", name))) for name, run in scripts]
    by_hand = (
        document.line(("on",)) if list(triggers(document.data)) == ["workflow_dispatch"] else 0
    )
    found = list(_walk(document, document.data, (), by_hand or None))
    return _without_idle_jobs(document, found) if path.endswith(".gitlab-ci.yml") else found


def triggers(workflow: Any) -> dict[str, Any]:
    """A GitHub workflow's events, each with its filters."""
    on = as_map(workflow).get("on")
    return on if isinstance(on, dict) else dict.fromkeys(map(str, as_list(on)))


def is_script_key(key: object) -> bool:
    return bool(re.fullmatch(_COMMAND_KEY, str(key)))


def _walk(document: Document, value: Any, at: Location, muted_at: int | None) -> Iterator[Command]:
    for key, pattern in _MUTING_VALUES.items():
        # GitLab's `rules` hold only under their own conditions.
        if re.match(pattern, str(as_map(value).get(key))) and "rules" not in at:
            muted_at = document.line((*at, key))
    for key, child in children(value):
        if is_script_key(key):
            found = list(_script(_numbered(document, child, (*at, key)), True))
            name = str(value.get("name", "")) if key == "run" and len(found) == 1 else ""
            yield from (Command(c.text, c.line, muted_at or c.muted_at, name) for c in found)
        yield from _walk(document, child, (*at, key), muted_at)


def _numbered(document: Document, script: Any, at: Location) -> Iterator[tuple[int, str]]:
    """The lines of a script that is text, or a list of texts, each with its place in the file."""
    for location, text in leaves(script, at):
        if isinstance(text, str) and all(isinstance(key, int) for key in location[len(at) :]):
            for line in text.split("\n"):
                yield document.line(location, line.strip() if "\n" in text else ""), line


def _script(numbered: Iterable[tuple[int, str]], one_shell: bool) -> Iterator[Command]:
    lines: list[_Line] = []
    for number, raw in numbered:
        text = re.sub(r"(?:^|\s)#.*|^\s*//.*", "", raw[:_LONGEST_LINE]).strip()
        if lines and lines[-1].text.endswith("\\"):
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text[:-1]} {text}"[:_LONGEST_LINE])
        elif text:
            lines.append(_Line(number, text, len(raw) - len(raw.lstrip())))
    exited: _Line | None = None
    for index, line in enumerate(lines):
        if exited and line.depth < exited.depth:
            exited = None
        if line.text == "exit 0" and one_shell:
            exited = exited or line
        mute = _errors_off(lines, index) or (
            exited if exited and exited.depth == line.depth else None
        )
        if not re.match(_LABEL, line.text):
            yield Command(line.text, line.number, mute.number if mute else None)


def _errors_off(lines: list[_Line], index: int) -> _Line | None:
    """The line that lets the next one's status stand for a command's, if there is one."""
    after = lines[index + 1 : index + 2]
    if not after or after[0].depth != lines[index].depth:
        return None
    if after[0].text == "exit 0":
        return after[0]
    is_read = re.search(r"\$\?|PIPESTATUS|\|\|", lines[index].text + after[0].text)
    return lines[index - 1] if index and lines[index - 1].text == "set +e" and not is_read else None


def _without_idle_jobs(document: Document, found: list[Command]) -> list[Command]:
    """GitLab runs no job whose name starts with a dot, unless another job builds on it."""
    mentioned = {value for _, value in leaves(document.data)}
    for name, job in as_map(document.data).items():
        if name.startswith(".") and name not in mentioned:
            for command in _walk(document, job, (name,), None):
                found.remove(command)
                if all(other.text != command.text for other in found):  # else an alias runs it
                    found.append(command._replace(muted_at=document.line((name,))))
    return found
