"""The concrete things that a sentence names: files, symbols and other literal text."""

import re
from typing import Literal, NamedTuple

from p8git.checks.claims.kinds import looks_like_file
from p8git.core.regexes import compiled

# Each reference becomes one of these in a sentence's shape, where patterns can find it.
FILE, SYMBOL, LITERAL = "\ue000", "\ue001", "\ue002"
ANY = f"[{FILE}{SYMBOL}{LITERAL}]"

_CANDIDATE = compiled(
    r"""
      (?P<url>\b(?:[a-z]{2,10}://|www\.)[^\s)>\]`\x80-\U0010ffff]+|<?\b[\w.+-]{1,64}@\w+\.[a-z][\w.]+>?)
    | `{1,3}(?P<code>[^`]{1,200})`{1,3}
    | (?<![\w`])['‘"“](?P<quoted>[^\s'"’”`]{2,100})['’"”](?!\w)
    | (?<!\w)["“](?P<saying>[^"”]{2,300})["”]
    | (?<![\w/.-])(?P<word>(?:--|[~.]{0,2}/|[.@$])?\w(?:[\w/*]|[.@-]+(?=[\w*])|::|\#(?=[A-Za-z]))*
      (?::\d+(?:[-:]\d+)?)?(?:\([\w, .*&]{0,40}\))?)
    """,
    re.VERBOSE | re.ASCII,
)
_NAME = r"[A-Za-z_$][\w$]*"
# Spelled like code, and used as ordinary words.
_PROPER_NOUNS = """
    github gitlab javascript typescript macos ios ipados openai chatgpt oauth graphql postgresql
    mysql sqlite mongodb websocket websockets powershell youtube linkedin pypi pypy cpython freebsd
    openbsd netbsd openssl ipv4 ipv6 grpc vscode devops webassembly fastapi coderabbit codeql
    x86_64 e.g i.e a.k.a node.js next.js vue.js react.js nuxt.js three.js express.js nodejs
"""
_ORDINARY = frozenset(_PROPER_NOUNS.split())


class Reference(NamedTuple):
    kind: Literal["file", "symbol", "literal"]
    text: str  # a path, a symbol without its arguments, or the text as written
    line: int | None = None  # of `path:line`
    marked: bool = False  # in backticks, or written as a call
    is_part: bool = False  # it is a place in the file, as `path:line` and `path::test` are


def read(sentence: str) -> tuple[str, list[Reference]]:
    """Return the sentence's shape, and its references in order.

    The shape is the sentence in lower case, with one character in place of each reference.
    """
    references = []

    def stand_in(match: re.Match[str]) -> str:
        if match["url"]:
            return "url"
        if match["saying"]:
            return "quotation"
        text = match["code"] or match["quoted"] or match["word"]
        reference = _classify(text.strip(" \\"), marked=bool(match["code"]))
        if reference is None and match["quoted"] and re.search(r"\w{3}", text, re.ASCII):
            reference = Reference("literal", text)
        if reference is None:
            return match[0]
        references.append(reference)
        return {"file": FILE, "symbol": SYMBOL, "literal": LITERAL}[reference.kind]

    plain = compiled(f"[{FILE}-{LITERAL}]|(?<![/*])\\*\\*|\\*\\*(?![/*])").sub("", sentence)
    plain = compiled(r"\[([^][]{1,200})\]\([^()\s]{1,500}\)").sub(r"\1", plain)
    return _CANDIDATE.sub(stand_in, plain).lower().replace("’", "'"), references


def _classify(text: str, *, marked: bool) -> Reference | None:
    is_word = text.isalpha() and text[1:].islower() and not text.endswith("file")
    if not marked and (is_word or text.lower() in _ORDINARY):
        return None
    # An id, an address, or emphasis.
    if compiled(r"[0-9a-f]{7,64}|https?://\S+|_[a-z]+_").fullmatch(text):
        return None
    place = compiled(r"([^:#]+?)(?:(?::L?|#L)(\d{1,9})(?:[-:]L?\d+)?|::?[A-Za-z_].*)?").fullmatch(
        text
    )
    if place and looks_like_file(path := place[1].replace("\\", "/").removeprefix("./")):
        return Reference(
            "file", path, int(place[2]) if place[2] else None, marked, place[1] != text
        )
    symbol = compiled(rf"[@.]?({_NAME}(?:(?:\.|::|#|->){_NAME})*)!?(\(.*\))?").fullmatch(text)
    if symbol and (marked or symbol[2] == "()" or _is_spelled_as_code(symbol[1])):
        return Reference("symbol", symbol[1], marked=marked or bool(symbol[2]))
    is_literal = compiled(r"--[a-z]|v?\d+\.\d+\.\d|.*(?:_|/.*/|/$|[a-z][A-Z][a-z])").match(text)
    if (marked or is_literal) and re.search(r"\w\w|\d\.\d", text, re.ASCII):
        return Reference("literal", text, marked=marked)
    return None


def _is_spelled_as_code(name: str) -> bool:
    if compiled(r"\.(?:com|org|net|io|dev|ai)$").search(name):
        return False
    return bool(compiled(r"\w_|_\w|[a-z\d][A-Z]|[A-Z]{2}[a-z]{3}|\w\w(?:\.|::|#)\w\w").search(name))
