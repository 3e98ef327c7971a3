"""Which rules ruff and flake8 run. A code is a prefix, and the longer one wins."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from p8git.checks.guardrails.reach import Reach
from p8git.checks.guardrails.sides import listed
from p8git.checks.guardrails.table import Value, Values
from p8git.core.settings.document import as_list

_ALWAYS_ON = ["E4", "E7", "E9", "F"]  # the least that any version selects unasked
_SELECTING, _IGNORING = ("select", "extend-select"), ("ignore", "extend-ignore")
# ruff leaves these to the formatter, and of each pair of docstring rules only one can hold.
_FORMATTERS = {"COM812", "COM819", "ISC001", "W191", "W503", "W504", "E203", "D203", "D213"}


def lost_flake8_codes(old: Values, new: Values, reach: Reach | None) -> Iterator[tuple[Value, str]]:
    unasked = {"select": Value(["E", "W", "F", "C90"])}
    # With no `select`, it also runs the rules of every plug-in that is installed.
    plugins = [code for code in _codes(old, *_SELECTING) if "select" not in new]
    return lost_codes(
        unasked | old, {"select": Value([*unasked["select"].data, *plugins])} | new, reach
    )


def lost_codes(old: Values, new: Values, reach: Reach | None) -> Iterator[tuple[Value, str]]:
    selected = dict.fromkeys([*(_codes(old, "select") or _ALWAYS_ON), *_codes(old, *_SELECTING)])
    ignored = [code for code in _codes(new, *_IGNORING) if code not in _FORMATTERS]
    was_ignored = _codes(old, *_IGNORING)
    unknown = "select" not in new
    if lost := [c for c in ignored if _runs(c, old, unknown) and not _runs(c, new, unknown)]:
        key = next(key for key in _IGNORING if lost[0] in _codes(new, key))
        yield new[key], f"{key} gained {listed(lost)}"
    dropped = [code for code in selected if code not in (*ignored, *was_ignored)]
    if lost := [code for code in dropped if _runs(code, old) and not _runs(code, new)]:
        yield new.get("select", Value(None)), f"select lost {listed(lost)}"
    excused = list(_per_file(old))
    for pattern, codes, value in _per_file(new):
        before = [c for other, some, _ in excused if fnmatchcase(pattern, other) for c in some]
        lost = [c for c in codes if _longest(before, c) < 0 and _ran_in_part(c, old, unknown)]
        if lost and (not reach or reach.was_checked(pattern) or "ALL" in lost):
            yield value, f"per-file-ignores for `{pattern}` gained {listed(lost)}"


def _codes(values: Values, *keys: str) -> list[str]:
    entries = (entry for key in keys if key in values for entry in as_list(values[key].data))
    return [
        code for entry in entries for code in re.findall(r"[\w-]+", re.sub("#.*", "", str(entry)))
    ]


def _runs(code: str, values: Values, if_unknown: bool = False) -> bool:
    """`if_unknown` stands for the defaults, which differ from version to version."""
    default = ["ALL"] if if_unknown else _ALWAYS_ON
    selected = [*([] if "select" in values else default), *_codes(values, *_SELECTING)]
    return _longest(selected, code) > _longest(_codes(values, *_IGNORING), code)


def _ran_in_part(code: str, values: Values, if_unknown: bool) -> bool:
    parts = [part for part in _codes(values, *_SELECTING) if _longest([code], part) >= 0]
    return any(_runs(part, values, if_unknown) for part in (code, *parts))


def _longest(prefixes: list[str], code: str) -> int:
    """The length of the prefix that decides on a code, or -1. `E` takes in `E501`, not `ERA`."""
    fitting = (
        0 if prefix == "ALL" else len(prefix)
        for prefix in prefixes
        if prefix == "ALL" or re.fullmatch(rf"{prefix}{'[CERW]?' * (prefix == 'PL')}\d*", code)
    )
    return max(fitting, default=-1)


def _per_file(values: Values) -> Iterator[tuple[str, list[str], Value]]:
    for key, value in values.items():
        name, _, pattern = key.removeprefix("extend-").partition(".")
        if name == "per-file-ignores" and pattern:
            yield pattern, _codes(values, key), value
        elif name == "per-file-ignores":  # flake8 has them all in one text
            for pattern, codes in re.findall(
                r"([^\s:,]+) *:((?:[\s,]*[A-Z]+\d*\b(?![:./]))+)", str(value.data)
            ):
                yield pattern, re.findall(r"\w+", codes), value
