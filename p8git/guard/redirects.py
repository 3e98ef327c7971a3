"""A command's redirections."""

from collections.abc import Sequence

from tree_sitter import Node

from p8git.guard.effects import Access, Step
from p8git.guard.expansion import Expander
from p8git.guard.syntax import HERE, text
from p8git.guard.values import BREAK

KINDS = ("file_redirect", "heredoc_redirect", "herestring_redirect")


def flatten(redirects: Sequence[Node]) -> list[Node]:
    """The grammar hangs what follows `<<EOF` on its line under the here-document."""
    return [node for outer in redirects for node in (outer, *outer.children) if node.type in KINDS]


def stray_arguments(redirects: Sequence[Node]) -> list[Node]:
    """The grammar gives a redirection the words after it, as in `rm -r 2>/dev/null ~`."""
    found = []
    for node in redirects:
        closes = any(child.type in (">&-", "<&-") for child in node.children)
        found += node.children_by_field_name("destination")[0 if closes else 1 :]
        found += node.children_by_field_name("argument")
    return found


class Streams:
    """Where a command's input comes from and where its output goes."""

    def __init__(self, redirects: Sequence[Node], expander: Expander, step: Step) -> None:
        self._expander = expander
        self._step = step
        self._targets: list[tuple[str, bool]] = []  # each path, and whether it is appended to
        self.stdin = expander.stdin
        for node in redirects:
            if node.type == "file_redirect":
                self._open(node)
            elif node.type == "herestring_redirect":
                self.stdin = expander.value(
                    node.named_children[-1] if node.named_children else None
                )
            else:
                self.stdin = _heredoc(node, expander)

    def _open(self, node: Node) -> None:
        operator = next(child.type for child in node.children if not child.is_named)
        target = self._expander.value(node.child_by_field_name("destination"))
        if target.startswith(HERE):
            self.stdin = target[1:]
            return
        if operator.endswith(("&", "-")) and (target.isdigit() or operator.endswith("-")):
            return
        self._step.redirections.append(f"{operator} {target}")
        descriptor = node.child_by_field_name("descriptor")
        for word in filter(None, target.split(BREAK)):
            for path in self._expander.shell.places(word):
                self._step.accesses.append(Access("write" if ">" in operator else "read", path))
                if ">" not in operator:
                    self.stdin = self._expander.walker.content(path)
                elif descriptor is None or text(descriptor) == "1":
                    self._targets.append((path, ">>" in operator))

    def send(self, output: str) -> str:
        """Return what is left of `output` for a pipe."""
        for path, append in self._targets:
            self._step.accesses.append(Access("write", path, replaces=not append, text=output))
            self._expander.walker.store(path, output, append=append)
        return "" if self._targets else output


def _heredoc(node: Node, expander: Expander) -> str:
    parts = {child.type: child for child in node.children}
    if "heredoc_body" not in parts or "heredoc_start" not in parts:
        return ""
    quoted = any(mark in text(parts["heredoc_start"]) for mark in "'\"\\")
    return text(parts["heredoc_body"]) if quoted else expander.interpolated(parts["heredoc_body"])
