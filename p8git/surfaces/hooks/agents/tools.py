"""Before a tool: asking the guard about what the call would do."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import Literal

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.guard.context import Context, live_context
from p8git.guard.decide import judge_command, judge_edits, judge_path, judge_tool
from p8git.guard.decision import Decision, strictest
from p8git.guard.edits import Edit
from p8git.judge.force import law_on_disk
from p8git.surfaces.hooks.agents.calls import Call, read_call
from p8git.surfaces.hooks.agents.events import Event, first_text


def before_tool(event: Event, skill: str | None) -> Decision:
    call, cwd = read_call(event), event.folders[0]
    if call.kind == "shell":
        cwd = os.path.join(cwd, call.text("folder"))
    with closing(event.repos()) as repos:
        nearest = next(repos, None)
        if nearest is None:
            root = event.folders[-1]
            return _judge(Context(law_on_disk(root), root, cwd, skill=skill), call)
        decision = _judge_in(nearest, event, call, skill, cwd)
        # To run a command from another repository is no way round the project's law.
        for project in () if decision.decision == "deny" else repos:
            if (other := _judge_in(project, event, call, skill, cwd, "deny")).decision == "deny":
                return other
    return decision


def _judge_in(
    repo: Repo, event: Event, call: Call, skill: str | None, cwd: str, logged: str = "ask deny"
) -> Decision:
    context = live_context(repo, skill, cwd)
    decision = _judge(context, call)
    if decision.decision in logged:
        from p8git.guard.log import record

        record(repo, decision, call.subject, event.agent.name, context.law)
    return decision


def _judge(context: Context, call: Call) -> Decision:
    texts = [value for value in call.arguments.values() if isinstance(value, str)]
    return strictest(*_by_kind(context, call), judge_tool(context, call.tool, texts))


def _by_kind(context: Context, call: Call) -> Iterator[Decision]:
    match call.kind:
        case "shell":
            yield judge_command(context, call.command)
        case "patch":
            yield from _patch(context, call.text("patch"))
        case "search":
            yield _search(context, call)
        case "list":
            pattern = first_text(call.arguments, ("pattern", "glob_pattern"))
            listed = (os.path.join(path, pattern) or "." for path in call.paths() or [""])
            yield from (judge_path(context, path, "list") for path in listed)
        case "write":
            yield from _write(context, call)
        case "read" | "delete":
            operation: Literal["read", "delete"] = "read" if call.kind == "read" else "delete"
            paths = call.paths() or call.paths(["include"])  # a tool that reads by globs
            yield from (judge_path(context, _named(path), operation) for path in paths or [""])
            if operation == "delete":
                yield judge_edits(context, [Edit(path, deleted=True) for path in paths])


def _named(path: str) -> str:
    if not path:
        raise CannotJudge("the tool's arguments name no file.")
    return path


def _write(context: Context, call: Call) -> Iterator[Decision]:
    edits = call.edits
    for path in dict.fromkeys(edit.path for edit in edits):
        text = "\n".join(edit.new or "" for edit in edits if edit.path == path)
        yield judge_path(context, _named(path), "write", text, edits_follow=True)
    yield judge_edits(context, edits)


def _search(context: Context, call: Call) -> Decision:
    """Judged as the command that does the same."""
    import shlex

    if not call.arguments:
        raise CannotJudge("the search tool has no arguments.")
    only = first_text(call.arguments, ("glob", "include", "include_pattern", "type"))
    words = ["rg", *(["-g", only] if only else []), "-e", "pattern", "--", *(call.paths() or ["."])]
    return judge_command(context, shlex.join(words))


def _patch(context: Context, patch: str) -> Iterator[Decision]:
    from p8git.guard.patches import patched_files

    files = patched_files(patch)
    if not files:
        raise CannotJudge("the patch names no file.")
    for file in files:
        operation: Literal["write", "delete"] = "delete" if file.deleted else "write"
        yield judge_path(context, file.path, operation, file.added, edits_follow=True)
    yield judge_edits(context, [edit for file in files for edit in file.edits])
