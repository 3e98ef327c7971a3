"""New code that only stands in for the work."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from p8git.checks.leftovers import places
from p8git.checks.leftovers.rules import STUB
from p8git.checks.leftovers.work import Work
from p8git.core.findings import Finding

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_MOST_IN_A_FILE = 3
_DECLARED = r"\b(?:stub|scaffold|skeleton|placeholder|boilerplate|mock|wip\b)"
_INTERFACE = r"(?i)(?:^|[/_])(?:base|abstract|interfaces?|protocols?|traits?)[./_]"
_COMMENT = r"(?://+|#|/?\*+|--)\s"
# A comment that says outright that the code around it is not the real thing.
_CONFESSION = (
    r"in (?:a |the )?(?:real|full|production|actual|complete) (?:implementation|app|system|version)"
    r"|(?:real|full|actual) implementation (?:would|will|should|goes)"
    # After an article, unless the comment says that this is one, it is only talked about.
    r"|(?:(?:is|just|only|now,?) (?:a|the) |(?<!\ba )(?<!\bthe ))"
    r"(?:placeholder|stub|dummy) implementation\b"
    r"|(?:this is|just) a (?:placeholder|stub)(?: for now|\W*$| -)"
    r"|for now,? (?:we(?:'ll)? )?(?:just )?(?:simulate|pretend|fake"
    r"|return (?:a )?(?:mock|dummy|fake))"
    r"|todo\W+(?:implement|add|replace with) (?:the )?(?:actual|real)\b"
)
# One that does so only if nothing else in its block does any work.
_PROMISE = r"(?:todo|fixme)\b|not (?:yet )?implemented|placeholder|stub\b"
_REFUSAL = (
    r"""todo!\(|\bTODO\(["')]|throw new NotImplementedException|raise NotImplementedError"""
    r"""|(?:throw|panic|raise|fatalError)\b.{0,40}["'`][^"'`]*(?i:todo|not (?:yet )?implemented)"""
    # What is returned may well be about a list of things to do.
    r"""|return\b[^=]{0,40}["'`][^"'`]*(?:\bTODO\b|(?i:not (?:yet )?implemented))"""
)
_IDLE = (
    r"(?:pass|\.\.\.|Ok\(\(\)\)|(?:return|Ok\()(?:[\s,()]|nil|null|None|undefined|[Tt]rue|[Ff]alse"
    r"""|0|""|''|\[\]|\{\}|Ok|Vec::new|vec!)*+);?$|(?:let )?_ = [^(]*$"""
    r"|(?:console\.\w+|e?print\w*!?|fmt\.Print\w*|System\.out\.print\w*|log(?:ger)?\.\w+)\("
)
_BLOCKS = (
    *("block", "statement_block", "compound_statement", "function_body", "body_statement"),
    *("statement_list", "statements"),
)
_SIGN = re.compile(
    rf"{_COMMENT}.*?(?:(?P<confession>(?i:{_CONFESSION}))|(?P<promise>(?i:{_PROMISE})))"
    rf"|(?P<refusal>{_REFUSAL})"
)


def find(work: Work) -> Iterator[Finding]:
    for path, text in work.product():
        lines = work.new(path, _sign)
        if lines and not re.search(_DECLARED, f"{work.subjects} {path.lower()}"):
            yield from islice(_stubs(path, text, lines), _MOST_IN_A_FILE)


def _sign(line: str) -> re.Match[str] | None:
    return _SIGN.search(line.strip(), 0, 300)


def _stubs(path: str, text: str, lines: dict[int, str]) -> Iterator[Finding]:
    for number, line in lines.items():
        if sign := _sign(line):
            nodes = places.around(path, text, places.start_of(text, number) + sign.start())
            if not places.is_test_code(nodes) and (what := _standing_in(path, sign, nodes)):
                yield STUB.finding(what, path=path, line=number, excerpt=line)


def _standing_in(path: str, sign: re.Match[str], nodes: list[SgNode]) -> str | None:
    if places.is_string(nodes):
        return None
    if re.search(f"(?i){_CONFESSION}", sign.string) and not sign["refusal"]:
        return "a comment says that this is not the real thing"
    function = places.function(nodes)
    body = function and (function.field("body") or function.children()[-1])
    if not function or not body or not _is_idle(body) or re.search(_INTERFACE, path):
        return None
    if sign["promise"]:
        is_meant = re.search(r"(?i)intentional|deliberate|on purpose|by design", sign.string)
        return None if is_meant else "this function has a note of work to come, and does none"
    is_interface = _may_be_an_interface(function, sign.string)
    return None if is_interface else "this function only refuses to run"


def _is_idle(block: SgNode) -> bool:
    """Whether a block only prints, returns a constant or says that it is not written."""
    parts = [n for n in block.children() if n.is_named() and "comment" not in n.kind()]
    if len(parts) == 1 and parts[0].kind() in _BLOCKS:
        return _is_idle(parts[0])
    texts = [part.text() for part in parts if not re.match(r"[rR]?[\"']", part.text())]
    return all(re.match(f"{_IDLE}|{_REFUSAL}", text) for text in texts)


def _may_be_an_interface(function: SgNode, line: str) -> bool:
    """A method that refuses is how a base class, or a partial adapter, says that it has none."""
    if re.search(r"(?i)todo|yet", line) and not re.search(r"(?i)not (?:yet )?supported", line):
        return False
    kinds = [node.kind() for node in function.ancestors()]
    is_method = function.kind().startswith("method") or any("class" in kind for kind in kinds)
    return is_method or "decorated_definition" in kinds
