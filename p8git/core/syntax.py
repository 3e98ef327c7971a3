"""A source file's tree, through ast-grep, which loads only when the first text is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any, cast

from p8git.core.errors import CannotJudge, nearest

if TYPE_CHECKING:
    from ast_grep_py import Config, SgNode

MAX_SOURCE_BYTES = 2 << 20

# Each of ast-grep's grammars, and the extensions of the files that it reads.
_GRAMMARS = (
    "bash:sh,bash,bats,ksh,zsh c:c,h cpp:cc,cpp,cxx,c++,hh,hpp,cu csharp:cs css:css,scss dart:dart "
    "elixir:ex,exs go:go haskell:hs hcl:hcl,tf,tfvars html:html,htm java:java json:json lua:lua "
    "javascript:js,jsx,mjs,cjs kotlin:kt,kts markdown:md nix:nix php:php python:py,pyi rust:rs "
    "ruby:rb,rake,gemspec scala:scala,sc,sbt solidity:sol swift:swift tsx:tsx yaml:yml,yaml "
    "typescript:ts,mts,cts zig:zig"
)
LANGUAGES = {name: ends.split(",") for name, ends in (g.split(":") for g in _GRAMMARS.split())}
_BY_EXTENSION = {end: name for name, ends in LANGUAGES.items() for end in ends}
_NAMES = {**_BY_EXTENSION, "golang": "go", "c#": "csharp", **{name: name for name in LANGUAGES}}

# Where a pattern may stand, at `@`. Alone, Go reads `fmt.Println(x)` as a conversion.
_IN_CLASS = ("class C { void f() { @; } }", "class C { @ }", "@", "class C { @ void f() {} }")
_IN_FUNCTION = ("void f() { @; }", "@")
_CONTEXTS = {
    "go": ("func f() { @\n}", "@\n"),
    "python": ("@", "@\ndef f(): pass", "try: pass\n@"),
    "rust": ("@", "fn f() { @; }", "@ fn f() {}"),
    "php": ("<?php @;", "<?php class C { @ }"),
    "java": _IN_CLASS,
    "csharp": _IN_CLASS,
    "c": _IN_FUNCTION,
    "cpp": _IN_FUNCTION,
    "dart": _IN_FUNCTION,
}
_ANYWHERE = ("@", "@\n", "@;", "class C { @ }", "x = { @ }", "a { @ }", "{ @ }")
# A tree takes some thirty times the room of its text.
_MOST_HELD, _MOST_TREES = 400_000, 128  # characters, and trees
_recent: dict[tuple[str, str], SgNode] = {}


class BadPattern(CannotJudge):
    """A language or a pattern with which ast-grep could match nothing."""


def language_named(name: str) -> str:
    """The grammar for a name or an extension that a user wrote. ast-grep panics on others."""
    if grammar := _NAMES.get(name.lower()):
        return grammar
    hint = nearest(name.lower(), list(LANGUAGES)) or f" Use one of: {', '.join(sorted(LANGUAGES))}."
    raise BadPattern(f"unknown language '{name}'.{hint}")


def language_of(path: str) -> str | None:
    """The grammar that reads a file, if there is one."""
    return _BY_EXTENSION.get(path.rpartition(".")[2]) if "." in path else None


def parse(text: str, language: str) -> SgNode:
    """The root of a text's tree, which every check shares. Broken code gives `ERROR` nodes."""
    from ast_grep_py import SgRoot

    root = _recent.pop((text, language), None)
    if root is None:
        root = SgRoot(text.encode(errors="replace").decode(), language_named(language)).root()
        held = len(text)
        for count, key in enumerate(reversed(list(_recent)), 1):
            held += len(key[0])
            if held > _MOST_HELD or count >= _MOST_TREES:
                _recent.pop(key, None)
    _recent[text, language] = root
    return root


def span(node: SgNode) -> tuple[int, int]:
    """Where a node starts and ends, as offsets into the text that was parsed."""
    extent = node.range()
    return extent.start.index, extent.end.index


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def query(code: str | Mapping[str, Any], language: str) -> Config:
    """A pattern, a rule's body or `{rule, constraints, utils}`, checked, for `SgNode.find_all`."""
    grammar = language_named(language)
    rule = {"pattern": code} if isinstance(code, str) else code
    config = cast("Config", _placed(rule if "rule" in rule else {"rule": rule}, grammar))
    try:
        parse("", grammar).find(config)
    except Exception as error:  # ast-grep raises the bare class
        causes = re.split(r"\n +\d+: ", str(error).partition("\n\nStack backtrace")[0])
        raise BadPattern(f"not a rule for {grammar}: {' '.join(causes[-1].split())}") from None
    return config


def _placed(rule: object, grammar: str) -> object:
    """A rule with each of its patterns checked, and given the context that it needs."""
    if isinstance(rule, list | tuple):
        return [_placed(part, grammar) for part in rule]
    if not isinstance(rule, Mapping):
        return rule
    if isinstance(context := rule.get("context"), str):
        _pattern(context, grammar)
    return {
        key: _pattern(part, grammar)
        if key == "pattern" and isinstance(part, str)
        else _placed(part, grammar)
        for key, part in rule.items()
    }


def _pattern(pattern: str, grammar: str) -> str | dict[str, str]:
    """The form of a pattern that matches a sample of itself, in a place where that parses."""
    pattern = pattern.strip()
    for context, sample in product(_CONTEXTS.get(grammar, _ANYWHERE), _samples(pattern)):
        before, _, after = context.partition("@")
        root = parse(before + sample + after, grammar)
        nodes = list(_descendants(root))
        if root.kind() == "ERROR" or any(n.kind() == "ERROR" or _is_missing(n) for n in nodes):
            continue
        whole = [n for n in nodes if n.is_named() and n.text().strip() == sample.strip()]
        for node in whole[-1:]:
            for form in pattern, {"context": before + pattern + after, "selector": node.kind()}:
                if _matches(root, form):
                    return form
    raise BadPattern(
        f"`{pattern}` does not parse as one piece of {grammar}. Write it as whole code, "
        "or as a rule with `pattern: {context: ..., selector: ...}`."
    )


def _samples(pattern: str) -> Iterator[str]:
    """Code that a pattern should match. `$$$` may stand for a name, a statement or nothing."""
    variable = r"\$\$?[A-Z_][A-Z_\d]*"
    for one, in_list, in_block in product(("x", "X", "$x"), ("x", ""), ("x", "", "x;")):
        sample = re.sub(r"(?<=[{;])\s*\$\$\$[A-Z_\d]*", f" {in_block}", pattern)
        sample = re.sub(r"\$\$\$[A-Z_\d]*", in_list, sample)
        yield re.sub(variable, one, sample)
        yield re.sub(variable, one, re.sub(rf"{variable}(?=\W*$)", '"x"', sample))  # an import


def _descendants(node: SgNode) -> Iterator[SgNode]:
    for child in node.children():
        yield child
        yield from _descendants(child)


def _is_missing(node: SgNode) -> bool:
    """Whether the parser made up a token, other than the end of a statement."""
    return not node.text() and not node.is_named() and node.kind() != ";"


def _matches(root: SgNode, pattern: object) -> bool:
    try:
        return root.find(cast("Config", {"rule": {"pattern": pattern}})) is not None
    except RuntimeError:
        return False
