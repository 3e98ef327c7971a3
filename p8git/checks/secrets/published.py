"""Values that look like secrets, and that their surroundings show to be safe for anyone to see."""

import re

from p8git.checks.secrets.expiry import is_in_expired_link
from p8git.checks.secrets.families.family import UUID
from p8git.checks.secrets.filetypes import is_standard
from p8git.checks.secrets.names import grade
from p8git.checks.secrets.secret import Source
from p8git.core.regexes import compiled

_REACH = 1000
_NEAR = 300
_FIREBASE_NAME = r"""(?i)(?<![\w.])([\w.]*?)api_?key(?:</key>\s*<string>|[\s"'`:=]+)$"""
# The link to a shared file, or to what a page embeds, which each visitor's browser is sent.
_PUBLIC_LINK = (
    r"\?alt=media&(?:amp;)?$|\bsrc=\S*[?&;]$"
    r"|\.(?:js|css|woff2?|png|jpe?g|gif|svg|webp)\?(?:\S*[&;])?$"
    r"|/(?:widget|embed)s?/[\w/-]+\.html\?(?:\S*[&;])?$"
)
_EMBED_TAG = r"<script\s(?=[^<>]*\bsrc=)[^<>]*$"
# Protocols send these in the clear, to say who is calling.
_CALLER_IDS = ("oauth_consumer_key", "sentry_key")
_WRITES_AN_INDEX = "admin|write|crawl|plugin-algolia|saveobject"
_SIGNER = r"(?i)(?:.*(?:gpg|pgp).*|(?:user|git|release|repo|apt|default|signing|sign|[._-])*)keys?"
# These reporters of errors and events publish their API key, which can only send them data.
_COLLECTORS = "bugsnag|raygun|amplitude"
_FIREBASE_FIELDS = "auth_?domain|messaging_?sender_?id|gcm_sender_id"


def is_published(source: Source, start: int, name: str, value: str) -> bool:
    """`start` is where the name begins."""
    return (
        is_firebase_key(source, source.text.find(value, start))
        or bool(compiled(_PUBLIC_LINK).search(source.before(start)))
        or bool(compiled(_EMBED_TAG).search(source.text, max(start - _NEAR, 0), start))
        or is_in_expired_link(source, start)
        or name in _CALLER_IDS
        or is_standard(source.path)
        or _is_search_key(source, start, name, value)
        or _is_collector_key(source, start, name, value)
        or _is_message_key(source, start, name, value)
        or _is_fingerprint(source, start, name, value)
        or _is_sealed(source, start, value)
    )


def is_firebase_key(source: Source, place: int) -> bool:
    """Whether the Google key at `place` is a field of an app's Firebase settings.

    Those ship in every copy of the app. Under any other name, the same key may run up a bill.
    """
    text = source.text
    if not text.startswith("AIz", place):
        return False
    if "current_key" in source.before(place, 20):
        return "mobilesdk_app_id" in text[max(place - 20 * _REACH, 0) : place + _REACH]
    behind, ahead = text[max(place - _REACH, 0) : place], text[place : place + _REACH]
    has_sibling = any(word in (behind + ahead).lower() for word in ("domain", "sender"))
    name = has_sibling and re.search(_FIREBASE_NAME, behind[-100:])
    if not name:
        return False
    same_object = (
        compiled(r"(?<!\$)[{(]\s|[})][;,]?\n").split(behind)[-1]
        + re.split(r"[})][;,]?\n", ahead)[0]
    )
    sibling = rf"(?i)(?<![\w.]){re.escape(name[1])}(?:{_FIREBASE_FIELDS})\b"
    return bool(re.search(sibling, same_object))


def _is_search_key(source: Source, place: int, name: str, value: str) -> bool:
    """Whether this is the key of a search box: Algolia's shape, beside the index that it reads."""
    if not (compiled(r"(?i).*api[_-]?key").fullmatch(name) and re.fullmatch("[0-9a-f]{32}", value)):
        return False
    near = source.text[max(place - _NEAR, 0) : place + _NEAR].lower()
    reads = compiled(r"docsearch|algolia.index|app_?id.*index_?name", re.DOTALL).search(near)
    return bool(reads) and not compiled(_WRITES_AN_INDEX).search(near)


def _is_collector_key(source: Source, place: int, name: str, value: str) -> bool:
    """Whether this is a collector's plain API key, by its name or the block that it is in."""
    parts = compiled(r"(?i)(.*?)[._-]?api[_-]?key").fullmatch(name)
    if not (parts and re.fullmatch(r"[0-9a-f]{32}|[\w+/]{22}(?:==)?", value)):
        return False
    if parts[1] not in ("", "config"):
        return bool(compiled(rf"(?i)(?:{_COLLECTORS})$").search(parts[1]))
    opener = source.before(place).strip(" \t\"'") or _heading(source, place, _REACH)
    sets_up = rf"(?i)(?<![a-z])(?:{_COLLECTORS})(?:\.\w+)?(?: do \|\w+\||[\s\"':=({{]*)$"
    return bool(compiled(sets_up).search(opener))


def _is_message_key(source: Source, place: int, name: str, value: str) -> bool:
    """Whether this is the UUID that a queue files a message under, beside the message's topic."""
    parts = compiled(r"(?i)(.*[._])key").fullmatch(name)
    if not (parts and grade(name) == "key" and compiled(UUID).fullmatch(value)):
        return False
    near = source.text[max(place - _NEAR, 0) : place + _NEAR]
    fields = set(re.findall(rf"(?<![\w.]){re.escape(parts[1].lower())}(\w+)", near.lower()))
    # With an address or a user beside them, they are the settings of a connection.
    return "topic" in fields and fields <= {"key", "topic", "partition", "offset", "value"}


def _is_fingerprint(source: Source, place: int, name: str, value: str) -> bool:
    """Whether this names a PGP key: 16 or 40 hexadecimal digits, where PGP is the subject."""
    if not re.fullmatch(r"(?i)(?:0x)?[0-9a-f]{16}(?:[0-9a-f]{24})?!?", value):
        return False
    if not re.fullmatch(_SIGNER, name):
        return False
    near = source.path + source.text[max(place - 300, 0) : place + 300]
    is_signer = "sign" in name.lower() and value.removeprefix("0x").isupper()
    return is_signer or bool(re.search(r"(?i)gpg|pgp|gnupg|keyserver|fingerprint|apt.key", near))


def _is_sealed(source: Source, place: int, value: str) -> bool:
    """Whether this is long base64 in a block, such as `encryptedData:`, that says what it is."""
    if not re.fullmatch(r"[\w+/]{60,}=*", value):
        return False
    behind = source.text[max(place - 50 * _REACH, 0) : place]
    if not any(word in behind for word in ("ncrypted", "ealed", "NCRYPTED", "EALED")):
        return False
    heading = _heading(source, place, 50 * _REACH)
    return bool(compiled(r"(?i)(?<!un)(?:encrypted|sealed)\w*\W*$").search(heading))


def _heading(source: Source, place: int, reach: int) -> str:
    """The nearest line above `place` that is indented less."""
    *above, line = source.text[max(place - reach, 0) : place].split("\n")
    depth = len(line) - len(line.lstrip())
    return next((row for row in reversed(above) if row[:depth].strip()), "")
