"""Putting users' text into Markdown so that it stays text."""

import re
from itertools import groupby

from p8git.core.text import printable

_MAX_CHARACTERS = 1000
# GitHub makes mentions, references, links and emoji after it has undone backslash escapes.
# Only code is spared, so a word that could become one of these is set as code.
_LIVE_WORD = re.compile(r"@|#\d|GH-\d|:/|www\.|:[\w+-]+:|<!--|mailto:|xmpp:", re.IGNORECASE)
_PIECES = re.compile(r"`([^`]+)`|[^\s`]+|[\s`]")
_SYNTAX = re.compile(r"[\\`*_\[\]<>&~|$#]")


def one_line(text: str) -> str:
    """Shorten `text`, and break the hidden markers that bots look for, even inside code."""
    shown = printable(text[:_MAX_CHARACTERS]) + ("..." if len(text) > _MAX_CHARACTERS else "")
    # GitHub's parser ignores a run of over 80 backticks, so no code span could enclose one.
    shown = re.sub("`{20}(?=`)", r"\g<0> ", shown)
    return shown.replace("<!--", "<! --")


def code(text: str) -> str:
    return _span(one_line(text))


def prose(text: str) -> str:
    """A sentence in which only `code spans` keep their meaning."""
    pieces = [
        (bool(match[1] or _LIVE_WORD.search(match[0])), match[1] or match[0])
        for match in _PIECES.finditer(one_line(text).strip())
    ]
    # Neighbouring spans are joined, since their backticks would run together.
    runs = groupby(pieces, key=lambda piece: piece[0])
    joined = ((is_code, "".join(part for _, part in run)) for is_code, run in runs)
    return "".join(
        _span(part) if is_code else _SYNTAX.sub(r"\\\g<0>", part) for is_code, part in joined
    )


def fenced(lines: list[str]) -> str:
    """A code block of lines that have been through `one_line`."""
    body = "\n".join(lines)
    fence = _fence(body, 3)
    return f"{fence}text\n{body}\n{fence}"


def _span(line: str) -> str:
    fence = _fence(line, 1)
    padding = " " if len(fence) > 1 or not line else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
