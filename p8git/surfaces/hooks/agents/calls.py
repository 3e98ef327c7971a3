"""What a call of an agent's tool would do, whatever the agent calls it.

A tool's kind is shell, read, search, list, write, delete or patch. An argument's role is one of:

path        a file or a folder, or a list of them
content     a file's whole new text
old, new    a piece that is replaced, and its replacement; `everywhere`, if not just once
edits       a list of mappings, each with its own `old`, `new` and maybe `path`
patch       the text of a patch
task        a mapping that holds the command and its `args`
folder      where a command runs
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git import agents
from p8git.agents.protocol import Json
from p8git.core.errors import CannotJudge
from p8git.guard.edits import Edit
from p8git.surfaces.hooks.agents.events import Event, first_text, parse_object


class Call(NamedTuple):
    tool: str
    kind: str | None
    arguments: Json
    path_mark: str = ""

    def text(self, role: str) -> str:
        return first_text(self.arguments, _keys(role))

    @property
    def command(self) -> str:
        task = next(
            (v for key in _keys("task") if isinstance(v := self.arguments.get(key), dict)), {}
        )
        command = task.get("command", self.arguments.get("command", self.arguments.get("cmd")))
        if isinstance(command, str):
            return " ".join([command, *_quoted(task.get("args") or ())])
        if not (isinstance(command, list) and all(isinstance(word, str) for word in command)):
            raise CannotJudge("the shell tool's arguments hold no command.")
        return " ".join(_quoted(command))

    def paths(self, keys: Sequence[str] = ()) -> list[str]:
        values = (self.arguments.get(key) for key in keys or _keys("path"))
        lists = (value if isinstance(value, list) else [value] for value in values)
        named = (path for paths in lists for path in paths if isinstance(path, str) and path)
        return [path.removeprefix(self.path_mark) for path in named]

    @property
    def edits(self) -> list[Edit]:
        """In the order in which they are made."""
        lists = (
            value for key in _keys("edits") if isinstance(value := self.arguments.get(key), list)
        )
        parts = [
            self._replace(arguments=p) for listed in lists for p in listed if isinstance(p, dict)
        ]
        is_one_too = not parts or self.text("content") or self.text("new")
        return [
            part._edit(path)
            for part in ([self, *parts] if is_one_too else parts)
            for path in part.paths() or self.paths() or [""]
        ]

    def _edit(self, path: str) -> Edit:
        whole = any(isinstance(self.arguments.get(key), str) for key in _keys("content"))
        everywhere = any(self.arguments.get(key) is True for key in _keys("everywhere"))
        new = self.text("content") or self.text("new")
        return Edit(path, new, None if whole else self.text("old"), everywhere)

    @property
    def subject(self) -> str:
        """For the guard's log."""
        paths = [edit.path for edit in self.edits] if self.kind == "write" else self.paths()
        return (
            self.command if self.kind == "shell" else " ".join([self.tool, *dict.fromkeys(paths)])
        )


def read_call(event: Event) -> Call:
    tool, arguments = _named(event)
    tables = (pair for agent in agents.every() for pair in agent.tools.items())
    kind = next((kind for kind, names in tables if tool.lower() in names.split()), None)
    call = Call(tool, kind, arguments, event.agent.path_mark)
    if kind == "write" and arguments.get("command") == "view":
        return call._replace(kind="read")
    if kind == "write" and not call.paths() and call.text("patch").lstrip().startswith("***"):
        return call._replace(kind="patch")  # under the name of another agent's edit tool
    # An MCP server's `create` need not be about files.
    has_subject = "command" in arguments if kind == "shell" else call.paths()
    is_foreign = event.name in event.agent.mcp_events and not has_subject
    return call._replace(kind=None) if is_foreign else call


def _keys(role: str) -> list[str]:
    return list(dict.fromkeys(" ".join(a.arguments.get(role, "") for a in agents.every()).split()))


def _quoted(words: Sequence[object]) -> Iterator[str]:
    if words:
        import shlex

        yield from (shlex.quote(str(word)) for word in words)


def _named(event: Event) -> tuple[str, Json]:
    """The tool's name and arguments. An event that is about one tool names none."""
    payload, tool = event.payload, event.text("tool_name", "toolName")
    if not tool and "command" in payload:
        return "Shell", {"command": payload["command"]}
    if not tool and "file_path" in payload:
        return "Read", {"file_path": payload["file_path"]}
    arguments = payload.get("tool_input", payload.get("toolArgs"))
    if arguments in (None, ""):  # some tools take none; one that needs them is denied later
        arguments = {}
    elif isinstance(arguments, str):
        is_patch = arguments.lstrip().startswith("***")
        arguments = {"command": arguments} if is_patch else parse_object(arguments, "its arguments")
    if not tool or not isinstance(arguments, dict):
        raise CannotJudge("the hook's input lacks a tool's name or its arguments.")
    return tool, arguments
