"""Hiding secrets in text that is about to be shown."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from p8git.checks.secrets.scan import scan
from p8git.checks.secrets.secret import Secret
from p8git.core.regexes import compiled

if TYPE_CHECKING:
    from p8git.core.law.law import Law

MASK = "********"
# What touches a secret may be more of it, in a format newer than its pattern.
_MORE = r"(?:[\w+!#%^*~=-]|[./|](?=[\w+=-]))*"
_SHORTEST = 3


class Known:
    """Values that are secret somewhere, and so are hidden where nothing gives them away."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = {value for value in values if len(value) >= _SHORTEST}
        self._lengths: dict[str, set[int]] = {}  # by the value's start
        for value in self._values:
            self._lengths.setdefault(value[:_SHORTEST], set()).add(len(value))

    def hidden_in(self, text: str) -> str:
        parts, shown = [], 0
        for at in range(len(text) if self._values else 0):
            for length in self._lengths.get(text[at : at + _SHORTEST], ()):
                if at + length > shown and (value := text[at : at + length]) in self._values:
                    parts += [text[shown:at], MASK * (at >= shown), "\n" * value.count("\n")]
                    shown = at + length
        return "".join([*parts, text[shown:]])


def mask(text: str, law: "Law | None" = None, path: str | None = None) -> str:
    """Return `text` without the value of any secret in it. `path` is the file that it is from."""
    secrets = scan(text, path, law.config["secrets"]["patterns"] if law else ())
    return Known(secret.value for secret in secrets).hidden_in(hide(text, secrets, 0, len(text)))


def hide(text: str, secrets: Iterable[Secret], start: int, end: int) -> str:
    """Return `text[start:end]` with `secrets` (in order) masked. Lines keep their numbers."""
    parts = []
    for secret in secrets:
        if secret.end > start and secret.start < end:
            breaks = text.count("\n", max(secret.start, start), min(secret.end, end))
            parts += [text[start : secret.start], MASK, "\n" * breaks]
            more = compiled(_MORE).match(text, secret.end, max(end, secret.end))
            start = max(start, more.end() if more else secret.end)
    return "".join([*parts, text[start:end]])
