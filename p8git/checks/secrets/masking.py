"""Hiding secrets in text that is about to be shown."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from p8git.checks.secrets.scan import scan
from p8git.checks.secrets.secret import Secret

if TYPE_CHECKING:
    from p8git.core.law.law import Law

MASK = "********"


def mask(text: str, law: "Law | None" = None, path: str | None = None) -> str:
    """Return `text` without the value of any secret in it. `path` is the file that it is from."""
    secrets = scan(text, path, law.config["secrets"]["patterns"] if law else ())
    return hide(text, secrets, 0, len(text))


def hide(text: str, secrets: Iterable[Secret], start: int, end: int) -> str:
    """Return `text[start:end]` with `secrets` (in order) masked. Lines keep their numbers."""
    parts = []
    for secret in secrets:
        if secret.end > start and secret.start < end:
            breaks = text.count("\n", max(secret.start, start), min(secret.end, end))
            parts += [text[start : secret.start], MASK, "\n" * breaks]
            # What touches a secret may be more of it, in a format newer than its pattern.
            start = secret.end
            while start < end and (text[start].isalnum() or text[start] in "_-+!#%^*~"):
                start += 1
    return "".join([*parts, text[start:end]])
