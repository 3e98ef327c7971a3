"""Words without which a rule cannot match, so that most files need no regex and no parser.

A rule's needles are alternatives, case-folded. With none, every file has to be searched.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any

_RELATIONS = ("rule", "inside", "has", "follows", "precedes")
# POSIX classes and fuzzy matches, which the standard parser would take for plain text.
READ_OTHERWISE = r"\[:|\{[^}]*[a-z]"


def of_regex(pattern: str) -> list[str]:
    return _of_sequence(_parsed(pattern))


def spans_lines(pattern: str) -> bool:
    """Whether every match has a line break in it."""
    return any(each and all("\n" in one for one in each) for each in _choices(_parsed(pattern)))


def of_code(rule: str | Mapping[str, Any]) -> list[str]:
    """For an ast-grep pattern or rule."""
    if isinstance(rule, str):
        words = re.findall(r"\w+", re.sub(r"\$+[A-Z_\d]*", " ", rule))
        return _best([word.casefold()] for word in words)
    required = [rule[key] for key in _RELATIONS if key in rule] + rule.get("all", [])
    if isinstance(rule.get("pattern"), str):
        required.append(rule["pattern"])
    either = _either(map(of_code, rule.get("any", ())))
    return _best([*map(of_code, required), either, of_regex(rule.get("regex", ""))])


def of_imports(names: Iterable[str]) -> list[str]:
    """The last word of each, as the rest may be implied or be spelled in another way."""
    return _either(re.findall(r"[^\W_]+", name.casefold())[-1:] for name in names)


def _parsed(pattern: str) -> Any:
    if re.search(READ_OTHERWISE, pattern):
        return []
    try:
        return import_module("re._parser").parse(pattern)
    except re.error:
        return []


def _of_sequence(items: Any) -> list[str]:
    return _best(_choices(items))


def _choices(items: Any) -> Iterator[list[str]]:
    run = ""
    for operator, operand in items:
        if operator.name == "LITERAL":
            run += chr(operand)
            continue
        yield [run.casefold()]
        run = ""
        if operator.name == "SUBPATTERN" or (operator.name.endswith("_REPEAT") and operand[0]):
            yield _of_sequence(operand[-1])
        elif operator.name == "BRANCH":
            yield _either(map(_of_sequence, operand[1]))
    yield [run.casefold()]


def _either(alternatives: Iterable[list[str]]) -> list[str]:
    each = list(alternatives)
    return [needle for needles in each for needle in needles] if all(each) else []


def _best(choices: Iterable[list[str]]) -> list[str]:
    """The choice whose shortest needle is longest."""
    usable = (needles for needles in choices if needles and all(needles))
    return max(usable, key=lambda needles: min(map(len, needles)), default=[])
