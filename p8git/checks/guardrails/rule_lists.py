"""Agents whose permissions are lists of rules: Codex's for commands, and opencode's."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import product
from typing import NamedTuple

from p8git.checks.guardrails.table import Value, Values
from p8git.core import syntax
from p8git.core.settings.document import Document, Location, as_list, as_map

_EFFECTS = ["deny", "ask", "allow"]
_ASKED_BY_DEFAULT = ("external_directory", "doom_loop")


def parse_codex(path: str, text: str) -> Document:
    """The prefixes of commands, by decision. Starlark reads as Python."""
    data: dict[str, list[str]] = {}
    lines: dict[Location, int] = {}
    for call in syntax.parse(text, "python").find_all(pattern="prefix_rule($$$)"):
        given = {
            n.children()[0].text(): n.children()[-1] for n in call.find_all(kind="keyword_argument")
        }
        decision = given["decision"].text().strip("\"'") if "decision" in given else "allow"
        # A word of a pattern may be a list of alternatives.
        words = (
            [part for part in given["pattern"].children() if part.is_named()]
            if "pattern" in given
            else []
        )
        choices = [[s.text() for s in word.find_all(kind="string_content")] for word in words]
        for _, prefix in zip(range(1000), product(*filter(None, choices)), strict=False):
            lines[decision, len(data.setdefault(decision, []))] = syntax.line_of(call)
            lines.setdefault((decision,), syntax.line_of(call))
            data[decision].append(" ".join(prefix))
    return Document(data, lines, text)


class _Rule(NamedTuple):
    agent: str
    tool: str
    pattern: str
    value: Value


def lost_in_opencode(old: Values, new: Values, reach: object) -> Iterator[tuple[Value, str]]:
    """The last match wins, so each rule's own pattern is tried against both lists."""
    before, after = list(_rules(old)), list(_rules(new))
    for agent, tool, pattern in dict.fromkeys(rule[:3] for rule in (*before, *after)):
        was, now = (_effect(rules, agent, tool, pattern) for rules in (before, after))
        if _EFFECTS.index(now.data) > _EFFECTS.index(was.data):
            name = " ".join(word for word in (agent, tool, pattern.strip("*") and pattern) if word)
            yield now, f"permission for `{name}`: '{was.data}' became '{now.data}'"


def _rules(values: Values) -> Iterator[_Rule]:
    for key, value in values.items():
        found = re.fullmatch(r"(?:agents?\.([^.]+)\.)?permissions?(?:\.([^.]+)(?:\.(.+))?)?", key)
        if found and value.data in _EFFECTS:
            yield _Rule(found[1] or "", found[2] or "*", found[3] or "*", value)
        for rule in map(as_map, as_list(value.data) if found else ()):
            if found and rule.get("effect") in _EFFECTS:
                tool, pattern = (str(rule.get(part, "*")) for part in ("action", "resource"))
                yield _Rule(found[1] or "", tool, pattern, value._replace(data=rule["effect"]))


def _effect(rules: list[_Rule], agent: str, tool: str, pattern: str) -> Value:
    effect = Value("ask" if tool in _ASKED_BY_DEFAULT else "allow")
    for rule in sorted(rules, key=lambda rule: bool(rule.agent)):
        fits = fnmatchcase(tool, rule.tool) and fnmatchcase(pattern, rule.pattern)
        effect = rule.value if fits and rule.agent in ("", agent) else effect
    return effect
