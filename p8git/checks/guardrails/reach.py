"""Which files an entry in a list of paths bears on, so that one which changes nothing is spared."""

import re
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase

from p8git.checks.guardrails.sides import Side, Sides
from p8git.checks.guardrails.table import Value, Way
from p8git.core import kinds
from p8git.core.errors import CannotJudge
from p8git.core.law.patterns import path_matcher, search

# What tools write, and what no project checks.
_NOT_SOURCE = (
    r"(?i)(?<![a-z])(?:node_modules|dist|build|out|target|coverage|v?env|vendor(?:ed)?|third.party"
    r"|generated|gen|pb|cache|pycache|te?mp|eggs?|tox|nox|git|next|nuxt|turbo|fixtures?|testdata"
    r"|snapshots?|worktrees|min|builtin|examples)(?![a-z])"
)


class Reach:
    """For the settings of one folder."""

    def __init__(self, sides: Sides, folder: str) -> None:
        self._sides, self._prefix = sides, f"{folder}/" if folder else ""

    def telling(self, way: Way, entries: list[str], others: list[str]) -> list[str]:
        """Those of `entries` that take source out of a tool's sight, where `others` did not."""
        entries = [e.strip() for e in entries if not re.search(rf"{_NOT_SOURCE}|^!|^\.\./", e)]
        rest = [_matcher(way, other) for other in others if other[:1] != "!"] if entries else []
        return [entry for entry in entries if self._tells(way, entry, rest)]

    def _tells(self, way: Way, entry: str, rest: list[Callable[[str], bool]]) -> bool:
        fits = _matcher(way, entry)
        if paths := list(filter(fits, self._paths(self._sides.new))):
            own = (path for path in paths if self._is_checked(way, path))
            lost = (path for path in own if not any(other(path) for other in rest))
            return any(not self._sides.new.is_generated(self._prefix + path) for path in lost)
        # It is for files to come, unless they went with this change or git ignores them.
        words = re.findall(r"[\w-]{2,}", entry)
        ignored = "".join(self._sides.new.text(f"{at}.gitignore") for at in {"", self._prefix})
        is_ignored = any(re.search(rf"(?m)^\W*{re.escape(word)}\W*$", ignored) for word in words)
        return not is_ignored and not any(map(fits, self._paths(self._sides.old)))

    def _is_checked(self, way: Way, path: str) -> bool:
        # Coverage is of the code under test.
        wanted = ("source",) if "omit" in way.keys else ("source", "test")
        return kinds.is_source(path) and kinds.kind(path) in wanted

    def was_checked(self, scope: str) -> bool:
        """Whether settings for some files bear on more than new files and what tools write."""
        if re.search(_NOT_SOURCE, scope):
            return False
        fits = _matcher(Way("", "", entries="globs"), scope)
        new, old = (any(map(fits, self._paths(s))) for s in (self._sides.new, self._sides.old))
        return old or not new

    def line_of(self, entry: str, value: Value) -> int | None:
        start = value.line or 1
        below = enumerate(self._sides.new.text(value.path).split("\n")[start - 1 :], start)
        return next((number for number, line in below if entry in line), value.line)

    def _paths(self, side: Side) -> list[str]:
        return [p.removeprefix(self._prefix) for p in side.paths if p.startswith(self._prefix)]


def covers(pattern: str, entry: str) -> bool:
    """Whether a pattern takes in an entry, as `Bash` and `Bash(git:*)` do `Bash(git log)`."""
    pattern, entry = (re.sub(r"^\./|/+$|[: ](?=\*\)$)", "", text) for text in (pattern, entry))
    if pattern.endswith(")") and "*" not in pattern:
        return pattern == entry
    glob = re.sub(r"[?[]", r"[\g<0>]", pattern.replace("**/", "*"))
    return any(fnmatchcase(entry, glob + rest) for rest in ("", "[(/: ]*", "__*"))


def _matcher(way: Way, entry: str) -> Callable[[str], bool]:
    if way.entries == "regexes":
        return lambda path: _is_found(entry, path)
    choice = re.search(r"\{([^{}]*)\}", entry)
    forms = [entry.replace(choice[0], one) for one in choice[1].split(",")] if choice else [entry]
    forms = [form.removeprefix("./") if form != "." else "*" for form in forms]
    with suppress(ValueError):
        as_git_does = path_matcher(forms)
        # In Python's tools, `*` also crosses folders.
        return lambda path: (
            as_git_does(path)
            or any(fnmatchcase(f"/{path}", f"*{f}") for f in forms if f[:1] == "*")
        )
    return lambda path: False


def _is_found(pattern: str, path: str) -> bool:
    # It may be one alternative of a longer pattern, cut from its brackets.
    part = re.sub(r"\(\?:|[()]|\s+#.*|\s", "", pattern)
    with suppress(ValueError, CannotJudge):
        return search(part, path, name="an exclusion") is not None
    return False
