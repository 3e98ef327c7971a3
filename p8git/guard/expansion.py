"""Expanding a word as bash would: quotes, variables, substitutions, braces and splitting.

Globs and `~` are left for whoever uses the word as a path.
"""

import re
from collections.abc import Sequence

from tree_sitter import Node

from p8git.guard.shell import Shell
from p8git.guard.syntax import text
from p8git.guard.trail import Trail
from p8git.guard.values import BREAK, UNKNOWN, TooIntricate, derived_from, is_known

# Unquoted braces and commas, told apart from quoted ones until they are expanded.
_OPEN, _COMMA, _CLOSE = "\ufdd6", "\ufdd7", "\ufdd8"
_MARK_BRACES = str.maketrans("{,}", _OPEN + _COMMA + _CLOSE)
_UNMARK_BRACES = str.maketrans(_OPEN + _COMMA + _CLOSE, "{,}")
_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")
_COST_OF_A_GAP = 1000  # looking into one copies the text around it
_MAX_WORDS = 2000
_MAX_LENGTH = 1 << 20


class Expander:
    def __init__(self, walker: Trail, shell: Shell, stdin: str) -> None:
        self.walker = walker
        self.shell = shell
        self.stdin = stdin

    def words(self, nodes: Sequence[Node]) -> list[str]:
        found = []
        for group in self._grouped(nodes):
            joined = "".join(self._piece(node, split=True) for node in group)
            if not joined and any(text(node)[-1:] in "'\"" for node in group):
                found.append("")
            for word in _braces(joined):
                found += filter(None, word.split(BREAK))
        return found

    def value(self, node: Node | None) -> str:
        """A word that is not split, such as the right side of an assignment."""
        return self._piece(node, split=False).translate(_UNMARK_BRACES) if node else ""

    def _grouped(self, nodes: Sequence[Node]) -> list[list[Node]]:
        """The grammar cuts a word in two at a backslash-newline, and after the `$` of `$"..."`."""
        groups: list[list[Node]] = []
        for node in nodes:
            last = groups[-1][-1] if groups else None
            gap = node.start_byte - last.end_byte if last else None
            if gap == 2:
                self.walker.spend(_COST_OF_A_GAP)
            if last and (gap == 0 or (gap == 2 and _follows_continuation(last))):
                groups[-1][-1:] = [node] if last.type == "$" else [last, node]
            else:
                groups.append([node])
        return groups

    def _piece(self, node: Node, *, split: bool) -> str:
        kind = node.type
        if kind in _EXPANSIONS:
            value = self._expansion(node)
            spaced = split and not (value.isprintable() and " " not in value)
            return re.sub(r"\s+", BREAK, value) if spaced else value
        match kind:
            case "raw_string":
                return text(node)[1:-1]
            case "ansi_c_string":
                return unescape(text(node)[2:-1])
            case "string":
                return self.interpolated(node)[1:-1]
            case "process_substitution":
                return self.walker.process_substitution(node, self.shell, self.stdin)
            case "array":
                return BREAK.join(self.words(node.named_children))
            case "brace_expression":
                return text(node.named_children[0])
        if node.child_count:
            return _bounded("".join([self._piece(child, split=split) for child in node.children]))
        return _unquoted(text(node))

    def interpolated(self, node: Node) -> str:
        """A double-quoted string or a here-document's body."""
        source, position, pieces = node.text or b"", 0, []
        for child in node.named_children:
            if child.type in _EXPANSIONS:
                # The grammar counts the white space before an expansion as part of it.
                own = child.text or b""
                start = child.end_byte - len(own.lstrip()) - node.start_byte
                pieces += [self._literal(source[position:start]), self._expansion(child)]
                position = child.end_byte - node.start_byte
        return _bounded("".join([*pieces, self._literal(source[position:])]))

    def _literal(self, source: bytes) -> str:
        literal = source.decode(errors="replace")
        if "\\" not in literal and "`" not in literal:
            return literal

        # The grammar does not see backticks in a here-document.
        def replace(match: re.Match[str]) -> str:
            if match[1]:
                return match[1].strip("\n")
            return self.walker.script(match[2], self.shell.fork(), self.stdin).rstrip("\n")

        return re.sub(r'\\([$`"\\\n])|`([^`]*)`', replace, literal)

    def _expansion(self, node: Node) -> str:
        if node.type == "command_substitution":
            return self.walker.substitution(node, self.shell, self.stdin).rstrip("\n")
        if node.type == "arithmetic_expansion":
            self.walker.block(node.named_children, self.shell, self.stdin)
            return "1"
        if node.type == "simple_expansion":
            return self.shell.value(text(node).strip()[1:])
        return self._parameter(node)

    def _parameter(self, node: Node) -> str:
        """`${name}`, with or without an operator."""
        name, *rest = node.children[1:-1] or [node]
        operand = "".join(self.value(child) for child in rest[1:])
        variable = text(name).removesuffix("[@]").removesuffix("[*]")
        value, operator = self.shell.value(variable), text(rest[0]) if rest else ""
        if operator in ("", ":?", "?"):
            return value
        if operator in (":-", "-", ":=", "="):
            unset = variable not in self.shell.variables and value == UNKNOWN
            return operand if unset or not value else value
        if not is_known(value + operand):
            return derived_from(value)
        if operator in ("%", "%%", "#", "##") and len(value) < 1000:
            return _trimmed(value, operator, operand)
        return UNKNOWN


