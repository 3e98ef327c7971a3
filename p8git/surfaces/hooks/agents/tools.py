"""Before a tool: working out what the call would do, and asking the guard."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from p8git import agents
from p8git.core.errors import CannotJudge
from p8git.guard.context import Context, live_context
from p8git.guard.decide import judge_command, judge_path, judge_tool
from p8git.guard.decision import Decision, strictest
from p8git.judge.force import law_on_disk
from p8git.surfaces.hooks.agents.events import Event, first_text, parse_object

Arguments = Mapping[str, Any]


def before_tool(event: Event, skill: str | None) -> Decision:
    tool, arguments = _call(event)
    kind = _kind(event, tool, arguments)
    cwd = event.folders[0]
    if kind == "shell":
        cwd = os.path.join(cwd, first_text(arguments, _keys("folder")))

    repo = event.open_repo()
    if repo is None:
        root = event.folders[-1]
        return _judge(Context(law_on_disk(root), root, cwd, skill=skill), tool, kind, arguments)
    with repo:
        context = live_context(repo, skill, cwd)
        decision = _judge(context, tool, kind, arguments)
        if not decision.allowed:
            from p8git.guard.log import record

            subject = (
                _command(arguments) if kind == "shell" else " ".join([tool, *_paths(arguments)])
            )
            record(repo, decision, subject, event.agent.name, context.law)
        return decision


def _keys(role: str) -> list[str]:
    return list(dict.fromkeys(" ".join(a.arguments.get(role, "") for a in agents.every()).split()))


def _kind(event: Event, tool: str, arguments: Arguments) -> str | None:
    """Shell, read, search, list, write, delete or patch; None for any other tool."""
    tables = (pair for agent in agents.every() for pair in agent.tools.items())
    kind = next((kind for kind, names in tables if tool.lower() in names.split()), None)
    if kind == "write" and arguments.get("command") == "view":
        return "read"
    # An MCP server's `create` need not be about files.
    has_subject = "command" in arguments if kind == "shell" else _paths(arguments)
    return None if event.name in event.agent.mcp_events and not has_subject else kind


def _call(event: Event) -> tuple[str, Arguments]:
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
        is_patch = arguments.startswith("***")
        arguments = {"command": arguments} if is_patch else parse_object(arguments, "its arguments")
    if not tool or not isinstance(arguments, dict):
        raise CannotJudge("the hook's input lacks a tool's name or its arguments.")
    return tool, arguments


def _judge(context: Context, tool: str, kind: str | None, arguments: Arguments) -> Decision:
    texts = [value for value in arguments.values() if isinstance(value, str)]
    return strictest(*_by_kind(context, kind, arguments), judge_tool(context, tool, texts))


def _by_kind(context: Context, kind: str | None, arguments: Arguments) -> Iterator[Decision]:
    paths = _paths(arguments)
    if kind == "shell":
        yield judge_command(context, _command(arguments))
    elif kind == "patch":
        yield from _patch(context, first_text(arguments, ("command", "input", "patch")))
    elif kind == "search":
        if not arguments:
            raise CannotJudge("the search tool has no arguments.")
        yield _search(context, paths, arguments)
    elif kind == "list":
        pattern = first_text(arguments, ("pattern", "glob_pattern"))
        listed = (os.path.join(path, pattern) or "." for path in paths or [""])
        yield from (judge_path(context, path, "list") for path in listed)
    elif kind:
        paths = paths or _paths(arguments, ("include",))  # a tool that reads by globs
        if not paths:
            raise CannotJudge("the tool's arguments name no file.")
        operations: dict[str, Literal["write", "delete"]] = {"write": "write", "delete": "delete"}
        operation = operations.get(kind) or "read"
        text = _new_text(arguments) if kind == "write" else ""
        yield from (judge_path(context, path, operation, text) for path in paths)


def _command(arguments: Arguments) -> str:
    command = arguments.get("command", arguments.get("cmd"))
    if isinstance(command, list) and all(isinstance(word, str) for word in command):
        import shlex

        return shlex.join(command)
    if not isinstance(command, str):
        raise CannotJudge("the shell tool's arguments hold no command.")
    return command


def _paths(arguments: Arguments, keys: Sequence[str] = ()) -> list[str]:
    values = (arguments.get(key) for key in keys or _keys("path"))
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [path for paths in lists for path in paths if isinstance(path, str) and path]


def _new_text(arguments: Arguments) -> str:
    edits = arguments.get("edits")
    parts = [arguments, *(edits if isinstance(edits, list) else ())]
    return "\n".join(first_text(part, _keys("text")) for part in parts if isinstance(part, dict))


def _search(context: Context, paths: list[str], arguments: Arguments) -> Decision:
    """Judged as the command that does the same."""
    import shlex

    only = first_text(arguments, ("glob", "include", "include_pattern", "type"))
    words = ["rg", *(["-g", only] if only else []), "-e", "pattern", "--", *(paths or ["."])]
    return judge_command(context, shlex.join(words))


def _patch(context: Context, patch: str) -> Iterator[Decision]:
    from p8git.guard.patches import patched_files

    files = patched_files(patch)
    if not files:
        raise CannotJudge("the patch names no file.")
    for file in files:
        yield judge_path(context, file.path, "delete" if file.deleted else "write", file.added)
