"""The commands of a shell script, and whether a failure of each would fail the script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from p8git.core import syntax

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_SEQUENCES = {"program", "compound_statement", "subshell", "do_group", "if_statement"}
_SEQUENCES |= {"elif_clause", "else_clause", "case_item", "command_substitution"}
_OWN_STATUS = ("negated_command", "command", "declaration_command")  # as in `echo $(pytest)`
# These pass on text and know nothing of failure. Another program may be a reporter that does.
_FILTER = r"(?:\S*/)?(?:tee|cat|tail|head|sed|awk|sort|uniq|cut|tr|wc|e?grep|jq|ts|less|true)\b"
_FAILS = r"\b(?:exit|return)\b(?! +0\b)|(?:^|[;&|{\n]|then|else)\s*(?:false|die|fail|fatal)\b(?!=)"
_SUCCEEDS = r"exit 0|(?:/usr)?(?:/bin/)?true|:"
_STATUS = r"\$\{?(?:\?|PIPESTATUS|LASTEXITCODE)"
_INNER_SCRIPT = r"""\b(?:ba|z|da)?sh((?: +-\w+| +pipefail)*? +-\w*c) +(["'])(.*)\2\s*$"""


class Shell(NamedTuple):
    errexit: bool = False
    pipefail: bool = False

    def given(self, options: str) -> Shell:
        """After the arguments of `set`, or of a shell's own command line."""
        errexit = re.findall(r"(?:^|\s)([+-])(?:[a-zA-Z]*e|[a-z]*o +errexit)", options)
        pipefail = re.findall(r"(?:^|\s)([+-])[a-zA-Z]*o +pipefail", options)
        return Shell(
            errexit[-1] == "-" if errexit else self.errexit,
            pipefail[-1] == "-" if pipefail else self.pipefail,
        )


class Call(NamedTuple):
    """Its places are offsets into the script."""

    text: str  # without redirections
    start: int
    muted_at: int | None = None  # of whatever loses its status, or keeps it from running


def calls(script: str, shell: Shell, wanted: Callable[[str], object]) -> Iterator[Call]:
    """Those whose text is `wanted`."""
    if re.fullmatch(r"[^\n|&;!()#<>`]*\n?", script):  # most are, and the parser is slow to load
        yield from [Call(script.strip(), 0)] if wanted(script.strip()) else ()
        return
    root = _parsed(script)
    if root.kind() == "ERROR" or root.find(kind="ERROR"):
        yield from _by_line(script, shell, wanted)
        return
    commands = root.find_all(kind="command")
    options = [node for node in commands if re.match(r"(?:set|trap) ", node.text())]
    for node in (node for node in commands if wanted(node.text())):
        start = _start(node)
        own, muted_at = _in_force(shell, [o for o in options if _start(o) < start])
        mute = muted_at or _never_reached(node) or _loses_status(node, own, root.text())
        call = Call(node.text(), start, _start(mute) if mute else None)
        if inner := re.search(_INNER_SCRIPT, call.text, re.DOTALL):
            for text, _, lost in calls(inner[3], Shell().given(inner[1]), wanted):
                yield Call(text, start, call.muted_at if lost is None else start)
        else:
            yield call


def _parsed(script: str) -> SgNode:
    """The grammar hangs a redirection on all of the list before it, so they are blanked."""
    for node in syntax.parse(script, "bash").find_all(kind="file_redirect"):
        start, end = syntax.span(node)
        script = script[:start].ljust(end) + script[end:]
    return syntax.parse(script, "bash")


def _by_line(script: str, shell: Shell, wanted: Callable[[str], object]) -> Iterator[Call]:
    """For PowerShell, templates and the like, of which single lines still read as shell."""
    lines = list(re.finditer(r"(?m)^[ \t]*([^#\s](?:\\\n|.)*)", script))
    for line in (line for line in lines if wanted(line[1])):
        found = calls(line[1], shell, wanted) if line[1] != script else [Call(script, 0)]
        for text, _, lost in found:
            yield Call(text, line.start(1), None if lost is None else line.start(1))


def _in_force(shell: Shell, options: list[SgNode]) -> tuple[Shell, SgNode | None]:
    """The shell after some `set` commands, and any trap that overrules the exit status."""
    for node in options:
        if re.match(r"""trap +["'][^"']*\bexit 0\W.*\b(?:EXIT|ERR|0)\b""", node.text()):
            return shell, node
        shell = shell.given(node.text()) if node.text().startswith("set ") else shell
    return shell, None


def _never_reached(node: SgNode) -> SgNode | None:
    for part in (node, *node.ancestors()):
        earlier = [other for other in part.prev_all() if other.is_named()]
        parent = part.parent()
        if parent and parent.kind() == "list" and earlier:
            dead = _SUCCEEDS if parent.children()[1].text() == "||" else "false"
            if re.fullmatch(dead, earlier[0].text()):
                return earlier[0]
        elif parent and part.kind() not in ("else_clause", "elif_clause"):
            dead = "exit 0|exit|false" if parent.kind() == "if_statement" else "exit 0|exit"
            if found := next((e for e in earlier if re.fullmatch(dead, e.text())), None):
                return found
    return None


def _loses_status(command: SgNode, shell: Shell, script: str) -> SgNode | None:
    """Follow a failure outwards, to whatever swallows it."""
    node, stops = command, shell.errexit
    while (parent := node.parent()) and parent.kind() != "function_definition":
        later = [n for n in node.next_all() if n.kind() not in ("comment", ";")]
        after = script[syntax.span(node)[1] :]
        kind, operator = parent.kind(), later[0].text() if later else ""
        if kind == "pipeline" and later and not shell.pipefail:
            if re.match(_FILTER, later[-1].text()) and "PIPESTATUS" not in after:
                return later[0]
            stops = stops and "PIPESTATUS" not in after
        elif kind == "list" and operator == "&&":
            if re.match(r"exit|break|return|continue", later[-1].text()) and _is_acted_on(after):
                return None  # what comes after is reached only by a failure
            stops = False  # errexit spares all of a list but its end
        elif (kind == "list" and operator == "||") or _is_condition(node, parent):
            return None if _is_handled(command, node, after) else later[0]
        elif kind in _OWN_STATUS and not _is_condition(parent, parent.parent()):
            return parent
        elif operator == "&":
            return None if re.search(r"\bwait\b", after) else later[0]
        elif kind in _SEQUENCES and (following := _next_statement(later)):
            if re.fullmatch(_SUCCEEDS, following.text()):
                return following
            if not stops:
                is_read = re.search(_STATUS, following.text()) and _is_acted_on(after)
                return None if is_read else following
        node = parent
    return None


def _next_statement(later: list[SgNode]) -> SgNode | None:
    first = later[0] if later else None
    return first if first and first.is_named() and not first.kind().endswith("_clause") else None


def _is_condition(node: SgNode, parent: SgNode | None) -> bool:
    if not parent or parent.kind() not in ("if_statement", "elif_clause", "while_statement"):
        return False
    heading = takewhile(lambda part: part.kind() not in ("then", "do_group"), parent.children())
    return _start(node) in map(_start, heading)


def _is_handled(command: SgNode, failed: SgNode, after: str) -> bool:
    """Whether what runs upon a failure fails too, tries again, or notes it for later."""
    outer = [n for n in failed.ancestors() if n.kind() not in ("program", "function_definition")]
    near = list(takewhile(lambda n: n.kind() == "list", outer)) or outer[:1]
    handler = after[: syntax.span(near[-1])[1] - syntax.span(failed)[1]]
    if _forgives(handler):
        return False
    program = re.escape(" ".join(command.text().split()[:2]).partition(" -")[0])
    retries = re.search(rf"\|\|[\s({{]*(?:sleep \d+ *(?:;|&&) *)?{program}\b[^|]*$", handler)
    if retries or re.search(_FAILS, handler):
        return True
    in_loop = any(n.kind() in ("for_statement", "while_statement") for n in outer)
    is_noted = re.search(r"\w\+?=|\+\+|\btouch\b", handler) or in_loop
    return bool(is_noted) and _is_acted_on(after)


def _is_acted_on(after: str) -> bool:
    ends_in_a_test = re.search(r"(?:^|[;\n])\s*(?:\[|test |\(\()[^;\n|]*\s*$", after)
    return bool(re.search(_FAILS, after) or ends_in_a_test) and not _forgives(after)


def _forgives(code: str) -> bool:
    """Whether some exit status other than 0 is singled out, as pytest's 5 for no tests is."""
    names = "|".join([r"\?", *re.findall(r"(\w+)=\"?\$\?", code)])
    compared = rf"""\$\{{?(?:{names})\}}?"? *(?:-(?:eq|ne|le|gt)|[=!]=?) *["']?[1-9]"""
    return bool(re.search(compared, code))


def _start(node: SgNode) -> int:
    return syntax.span(node)[0]
