"""Waivers that stand in a text: `p8-waive RULE: REASON`."""

import re
from collections.abc import Iterator, Sequence

from p8git.judge.waivers.waiver import Waiver

_MARK = "p8-waive"
_RULE = r"[a-z]+/[a-z0-9-]*[a-z0-9]"
_DIRECTIVE = rf"(?<![\w-]){_MARK}[ \t]+({_RULE}(?:[ ,]+{_RULE})*)(?:[ \t]*:((?:(?!{_MARK}).)*))?"
_CLOSER = r"\*/|--\s*[%}]*>|--\}\}|[#-]\}|\*\)|%>|#>"
# For a file with no grammar: what starts a comment in some language.
_OPENER = r"(?:^|[\s{<(])(?:#|//|/\*|--|;|%|!--)|\(\*|\{-|\{\{!|^\s*(?:\*|'|\.\.|!|::|(?i:rem)\b)"
# Their text holds other languages, whose comments their grammars do not know.
_HOSTS = ("markdown", "html", "yaml")
_NO_REASON = "it gives no reason. Write `p8-waive RULE: REASON`."


def in_file(path: str, text: str) -> list[Waiver]:
    """Only those in a comment: a string that spells one out waives nothing."""
    if _MARK not in text:
        return []
    found: list[Waiver] = []
    for directive in re.finditer(_DIRECTIVE, text):
        start = directive.start()
        ahead = text[text.rfind("\n", 0, start) + 1 : start]
        if _is_in_comment(path, text, start, ahead):
            line, alone = text.count("\n", 0, start) + 1, not re.match(r"\W*\w", ahead)
            found += (
                waiver._replace(file=path, line=line, stands_alone=alone)
                for waiver in _waivers(directive)
            )
    return found


def in_description(text: str) -> Iterator[Waiver]:
    """A commit message or a report has it at the start of a line, or in an HTML comment."""
    for directive in re.finditer(rf"(?m)(?:^|<!--)[ \t]*{_DIRECTIVE}", text):
        yield from _waivers(directive)


def covering(waivers: Sequence[Waiver], line: int) -> Iterator[Waiver]:
    """Those on the line, and on the one above it or in a stack of waivers that ends there."""
    yield from (waiver for waiver in waivers if waiver.line == line)
    above = line - 1
    while row := [waiver for waiver in waivers if waiver.line == above]:
        if not row[0].stands_alone:
            # It was given for the code before it, so to stretch it over more is a new waiver.
            yield from (waiver._replace(is_new=True) for waiver in row if above == line - 1)
            return
        yield from row
        above -= 1


def _waivers(directive: re.Match[str]) -> Iterator[Waiver]:
    reason = re.split(_CLOSER, directive[2] or "")[0].strip().rstrip("#").strip()
    for rule in re.findall(_RULE, directive[1]):
        yield Waiver(rule, reason, fault=None if re.search(r"\w", reason) else _NO_REASON)


def _is_in_comment(path: str, text: str, offset: int, ahead: str) -> bool:
    from p8git.core import syntax

    grammar = syntax.language_of(path)
    if grammar is None or grammar in _HOSTS:
        in_markup = text.rfind("<!--", 0, offset) > text.rfind("-->", 0, offset)
        return in_markup or bool(re.search(_OPENER, ahead))
    nodes = [syntax.parse(text, grammar)]
    while nodes and "comment" not in nodes[0].kind():
        nodes = [node for node in nodes[0].children() if offset in range(*syntax.span(node))]
    return bool(nodes)