def unescape(escaped: str) -> str:
    """Read backslash escapes, as in `$'...'` and printf."""
    named = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}

    def replace(match: re.Match[str]) -> str:
        if match[3]:
            return named.get(match[3], match[0])
        code = int(match[1], 16) if match[1] else int(match[2], 8)
        return chr(code) if code else "\n"

    return re.sub(r"\\(?:(?:x|u00)([0-9a-fA-F]{1,2})|(0?[0-7]{1,3})|(.))", replace, escaped)


def _follows_continuation(node: Node) -> bool:
    outer = node.parent
    while outer and outer.end_byte < node.end_byte + 2:
        outer = outer.parent
    return bool(outer and (outer.text or b"").startswith(b"\\\n", node.end_byte - outer.start_byte))


def _unquoted(word: str) -> str:
    if "\\" not in word:
        return word.translate(_MARK_BRACES)
    parts = re.split(r"(?s)\\(.)", word)
    return "".join(
        p.strip("\n") if n % 2 else p.translate(_MARK_BRACES) for n, p in enumerate(parts)
    )


def _braces(word: str) -> list[str]:
    if _OPEN not in word or _COMMA not in word:
        return [word.translate(_UNMARK_BRACES)]
    pending, done = [word], []
    for _ in range(_MAX_WORDS):
        word = pending.pop()
        end = word.find(_CLOSE)
        start = word.rfind(_OPEN, 0, max(end, 0))
        if start < 0:
            done.append(word.translate(_UNMARK_BRACES))
        else:
            inner = word[start + 1 : end]
            choices = inner.split(_COMMA) if _COMMA in inner else [f"{{{inner}}}"]
            pending += [word[:start] + choice + word[end + 1 :] for choice in reversed(choices)]
        if not pending:
            return done
        if len(pending) * len(word) > _MAX_LENGTH:
            break
    raise TooIntricate


def _trimmed(value: str, operator: str, pattern: str) -> str:
    from fnmatch import fnmatchcase

    cuts = range(len(value) + 1)
    for cut in cuts if operator in ("#", "%%") else reversed(cuts):
        head, tail = value[:cut], value[cut:]
        if fnmatchcase(head if operator[0] == "#" else tail, pattern):
            return tail if operator[0] == "#" else head
    return value


def _bounded(value: str) -> str:
    if len(value) > _MAX_LENGTH:
        raise TooIntricate
    return value
