"""The agents' payloads, read into one shape."""

import json
import os
import sys
from collections.abc import Generator, Mapping, Sequence
from typing import IO, Any, NamedTuple

from p8git import agents
from p8git.agents.protocol import Agent, Moment, Reply
from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.text import decode

_MAX_PAYLOAD_BYTES = 32 << 20  # some send the whole of a file that is about to be read


class Event(NamedTuple):
    agent: Agent  # whose protocol the answer must follow
    moment: Moment
    name: str = ""  # the agent's own name for the event, in lower case
    payload: Mapping[str, Any] = {}

    def text(self, *keys: str) -> str:
        return first_text(self.payload, keys)

    @property
    def folders(self) -> list[str]:
        """Where the agent is, then where its project may be."""
        roots = self.payload.get("workspace_roots")
        named = [self.text("cwd"), *(roots if isinstance(roots, list) else ())]
        named += (os.environ.get(agent.project_variable) for agent in agents.every())
        return [f for f in named if isinstance(f, str) and os.path.isdir(f)] or [os.getcwd()]

    def carry_on(self, warning: str = "") -> Reply:
        if warning:
            print(warning, file=sys.stderr)
        return self.agent.carry_on(self.name, warning)

    def repos(self) -> Generator[Repo, None, None]:
        """Each repository that uses p8, nearest first; failing that, the one that the agent is in.

        The hook's own folder counts too: some agents say only where a command is to run.
        """
        opened: list[Repo] = []
        governed: list[Repo] = []
        plain = None
        try:
            for folder in dict.fromkeys(map(os.path.realpath, [*self.folders, os.getcwd()])):
                if any(folder == repo.root for repo in opened) or not (repo := _open(folder)):
                    continue
                opened.append(repo)
                if not (repo.has_worktree and os.path.exists(f"{repo.root}/.p8.yaml")):
                    is_named = folder in map(os.path.realpath, self.folders)
                    plain = plain or (repo if repo.has_worktree and is_named else None)
                elif all(repo.common_dir != other.common_dir for other in governed):
                    governed.append(repo)
                    yield repo
            if plain and not governed:
                yield plain
        finally:
            for repo in opened:
                repo.close()


def _open(folder: str) -> Repo | None:
    try:
        return Repo(folder, ahead=())
    except CannotJudge:
        if _in_checkout(folder):
            raise  # git is missing or refuses it; the law there must not lapse
        return None


def _in_checkout(folder: str) -> bool:
    parent = os.path.dirname(os.path.abspath(folder))
    has_law = all(os.path.exists(os.path.join(folder, name)) for name in (".git", ".p8.yaml"))
    return has_law or (parent != os.path.abspath(folder) and _in_checkout(parent))


def first_text(values: Mapping[str, Any], keys: Sequence[str]) -> str:
    return next((value for key in keys if isinstance(value := values.get(key), str) and value), "")


def read_event(installed_for: Agent, stream: IO[bytes]) -> Event:
    """Agents run one another's hooks, so every hook knows every agent's names."""
    data = stream.read(_MAX_PAYLOAD_BYTES + 1)
    if len(data) > _MAX_PAYLOAD_BYTES:
        raise CannotJudge("the hook's input is over the limit of 32 MB.")
    # On Windows, one may send two byte order marks.
    payload = parse_object(decode(data).lstrip("\ufeff"), "the hook's input")
    name = first_text(payload, ("hook_event_name", "hookEventName")).lower()
    every = agents.every()
    sender = next((a for a in every if a.sent(payload, installed_for.name)), installed_for)
    known = {
        e.lower(): moment for a in every for e, moment in {**a.events, **a.other_events}.items()
    }
    return Event(sender, known.get(name, "other") if name else _moment(payload), name, payload)


def parse_object(text: str, what: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise CannotJudge(f"{what} is not valid JSON.") from None
    if not isinstance(value, dict):
        raise CannotJudge(f"{what} is not a JSON object.")
    return value


def _moment(payload: Mapping[str, Any]) -> Moment:
    """For an event with no name. What is no turn's start or end is judged as a tool."""
    if payload.keys() & {"stopReason", "stop_hook_active", "stopHookActive", "loop_count"}:
        return "end"
    if payload.keys() & {"toolName", "tool_name", "toolArgs", "tool_input", "command"}:
        return "tool"
    return "start" if "prompt" in payload else "tool"
