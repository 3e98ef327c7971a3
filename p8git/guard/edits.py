"""What a tool or a command would do to a file's content."""

from collections.abc import Callable
from typing import NamedTuple


class Edit(NamedTuple):
    """With only a path: the file is written, with a content that cannot be known."""

    path: str
    new: str | None = None
    old: str | None = None  # what `new` replaces: None for the whole file, "" to append
    everywhere: bool = False  # in each place that has `old`, and not only the first
    deleted: bool = False
    copy_of: str | None = None

    def placed(self, absolute: Callable[[str], str]) -> "Edit":
        source = self.copy_of and absolute(self.copy_of)
        return self._replace(path=absolute(self.path), copy_of=source)
