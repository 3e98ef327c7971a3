"""A file of tests: its syntax tree, and its text without what the tree says is no code."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from p8git.checks.tests.grammar import BLOCKS, IFS
from p8git.checks.tests.languages import table_for
from p8git.core.syntax import language_of, parse, span

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class Edit(NamedTuple):
    """A file's text before and after a change; empty where it does not exist."""

    path: str
    old: str
    new: str


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def squeeze(code: str) -> str:
    """Code without the layout and the choice of quotes that a formatter may change."""
    tight = compiled(r" (?!\w)|(?<!\w) ").sub("", " ".join(code.split()))
    return compiled(r",(?=[)\]}])|;$").sub("", tight).replace("'", '"')


@lru_cache(maxsize=256)
def _children(node: SgNode) -> list[SgNode]:
    return node.children()


class Source:
    """A file's tree, and three views that share its offsets.

    `text` is as written, `code` has no comments, and `bare` has nothing inside strings either.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        grammar = language_of(path) or ""
        self.language = language = table_for(grammar, text)
        self._grammar = grammar
        self._opened = compiled(language.wrapper).sub(lambda match: " " * len(match[0]), text)
        self.declarations: list[SgNode] = []
        code, bare, done = "", "", 0
        comments, strings = language.comments.split(), language.strings.split()
        declaring = f"{language.functions} {language.groups} {language.calls}".split()
        for node in self.root.find_all(any=[{"kind": k} for k in comments + strings + declaring]):
            (start, end), kind = span(node), node.kind()
            if start < done or not node.is_named():
                continue
            if kind in comments and re.match(language.directive, node.text()):
                continue
            if kind in declaring:
                self.declarations.append(node)
                continue
            token = text[start:end] if kind in strings else " " * (end - start)
            code += text[done:start] + token
            bare += text[done:start] + token[:1] + " " * (len(token) - 2) + token[1:][-1:]
            done = end
        self.code, self.bare = code + text[done:], bare + text[done:]

    @property
    def root(self) -> SgNode:
        """Not held here: a large change's trees would not fit in memory together."""
        return parse(self._opened, self._grammar)

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        return compiled(pattern).finditer(self.bare, start, len(self.bare) if end is None else end)

    def around(self, offset: int, within: int = 0) -> list[SgNode]:
        """The token at `offset`, then each node around it that starts at `within` or later."""
        nodes = [self.root]
        while children := _children(nodes[0]):
            index = bisect_right(children, offset, key=lambda child: span(child)[0])
            nodes.insert(0, children[max(index - 1, 0)])
        return [nodes[0], *(node for node in nodes[1:-1] if span(node)[0] >= within)]

    def end_of(self, match: re.Match[str]) -> int:
        """The end of the call or statement that `match` opens, with all that is chained to it."""
        node, *outer = self.around(match.end() - 1)
        for parent in outer:
            is_apart = span(parent)[0] < span(node)[0] <= match.start()
            if is_apart or parent.kind().endswith("_modifier"):
                break
            if parent.kind() in BLOCKS and node.is_named():
                break
            node = parent
        return span(node)[1]

    def condition_start(self, offset: int) -> int:
        """Where the `if` starts whose first statement is at `offset`; without one, `offset`."""
        opener = offset - 1
        while opener > 0 and self.bare[opener].isspace():
            opener -= 1
        for node in self.around(opener)[:3]:
            start, end = span(node)
            if node.kind() in IFS and end > offset and not any(self.find("else", start, offset)):
                return start
        return offset

    def is_in_directive(self, start: int, offset: int) -> bool:
        """Whether an `#if` that opens after `start` is still open at `offset`."""
        return self.bare.count("#if ", start, offset) > self.bare.count("#endif", start, offset)

    def locate(self, offset: int) -> tuple[int, str]:
        """The number and the text of the line at `offset`."""
        start, end = self.text.rfind("\n", 0, offset) + 1, self.text.find("\n", offset)
        return self.text.count("\n", 0, start) + 1, self.text[start : end if end >= 0 else None]
