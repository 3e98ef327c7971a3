"""Values that their author made up to show where a secret goes."""

import re

from p8git.checks.secrets.name_parts import pieces, word_set
from p8git.checks.secrets.randomness import is_patterned, is_random
from p8git.core.regexes import compiled

# Long enough that a random value seldom spells one.
_TELLING = word_set(
    "example sample placeholder dummy changeme change_me change-me changeit changethis redacted "
    "replace insert xxxxx your_ your- _here -here notareal not-a- not_a_ fake_ fake- -fake _fake "
    "deadbeef 12345678 abcdefg asdfqwer asdfasdf asdfgh"
)
# The starts of the examples in the OAuth and HTTP standards, of Azure's emulator key,
# of the UUIDs that manuals use, and of the digests of nothing.
_TEXTBOOK = word_set(
    """2YotnFZFEjr1 tGzv3JOkF0XG gX1fBat3bV 7Fjfp0ZBr1Kt mF_9.B5f-4 SlAV32hkKG dGhlIHNhbXBsZ
    258EAFA5-E914 Eby8vdM02xNO 123e4567-e89b 550e8400-e29b d41d8cd98f00 da39a3ee5e6b e3b0c44298fc
    47DEQpj8HBSa 1B2M2Y8AsgTp 2jmj7l5rSw0y"""
)
_WORDS = word_set(
    """your here example sample placeholder dummy fake mock stub test testing demo todo tbd fixme
    change changeme replace insert enter paste put fill set unset redacted removed hidden masked
    omitted none null nil empty undefined invalid wrong incorrect bad valid some any not no foo bar
    baz foobar xxx xxxx yyy xyz abc default dev development local unsafe insecure unused required
    optional generate generated random must should cannot please"""
)
# A description of the value, written without breaks, so that it has no pieces to look up.
_DESCRIPTION = compiled(
    r"(?:some|any|your|random|demo)(?:very|long|random|secure|strong|secret|api)*"
    r"(?:value|string|text|key|token|secret|password|user)\d{0,8}"
)
_KEYBOARD_RUNS = word_set("12345678 abcdefg asdfqwer asdfasdf asdfgh")
_ORDERS = word_set(
    """your yourpassword here fake todo tbd fixme change enter paste put fill set unset removed
    hidden masked omitted none null nil empty undefined unused required optional xxx xxxx insecure
    unsafe"""
)


def is_placeholder(value: str) -> bool:
    """Whether `value` says that it is made up, or shows it by counting or repeating."""
    lowered = value.lower()
    telling = (word for word in _TELLING if word in lowered)
    return (
        any(word in value or word.upper() in value or word.title() in value for word in telling)
        or value.startswith(tuple(_TEXTBOOK))
        or bool(is_patterned(value) or compiled(r"([^A])\1{7}|FAKE|TESTTEST").search(value))
        or bool(_DESCRIPTION.fullmatch(lowered))
        or (not is_random(value) and not _WORDS.isdisjoint(pieces(value)))
    )


def asks_to_be_replaced(value: str) -> bool:
    """The narrow test, for places where even `password` or `123456` is a real login."""
    told = any(word in value.lower() for word in _TELLING - _KEYBOARD_RUNS)
    shouted = compiled(r"[A-Z]+(?:[_-][A-Z]+)+|PASSWORD|SECRET|TOKEN|[xX.-]+").fullmatch(value)
    named = re.fullmatch(r"(?i)(?:test|my|demo|some)[\w-]*[_-](?:key|token|secret|value)", value)
    return bool(told or shouted or named) or (
        not is_random(value) and not _ORDERS.isdisjoint(pieces(value))
    )
