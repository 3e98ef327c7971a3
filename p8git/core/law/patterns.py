"""Users' regular expressions and path patterns, which must never hang a hook."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from p8git.core.errors import CannotJudge

if TYPE_CHECKING:
    import regex

TIMEOUT_SECONDS = 1.0
_MAX_REPEATS = 200_000


def compile_pattern(pattern: str, *, ignore_case: bool = False) -> "regex.Pattern[str]":
    """Raise ValueError with the cause, and without the pattern, which may be a hidden rule."""
    import math

    import regex

    # The time-out covers matching only; compiling writes counted repeats out in full.
    counts = [(closes, int(n)) for closes, n in re.findall(r"(\))?\{(\d{1,9})", pattern)]
    groups = math.prod(n for closes, n in counts if closes and n)
    if groups * max(sum(n for closes, n in counts if not closes), 1) > _MAX_REPEATS:
        raise ValueError(f"its counted repeats multiply to over {_MAX_REPEATS:,}")
    try:
        return regex.compile(pattern, regex.IGNORECASE if ignore_case else 0)
    except regex.error as error:
        raise ValueError(str(error)) from None
    except (RecursionError, OverflowError, KeyError):
        raise ValueError("it is too deeply nested, or its flags conflict") from None


def find_all(
    pattern: str, text: str, *, name: str, ignore_case: bool = False, first: bool = False
) -> "list[regex.Match[str]]":
    """Match a pattern from the law. `name` says which one, should it run out of time."""
    compiled = compile_pattern(pattern, ignore_case=ignore_case)
    timeout = TIMEOUT_SECONDS * (1 + len(text) // 5_000_000)
    try:
        if first:
            return list(filter(None, [compiled.search(text, timeout=timeout)]))
        return list(compiled.finditer(text, timeout=timeout))
    except TimeoutError:
        raise CannotJudge(
            f"the pattern of {name} timed out after {timeout:g} s. Simplify it: "
            "nested repeats such as (a+)+ are the usual cause."
        ) from None


def search(
    pattern: str, text: str, *, name: str, ignore_case: bool = False
) -> "regex.Match[str] | None":
    return next(iter(find_all(pattern, text, name=name, ignore_case=ignore_case, first=True)), None)


def path_matcher(globs: Sequence[str]) -> Callable[[str], bool]:
    """Return a test for gitignore-style patterns. Raise ValueError on a malformed one."""
    if not globs:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs, backend="simple").match_file
