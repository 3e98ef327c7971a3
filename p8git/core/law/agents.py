"""What the layers below `p8git/agents` may know of an agent. They get it from the vocabulary."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

Json = dict[str, Any]

# How p8's own messages to an agent start. Some agents take them for the user's.
BLOCKED, WARNED = "p8 check blocks this work", "p8 check has warnings about this work"
ASKED, RELAYED = "p8's auditor asks about this work", "p8 has a notice for the user"
OWN_WORDS = (BLOCKED, WARNED, ASKED, RELAYED)


class KnownAgent(Protocol):
    """Paths are from the project's root. Settings count in the home folder too."""

    name: str
    hooks_file: str  # its settings, or a script that p8 writes whole
    hooks_folder: str = ""  # every file in it is read for hooks
    overrides: Sequence[str] = ()  # other settings that can switch its hooks off; the last wins
    shared_settings: Sequence[str] = ()  # the same, but mostly about other things
    # The keys that lead to each switch, and the value that is off: a pattern, for a list's item.
    off_switches: Mapping[tuple[str, ...], bool | str] = {}
    rule_file: str = ""  # holds p8's instructions, for an agent that has its own format for them
    skill_folders: Sequence[str] = (".agents/skills",)  # the first is where p8 links the law's
    skill_keys: Sequence[str] = ("name", "description")  # it skips a skill that lacks one
    credentials: Sequence[str] = ()  # from the home folder
    project_variable: str = ""  # set for its hooks, to the project's folder
    shell_variables: Sequence[str] = ()  # stand for that folder in its commands
    notices: Sequence[str] = ()  # how the texts start that it logs as if the user had said them
    injected_tags: str = ""  # a pattern for the tags that it puts into the user's turns

    @property
    def hooks_place(self) -> str:
        return self.hooks_folder or self.hooks_file

    @property
    def has_script(self) -> bool:
        return self.hooks_file.endswith(".js")

    @property
    def switch_files(self) -> Sequence[str]:
        own = () if self.has_script else (self.hooks_file,)
        return (*own, *self.overrides, *self.shared_settings)

    def spoken(self, record: Json) -> Json | None:
        """A record of its log as a chat message: empty if nobody spoke, None if not its own."""
        return None


def switched_off(
    agent: KnownAgent, files: Sequence[str], read: Callable[[str], Any]
) -> dict[str, str]:
    """Each setting that stops the agent's hooks, with the last of `files` to give it a value."""
    found: dict[str, str] = {}
    for keys, off in agent.off_switches.items():
        values = ((file, _at(read(file), keys)) for file in reversed(files))
        file, value = next((pair for pair in values if pair[1] is not None), ("", None))
        if isinstance(off, str) and isinstance(value, list):
            found |= {f"`{keys[-1]}: {item}`": file for item in value if re.match(off, str(item))}
        elif value is off:
            found[f"`{keys[-1]}: {str(off).lower()}`"] = file
    return found


def _at(value: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
