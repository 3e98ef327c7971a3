"""The paths, scripts and targets that a line of a document names."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from p8git.core import kinds

_SPAN = re.compile(r"(?<!`)(`{1,2})([^`]{1,300})\1(?!`)")
_LINK = re.compile(
    r"""\]\(<?([^\s()<>]+)>?(?: +["'][^()]*)?\)|^ {0,3}\[[^\]^]+\]: +<?([^\s<>]+)>?\s*$"""
    r"""|<(?:img|a)\b[^<>]{0,200}?\b(?:src|href)=["']([^"']+)"""
    r"|^\s*\.\. (?:literalinclude|include|image|figure):: +(\S+)|^@(\S+\.md)\s*$"
)
# An agent's `@` before a path is not part of it; before a bare name, it marks a package.
_PATH = re.compile(
    r"(?:@(?=\S*/))?((?:\.{1,2}/)*\.?\w[\w.@+-]*(?:/[\w.@+-]+)*/?)(?::\d[\d:-]*|::?\w[\w:]*|#\w+)?"
)
_PROMPT = r"(?:^\s*(?:[$>] )?|&& )(?:[A-Z_]+=\S* )*"
_SCRIPT = re.compile(
    rf"{_PROMPT}(?:(?:(?:uv|poetry|bun) run |npx )?(?:python3?|node|(?:ba)?sh|ruby|perl|tsx|source)"
    r" (?=\S+\.\w)|(?=\./|(?:scripts?|bin|tools)/))(\.?\w[\w./-]*|\./[\w./-]+)(?=\s|$)"
)
_TARGET = re.compile(rf"{_PROMPT}(make|just|(?:npm|pnpm|yarn) run) (\w[\w:./-]*)(?=\s|$)")
_IN_ANOTHER_FOLDER = r"[^&;|#]* (?:-C|--(?:prefix|cwd|dir|directory|working-directory))[ =]"
_MADE_UP = r"(?i)(?:^|[/_.-])(?:foo|bar|baz|my|your|path/to|example|xx+|name|some|yyyy)(?:[/_.-]|$)"


class Mention(NamedTuple):
    kind: Literal["link", "heading", "path", "script", "target"]
    name: str
    runner: str = ""  # of a target: "make", "just" or "npm"
    in_span: bool = False  # as opposed to a line that is a command only inside a code block


def mentions(line: str) -> Iterator[Mention]:
    if len(line) > 5000:
        return
    for match in _LINK.finditer(_SPAN.sub("x", line)):
        address, _, heading = unquote("".join(match.groups(""))).partition("#")
        target = address.partition("?")[0]
        if not re.search(r"^[\w+]+:|^//|^www\.|[{}$*%<>|\\@]|\.\.\.", target):
            if target:
                yield Mention("link", target)
            if re.fullmatch(r"[\w-]{3,}", heading) and (not address or target.endswith(".md")):
                yield Mention("heading", f"{target}#{heading}")
    # A link's text may show a path in any way; its target is what counts.
    for span in _SPAN.finditer(re.sub(r"\[[^\[\]]*\](?=[(\[])", "", line)):
        if commands := list(_commands(span[2])):
            yield from (command._replace(in_span=True) for command in commands)
        elif (path := _PATH.fullmatch(span[2])) and _is_path(path[1]):
            yield Mention("path", path[1], in_span=True)
    yield from _commands(line)


def _commands(text: str) -> Iterator[Mention]:
    for script in _SCRIPT.finditer(text):
        if not re.search(_MADE_UP, script[1]):
            yield Mention("script", script[1])
    for target in _TARGET.finditer(text):
        if not re.match(_IN_ANOTHER_FOLDER, text[target.end() :]):
            yield Mention("target", target[2], "npm" if " " in target[1] else target[1])


def _is_path(text: str) -> bool:
    is_file = "." in text[1:] and kinds.language(text) is not None
    return (is_file or "/" in text) and "..." not in text and not re.search(_MADE_UP, text)
