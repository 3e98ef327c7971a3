"""What a skill forbids. The guard needs this of every skill, and nothing else of any."""

from collections.abc import Sequence
from typing import NamedTuple


class Fence(NamedTuple):
    """A skill's `tool_security`."""

    blacklist: Sequence[str] = ()
    denied_paths: Sequence[str] = ()
    allowed_paths: Sequence[str] = ()
    write_protection: bool = True
    max_shell_timeout: float | None = None
