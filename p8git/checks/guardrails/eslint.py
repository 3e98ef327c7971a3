"""ESLint's settings in every form, as the values of an `.eslintrc.json`. No code is run."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from p8git.checks.guardrails.sides import listed
from p8git.checks.guardrails.table import Value, Values
from p8git.core import settings, syntax
from p8git.core.problems import InvalidFile, Problem
from p8git.core.settings.document import Document, Location

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_PRESET = r"^[\w$]+(?:\.default)?\.(?:flat)?[cC]onfigs\b"  # as in `js.configs.recommended`


def parse(path: str, text: str) -> Document:
    if path.endswith(".eslintignore"):
        patterns = [line.strip() for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
        return Document({"ignorePatterns": patterns}, {}, text)
    if settings.format_of(path):
        return settings.read(path, text)
    root = syntax.parse(text, "typescript")
    if broken := root.find(kind="ERROR"):
        raise InvalidFile([Problem(path, syntax.line_of(broken), "yaml", "not valid JavaScript.")])
    reader = _Reader()
    for node in root.find_all(kind="object"):
        reader.take(_members(node))
    for node in root.find_all(pattern="globalIgnores($$$)"):
        reader.extend(("ignorePatterns",), node)
    for node in root.find_all({"rule": {"any": _MEMBERS, "regex": _PRESET, "not": _WITHIN}}):
        name = node.text().replace('["', ".").replace("['", ".").strip("\"']")
        reader.data["extends"].append(name.removesuffix(".rules"))
    return Document(reader.data, reader.lines, text)


_MEMBERS: Any = [{"kind": "member_expression"}, {"kind": "subscript_expression"}]
_WITHIN: Any = {"inside": {"any": _MEMBERS}}


class _Reader:
    """Takes each object that is written out, wherever it stands; a later one wins."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {"overrides": [], "extends": [], "ignorePatterns": []}
        self.lines: dict[Location, int] = {}

    def take(self, members: dict[str, SgNode]) -> None:
        for key in ("extends", "ignorePatterns", *(["ignores"] if _only_ignores(members) else [])):
            if key in members:
                self.extend((key.replace("ignores", "ignorePatterns"),), members[key])
        if "noInlineConfig" in members:
            self.data["noInlineConfig"] = members["noInlineConfig"].text() == "true"
        if "rules" not in members:
            return
        scope, at = self.data, tuple[str | int, ...]()
        patterns = _strings(members["files"]) if "files" in members else []
        # A block for every file of some languages is as good as one for all.
        if not all(
            pattern.removeprefix("**/").startswith("*.") and pattern.count(".") == 1
            for pattern in patterns
        ):
            scope, at = {"files": patterns}, ("overrides", len(self.data["overrides"]))
            self.data["overrides"].append(scope)
        for name, node in _members(members["rules"]).items():
            level = node.children()[1] if node.kind() == "array" else node
            scope.setdefault("rules", {})[name] = level.text().strip("\"'`")
            self.lines[(*at, "rules", name)] = syntax.line_of(node)

    def extend(self, at: tuple[str], node: SgNode) -> None:
        self.data[at[0]] += _strings(node)
        self.lines.setdefault(at, syntax.line_of(node))


def _only_ignores(members: dict[str, SgNode]) -> bool:
    """Beside other keys, `ignores` narrows only its own block."""
    return members.keys() <= {"ignores", "name"}


def _members(node: SgNode) -> dict[str, SgNode]:
    pairs = (child.children() for child in node.children() if child.kind() == "pair")
    return {pair[0].text().strip("\"'"): pair[-1] for pair in pairs}


def _strings(node: SgNode) -> list[str]:
    return [text.text() for text in node.find_all(kind="string_fragment")]


def more_suppressed(old: Values, new: Values, reach: object) -> Iterator[tuple[Value, str]]:
    """`eslint-suppressions.json` counts the faults that are let through, by file and rule."""
    counts = [
        {k: v.data for k, v in side.items() if isinstance(v.data, int)} for side in (old, new)
    ]
    before, after = (sum(side.values()) for side in counts)
    if after > before:
        grown = [key for key, count in counts[1].items() if count > counts[0].get(key, 0)]
        names = listed(key.removesuffix(".count") for key in grown)
        yield new[grown[0]], f"{before} suppressed faults became {after}, with {names}"
