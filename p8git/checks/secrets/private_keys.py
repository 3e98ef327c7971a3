"""Private keys. A header alone is no key: the material must be there too."""

import re
from collections.abc import Iterator

from p8git.checks.secrets.randomness import is_random
from p8git.checks.secrets.rules import PRIVATE_KEY
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.regexes import compiled

_LONGEST = 20_000
# What a language or format may put between two lines of a key.
_WRAPPING = r"""(?:\\+[nr] | &\#\w{2,3}; | <br[ ]?/?> | %0[AD] | \b[bru](?=["']) | //(?=[ ])
    | \+(?![A-Za-z0-9+/]) | [\s"'`,.;\#*>|&_()\\-])"""
_PEM = compiled(
    rf"""PRIVATE\ KEY(?:\ BLOCK)?\ ?-{{3,5}}
    (?:{_WRAPPING}{{1,200}}+(?:Proc-Type|DEK-Info|Version|Comment|Charset):[^\n\\]{{0,100}}+){{0,4}}
    {_WRAPPING}{{0,200}}+
    (?P<body>(?:[A-Za-z0-9+/=]|\\/){{16,}}+(?:{_WRAPPING}{{1,200}}+(?!END\b)(?:[A-Za-z0-9+/=]|\\/)++)*+)""",
    re.VERBOSE,
)
_MATERIAL = {
    "Private-Lines:": r"Private-Lines: \d+\s+(?P<body>[A-Za-z0-9+/=]{32,}(?:\s+[A-Za-z0-9+/=]+$)*)",
    "<D>": r"<D>(?P<body>[A-Za-z0-9+/=]{40,})</D>",
}
_JWK_SECRET = r"""["'\s{,][dk]\\?["']?\s*:\s*\\?["'](?P<body>[\w-]{32,})"""
_JWK_REACH = 1200  # the modulus of a 4096-bit key may lie between "kty" and "d"


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    text = source.text
    if anchor == "PRIVATE KEY":
        begin = source.before(place, 30).rfind("BEGIN ")
        match = _PEM.match(text, place, place + _LONGEST) if begin >= 0 else None
        if match:
            yield from _key(match, place + len(anchor))
    elif anchor == "kty":
        start = text.rfind("{", max(place - _JWK_REACH, 0), place)
        end = text.find("}", place, place + 4 * _JWK_REACH)
        if 0 <= start < end and (match := compiled(_JWK_SECRET).search(text, start, end)):
            # The primes that follow are as secret as the exponent.
            yield from _key(
                match, match.start("body"), end if '"p' in text[match.end() : end] else 0
            )
    elif anchor in _MATERIAL:
        if match := re.compile(_MATERIAL[anchor], re.MULTILINE).match(text, place):
            yield from _key(match, place)
    else:
        # DER in base64, with no header. The anchor encodes the version and the algorithm.
        start = place if anchor.startswith("M") else max(place - 5, 0)
        if match := compiled(r"(?P<body>M[A-Za-z0-9+/]{63,}=*)").match(text, start):
            yield from _key(match, start)


def _key(match: re.Match[str], start: int, end: int = 0) -> Iterator[Secret]:
    body = match["body"]
    material = compiled(r"\\+[nr]|[^A-Za-z0-9+/=_-]|(?<![\w+/])\+(?![\w+/])").sub("", body)
    # "MII" announces at least 256 bytes, so with less it is a sample that was cut short.
    cut_short = body.startswith("MII") or "..." in match.string[start : match.end() + 3]
    enough = len(material) >= (100 if cut_short else 40)
    if enough and any(is_random(material[at : at + 64]) for at in range(0, 512, 64)):
        yield Secret(PRIVATE_KEY, "Private key", start, end or match.end("body"), material)
