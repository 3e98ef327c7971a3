"""Tokens of a known family."""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from p8git.checks.secrets.families import FAMILIES
from p8git.checks.secrets.families.family import Family
from p8git.checks.secrets.name_parts import word_set
from p8git.checks.secrets.placeholders import is_placeholder
from p8git.checks.secrets.randomness import is_random, is_wordy
from p8git.checks.secrets.secret import Secret, Source
from p8git.core.findings import Rule
from p8git.core.regexes import compiled

_BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_DISTINCTIVE = 9  # an anchor this long does not turn up inside a word by chance
_LONGEST = 4096
_ANY_BODY = r"(?=[\w-]{0,40}?[A-Za-z0-9]{12})[\w-]{20,1000}+(?![(/]|\.[a-z]{2,4}\b)"
_PLAIN_WORDS = word_set(
    "key_ key- api- API- sdk- token- secret_ npm_ rnd_ ico- pat- apk_ cog_ csa_"
)
# GitHub's stateless tokens, and the job tokens of GitLab and Buildkite, end in a JWT.
_JWT_BODY = r"(?:\w{1,20}_)?eyJ[\w-]{10,}+\.[\w-]{20,}+\.[\w-]{20,}+"
# These also open members' names, digests and base64 data, so the body must be plainly a token's.
_AMBIGUOUS = ("s.", "STS.", "AQ.", "4b1d", "EAAA", "BSA")
_WRAPPED = r"[A-Za-z0-9+/]{60}\n\s*$"


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    families = _families(anchor)
    is_prefix = len(anchor) > 3 and anchor[-1] in "_-" and anchor not in _PLAIN_WORDS
    signed = is_prefix and compiled(_JWT_BODY, re.ASCII).match(source.text, place + len(anchor))
    if signed and _opens(source, anchor, place) and _is_generated(signed[0].rpartition(".")[2]):
        yield _secret(families[0][0], source, place, signed.end())
        return
    for family, pattern in families:
        body = pattern.match(source.text, place + len(anchor), place + _LONGEST)
        start = _start(source, family, anchor, place) if body and _closes(source, body) else None
        if body and start is not None:
            if family.id == "google-api-key" and _ships_in_an_app(source, start):
                return
            variable = body[1] if body.re.groups else source.text[start:place] + body[0]
            start, end = body.span(1) if body.re.groups else (start, body.end())
            if _is_real(family, anchor, variable) and _plugin_agrees(family, source, start, end):
                yield _secret(family, source, start, end)
            return
    # Vendors lengthen their tokens without notice, but keep the prefix.
    if is_prefix:
        body = compiled(_ANY_BODY, re.ASCII).match(source.text, place + len(anchor))
        if body and _opens(source, anchor, place) and _is_generated(body[0]):
            yield _secret(families[0][0], source, place, body.end())


def _ships_in_an_app(source: Source, place: int) -> bool:
    from p8git.checks.secrets.published import is_firebase_key

    return is_firebase_key(source, place)


def _is_generated(body: str) -> bool:
    return is_random(body) and not is_placeholder(body)


def _secret(family: Family, source: Source, start: int, end: int) -> Secret:
    return Secret(_rule(family), family.name, start, end, source.text[start:end])


@cache
def _rule(family: Family) -> Rule:
    from p8git.checks.secrets.rules import GENERATED

    return GENERATED[FAMILIES.index(family)]


@cache
def _families(anchor: str) -> list[tuple[Family, re.Pattern[str]]]:
    families = (f for f in FAMILIES if anchor in f.anchors and anchor in f.anchors.split())
    return [(family, compiled(family.body, re.ASCII)) for family in families]


def starts_word(source: Source, place: int) -> bool:
    """Whether a word starts here. An escape such as \\n or %3D ends the one before."""
    if not place or not source.text[place - 1].isalnum() or not source.text[place - 1].isascii():
        return True
    escape = r"(?:\\[nrt]|%[0-9A-F]{2}|\\u[0-9a-fA-F]{4}|\[[\d;]*m| -[a-z])$"
    return bool(compiled(escape).search(source.before(place, 8)))


def in_blob(source: Source, place: int) -> bool:
    """Whether this place is deep in base64 data, where any short text turns up sooner or later."""
    behind = source.before(place, 40)
    if compiled(r"[A-Za-z0-9+/]{40}|[\w-]{40}").fullmatch(behind):
        return is_random(behind)
    # Wrapped data: this line and the one above are both nothing else.
    lines = source.text[max(place - 160, 0) : place].split("\n")
    wrapped = len(lines) > 1 and lines[-2] + "\n" + lines[-1]
    return bool(
        wrapped and compiled(r"\s*[A-Za-z0-9+/]{60,}\n\s*[A-Za-z0-9+/]+").fullmatch(wrapped)
    )


def _opens(source: Source, anchor: str, place: int) -> bool:
    if anchor in _AMBIGUOUS and compiled(_WRAPPED).search(source.text[max(place - 99, 0) : place]):
        return False
    if len(anchor) >= _DISTINCTIVE or not anchor[0].isalnum():
        return True
    # A prefix as plain as `key-` or `sk_` is also how longer names and other formats go on.
    if anchor.islower() and len(anchor) < 5 and source.text[place - 1 : place] in ("-", "_"):
        return source.text[place - 2 : place] == ":-"
    return starts_word(source, place) and not in_blob(source, place)


def _start(source: Source, family: Family, anchor: str, place: int) -> int | None:
    if not family.before:
        return place if _opens(source, anchor, place) else None
    behind = source.before(place)
    lead = compiled(f"(?:{family.before})$", re.ASCII).search(behind)
    if lead is None:
        return None
    start = place - len(lead[0])
    if not starts_word(source, start) or in_blob(source, start):
        return None
    return start + 3 if lead[0].startswith("bot") else start


def _closes(source: Source, body: re.Match[str]) -> bool:
    following = source.text[body.end() : body.end() + 1]
    return not (following.isalnum() and following.isascii()) or body[0].endswith("=")


def _is_real(family: Family, anchor: str, variable: str) -> bool:
    # A right checksum settles it. A wrong one does not: old and mistyped tokens have those.
    if family.checksum and has_checksum(variable):
        return len(set(variable[:-6])) > 4
    plain = anchor.islower() and len(anchor) < 5 and len(variable) >= 20
    plain = plain or anchor in _AMBIGUOUS
    generated = is_random(variable) if plain else not is_wordy(variable)
    if anchor in _AMBIGUOUS and (variable.islower() or variable.isupper() or "AAA" in variable):
        return False
    return generated and not is_placeholder(variable)


def has_checksum(body: str) -> bool:
    """GitHub and npm end a token with the CRC-32 of its random part, in six base-62 digits."""
    crc = zlib.crc32(body[:-6].encode())
    return body[-6:] == "".join(_BASE62[crc // 62**power % 62] for power in range(5, -1, -1))


def _plugin_agrees(family: Family, source: Source, start: int, end: int) -> bool:
    if not family.plugin:
        return True
    # `analyze_string` only matches. It reads no settings, so it never calls a provider.
    module, _, name = family.plugin.partition(".")
    plugin = getattr(import_module(f"detect_secrets.plugins.{module}"), name)()
    return any(plugin.analyze_string(source.before(start) + source.text[start : end + 1]))
