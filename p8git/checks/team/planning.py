"""What a schema cannot say of a rule: whether it could work, and how to search for it."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from p8git.checks.team import code, globs, needles
from p8git.checks.team.backtracking import safe_length
from p8git.checks.team.rule import KINDS, WITH_IMPORTS, Plan, TeamRule, family
from p8git.core.errors import nearest
from p8git.core.settings.document import Location, as_list
from p8git.core.syntax import BadPattern, language_named

Fault = tuple[Location, str]

_KNOWN_TO_THE_GUARD = ("command", "branch")
# A statement, a list, a regular expression, or a package with its version or its extras.
_NOT_IN_A_NAME = {"import": r"[\s,|^\\]", "dependency": r"[\s,|^\\<>=\[]|.@"}


def faults(section: Mapping[str, Any], gates: Collection[str] | None) -> Iterator[Fault]:
    """Where rules that have passed the schema still could not work, and why."""
    for name, spec in section.items():
        for location, message in _faults(TeamRule(name, "", spec), gates):
            yield ("team", name, *location), f"team.{name} {message}"


def plan(rule: TeamRule) -> Plan:
    """Raise BadPattern for `code` that could match nothing in one of its languages."""
    if rule.kind in ("text", "removed"):
        return Plan(needles.of_regex(rule.forbidden), safe_length=safe_length(rule.forbidden))
    if rule.kind == "import":
        return Plan(needles.of_imports(as_list(rule.forbidden)))
    if rule.kind != "code":
        return Plan()
    queries = {}
    for language in map(language_named, as_list(rule.spec["forbid"]["language"])):
        refusals = []
        # JSX is not TypeScript and `<T>x` is not TSX, so one of the two is enough.
        for grammar in family(language):
            try:
                queries[grammar] = code.query(rule.forbidden, grammar)
            except BadPattern as error:
                refusals.append(error)
        if len(refusals) == len(family(language)):
            raise refusals[0]
    return Plan(needles.of_code(rule.forbidden), queries)


def _faults(rule: TeamRule, gates: Collection[str] | None) -> Iterator[Fault]:
    kinds = [key for key in rule.spec["forbid"] if key in KINDS]
    if len(kinds) != 1:
        given = f"has {' and '.join(kinds)}: write a rule for each. It " if kinds else ""
        yield ("forbid",), f"{given}needs exactly one of these in `forbid`: {', '.join(KINDS)}."
        return
    yield from _of_patterns(rule)
    yield from _of_values(rule)
    yield from of_excuses(rule, gates)
    try:
        grammars = rule.grammars
    except BadPattern as error:
        yield ("forbid", "language"), f"has an {error}"
        return
    if rule.kind == "code" and not grammars:
        yield ("forbid",), "needs `language` beside `code`, such as `language: python`."
    elif rule.kind == "import" and (others := [g for g in grammars if g not in WITH_IMPORTS]):
        known = ", ".join(WITH_IMPORTS)
        yield (
            ("forbid", "language"),
            f"forbids an import in {others[0]}. p8 reads those of {known}.",
        )
    else:
        try:
            plan(rule)
        except BadPattern as error:
            yield ("forbid", "code"), f"could never match: {error}"


def _of_patterns(rule: TeamRule) -> Iterator[Fault]:
    places = {("paths",): rule.spec.get("paths"), ("unless", "changed"): rule.unless.get("changed")}
    for location, patterns in places.items():
        for index, pattern in enumerate(as_list(patterns)):
            if not _is_glob(pattern):
                yield (*location, index), f"has '{pattern}', which is not a gitignore pattern."
            elif re.search(r"(?<!\\)\{[^{}]*,[^{}]*\}", pattern):
                yield (*location, index), f"has '{pattern}'. Gitignore has no {{a,b}}: list each."
    for index, pattern in enumerate(as_list(rule.unless.get("changed"))):
        for word in re.findall(r"(?<!\\)\{(?!(?:name|stem|dir)\})\w+\}", pattern):
            known = "{name}, {stem} and {dir}"
            yield ("unless", "changed", index), f"has {word}, but the placeholders are {known}."


def _of_values(rule: TeamRule) -> Iterator[Fault]:
    """Slips that leave a value well formed, and fitting nothing."""
    for part in ("forbid", "unless"):
        for key, value in rule.spec.get(part, {}).items():
            if _has_backspace(value):
                cause = "in double quotes, `\\b` is one. Put the pattern in single quotes."
                yield (part, key), f"has a backspace in `{key}`: {cause}"
    if rule.kind in ("text", "removed") and needles.spans_lines(rule.forbidden):
        cause = f"`{rule.kind}` reads one line at a time, and this needs a line break."
        yield ("forbid", rule.kind), f"could never match: {cause} Use `$`, or a `code` rule."
    if stray := _NOT_IN_A_NAME.get(rule.kind):
        for index, name in enumerate(as_list(rule.forbidden)):
            if re.search(stray, name):
                cause = "Give the name alone, one to an entry. Only `*` is a wildcard."
                yield ("forbid", rule.kind, index), f"has '{name}', which is not a name. {cause}"
    for index, login in enumerate(as_list(rule.unless.get("approved"))):
        if "/" in login:
            yield ("unless", "approved", index), f"has '{login}', a team. List its members' logins."


def _has_backspace(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_backspace, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and "\b" in value


def _is_glob(pattern: str) -> bool:
    try:
        re.compile("".join(globs.parse(pattern).pieces))
    except re.error:
        return False
    return bool(pattern.strip("! ")) and not pattern.startswith("#")


def of_excuses(rule: TeamRule, gates: Collection[str] | None) -> Iterator[Fault]:
    gate = rule.unless.get("gate")
    if gate and gates is not None and gate not in gates:
        hint = nearest(gate, list(gates))
        yield ("unless", "gate"), f"names '{gate}', which is not an entry of `gates`.{hint}"
    if "command" in rule.unless and rule.kind != "command":
        yield ("unless", "command"), "could never apply `unless.command`, as it forbids no command."
    for key in rule.unless if rule.kind == "command" else ():
        if key not in _KNOWN_TO_THE_GUARD:
            cause = "Only the guard sees a command, and it knows only `command` and `branch`."
            yield ("unless", key), f"could never apply with `unless.{key}`. {cause}"
