"""What the layers below `p8git/agents` may know of an agent. They get it from the vocabulary."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

Json = dict[str, Any]


class KnownAgent(Protocol):
    """Paths are from the project's root. Settings count in the home folder too."""

    name: str
    hooks_file: str
    hooks_folder: str = ""  # every file in it is read for hooks
    overrides: Sequence[str] = ()  # other settings that can switch its hooks off
    off_switches: Mapping[str, bool] = {}  # by dotted key: whether it is a true value that does so
    rule_file: str = ""  # holds p8's instructions, for an agent that has its own format for them
    credentials: Sequence[str] = ()  # from the home folder
    project_variable: str = ""  # set for its hooks, to the project's folder
    shell_variables: Sequence[str] = ()  # stand for that folder in its commands
    notices: Sequence[str] = ()  # how the texts start that it logs as if the user had said them
    injected_tags: str = ""  # a pattern for the tags that it puts into the user's turns

    @property
    def hooks_place(self) -> str:
        return self.hooks_folder or self.hooks_file

    def spoken(self, record: Json) -> Json | None:
        """A record of its log as a chat message: empty if nobody spoke, None if not its own."""
        return None
