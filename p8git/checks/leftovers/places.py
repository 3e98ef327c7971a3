"""Where in a source file's tree a place is: in code or in a string, and inside what."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from p8git.core import syntax

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Nodes: TypeAlias = "list[SgNode]"

_FUNCTIONS = (
    *("function_definition", "function_declaration", "function_item", "method"),
    *("method_definition", "method_declaration"),
)


def around(path: str, text: str, offset: int) -> Nodes:
    """The nodes that hold a character, innermost first; none in a language with no grammar."""
    language = syntax.language_of(path)
    nodes = [syntax.parse(text, language)] if language else []
    while nodes:
        inner = (node for node in nodes[-1].children() if offset in range(*syntax.span(node)))
        if (node := next(inner, None)) is None:
            break
        nodes.append(node)
    return nodes[::-1]


def start_of(text: str, number: int) -> int:
    """The offset of a line's first word."""
    return len(text) - len(text.split("\n", number - 1)[-1].lstrip())


def is_string(nodes: Nodes) -> bool:
    return any("string" in node.kind() or "heredoc" in node.kind() for node in nodes[:3])


def is_comment(nodes: Nodes) -> bool:
    return any("comment" in node.kind() for node in nodes[:2])


def function(nodes: Nodes) -> SgNode | None:
    return next((node for node in nodes if node.kind() in _FUNCTIONS), None)


def is_test_code(nodes: Nodes) -> bool:
    """Whether this is in a module of tests inside a source file, as Rust has them."""
    names = (node.field("name") for node in nodes if node.kind() == "mod_item")
    return any(name and "test" in name.text() for name in names)
