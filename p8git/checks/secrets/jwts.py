"""Tokens of three dotted parts whose first is base64: JSON Web Tokens, and Discord's."""

import json
import re
from collections.abc import Iterator

from p8git.checks.secrets.decoding import decoded
from p8git.checks.secrets.expiry import is_long_past
from p8git.checks.secrets.filetypes import is_illustration
from p8git.checks.secrets.placeholders import is_placeholder
from p8git.checks.secrets.randomness import is_random
from p8git.checks.secrets.rules import DISCORD_TOKEN, JWT
from p8git.checks.secrets.secret import Secret, Source
from p8git.checks.secrets.tokens import starts_word
from p8git.core.regexes import compiled

JWT_SHAPE = compiled(r"(eyJ[\w-]{10,2000}+)=*\.([\w-]{3,8000}+)=*\.([\w-]{20,1400}+)", re.ASCII)
_DISCORD = compiled(r"\b([MNO][\w-]{22,27})\.[\w-]{6}\.([\w-]{27,38})(?![\w-])", re.ASCII)


def find(source: Source, anchor: str, place: int) -> Iterator[Secret]:
    if anchor != "eyJ":
        match = _DISCORD.search(source.text, max(place - 30, 0), place + 60)
        if match and is_random(match[1]) and not is_placeholder(match[2]):
            yield Secret(DISCORD_TOKEN, "Discord bot token", *match.span(), match[0])
    elif starts_word(source, place) and (match := JWT_SHAPE.match(source.text, place)):
        signed = "alg" in _fields(match[1]) and not is_placeholder(match[3])
        claims = _fields(match[2])
        is_spent = is_illustration(source.path) and _opens_nothing(claims)
        if signed and not (is_spent or _is_public(claims)):
            yield Secret(JWT, "JSON Web Token", *match.span(), match[0])


def _fields(part: str) -> dict[str, object]:
    try:
        fields = json.loads(decoded(part) or "")
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _opens_nothing(claims: dict[str, object]) -> bool:
    """Whether the token itself says so: it expired long ago, or its issuer cannot exist."""
    if is_long_past(claims.get("exp")):
        return True
    issuer = compiled(r"https?://([\w.-]+)").match(str(claims.get("iss")))
    return bool(issuer and compiled(r"(?:.*\.)?(?:example(?:\.\w+)?|invalid)").fullmatch(issuer[1]))


def _is_public(claims: dict[str, object]) -> bool:
    """An anonymous role's key is sent to every browser, and the textbook token is nobody's."""
    textbook = claims.get("sub") == "1234567890" or claims.get("iss") in ("joe", "supabase-demo")
    return textbook or claims.get("role") == "anon"
