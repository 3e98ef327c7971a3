"""Searching a file's syntax, also where ast-grep alone would miss what a plain pattern means."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any, cast

from p8git.core import syntax

if TYPE_CHECKING:
    from ast_grep_py import Config, SgNode

Span = tuple[int, int]

TIMEOUT_SECONDS = 5
_BESIDE_THE_RULE = ("constraints", "utils", "transform")
_OPTIONAL_ITEMS = r"(\$\$\$[A-Z_\d]*\s*,\s*(?!\$\$\$)|,\s*\$\$\$[A-Z_\d]*(?=\s*[])}]))"
_MAX_OPTIONAL = 3
_MAX_MACRO_DEPTH = 4
_PIECE_SIZE = 4000  # characters that a slow query searches between two looks at the clock


def query(code: str | Mapping[str, Any], grammar: str) -> "Config":
    """What to search files of `grammar` with. Raise BadPattern if it could match nothing."""
    body = {"pattern": code} if isinstance(code, str) or "context" in code else dict(code)
    if "rule" not in body:
        beside = {key: body.pop(key) for key in _BESIDE_THE_RULE if key in body}
        body = {"rule": body, **beside}
    as_written = syntax.query(body, grammar)
    try:
        return syntax.query(_with_empty_lists(body), grammar)
    except syntax.BadPattern:
        return as_written


def search(config: "Config", text: str, grammar: str) -> list[Span]:
    """Where it matches, in order. Raise TimeoutError if that takes too long."""
    spans = set(map(syntax.span, _find_all(config, syntax.parse(text, grammar))))
    if grammar == "rust" and not _speaks_of_macros(json.dumps(config)):
        spans.update(_in_macros(config, text))
    return sorted(spans)


def _with_empty_lists(rule: Any) -> Any:
    """`f($$$A, x=1, $$$B)` means `f(x=1)` too, but ast-grep insists on the commas."""
    if isinstance(rule, list):
        return list(map(_with_empty_lists, rule))
    if not isinstance(rule, dict):
        return rule
    rule = {key: _with_empty_lists(part) for key, part in rule.items()}
    pattern = rule.get("pattern")
    parts = re.split(_OPTIONAL_ITEMS, pattern) if isinstance(pattern, str) else []
    if 0 < len(parts) // 2 <= _MAX_OPTIONAL:
        choices = [(part, "") if number % 2 else (part,) for number, part in enumerate(parts)]
        forms = [{"pattern": "".join(chosen)} for chosen in product(*choices)]
        del rule["pattern"]
        rule["all"] = [{"any": forms}, *rule.get("all", ())]
    return rule


def _find_all(config: "Config", root: "SgNode") -> Iterator["SgNode"]:
    """ast-grep cannot be interrupted, so a query that may be slow searches piece by piece."""
    spelled = json.dumps(config)
    walks = spelled.count('"stopBy"') + ('"follows"' in spelled or '"precedes"' in spelled)
    if walks < 2:
        yield from root.find_all(config)
        return
    deadline = time.monotonic() + TIMEOUT_SECONDS
    pending = [root]
    while pending:
        node = pending.pop()
        start, end = syntax.span(node)
        if end - start <= _PIECE_SIZE:
            yield from node.find_all(config)
        else:
            yield from node.find_all(_only_at(node, config))
            pending += node.children()
        if time.monotonic() > deadline:
            raise TimeoutError


def _only_at(node: "SgNode", config: "Config") -> "Config":
    extent = node.range()
    ends = {"start": extent.start, "end": extent.end}
    here = {name: {"line": end.line, "column": end.column} for name, end in ends.items()}
    return cast("Config", {**config, "rule": {"all": [{"range": here}, config["rule"]]}})


def _speaks_of_macros(spelled: str) -> bool:
    """Such a rule has its own idea of what counts inside one."""
    named = "macro_invocation" in spelled or "token_tree" in spelled
    return named or ('"inside"' in spelled and "!" in spelled)


def _in_macros(config: "Config", text: str) -> Iterator[Span]:
    """Rust's grammar keeps a macro's arguments as tokens, so each is respelled as plain code."""
    for _ in range(_MAX_MACRO_DEPTH):
        letters, opened = list(text), bytearray(len(text))
        for macro in syntax.parse(text, "rust").find_all(kind="macro_invocation"):
            *_, bang, arguments = macro.children()
            start, end = syntax.span(arguments)
            if bang.text() == "!" and end - start > 2:
                letters[syntax.span(bang)[0]] = " "
                if letters[start] == "[":
                    letters[start], letters[end - 1] = "(", ")"
                elif letters[start] == "{":  # with no name before it, it is a block
                    first = syntax.span(macro)[0]
                    letters[first:start] = " " * (start - first)
                opened[start + 1 : end - 1] = b"\1" * (end - start - 2)
        if not any(opened):
            return
        text = "".join(letters)
        spans = map(syntax.span, _find_all(config, syntax.parse(text, "rust")))
        yield from ((start, end) for start, end in spans if opened[start : start + 1] == b"\1")
