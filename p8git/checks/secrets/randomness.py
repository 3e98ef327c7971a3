"""Telling what a generator made from what a person typed.

Entropy cannot: `AbstractSingletonProxy` has as much as a token of its length. Neighbouring
characters can, since words keep to few letter pairs and seldom change case or turn to digits.
"""

import re
from functools import lru_cache
from operator import sub

from p8git.core.regexes import compiled

# Each letter, then those that follow it in 97% of the pairs in programmers' English.
_FOLLOWERS = """
    abcdfgiklmnprstuvwxy baeilorsuy cacehiklorstuy dabdeilnorsu eabcdefgilmnopqrstvwxy faefilortuy
    gaeghilnorsu haeiortu iabcdefglmnoprstvxz jaeos kaeils lacdeilopstuvy mabeimopsu
    nacdefgiklmnopstuvy oabcdfgiklmnoprstuvwx paehiloprstuy qu racdefgiklmnoprstuvwy
    sacefhiklmopstuwy tacdefhilmnoprstuy uabcdefgilmnprst vaeio waehinors xceipt yimnpst zae
"""
_COMMON_PAIRS = frozenset(row[0] + letter for row in _FOLLOWERS.split() for letter in row[1:])
_CAPITALS_THEN_SMALL = re.compile("[A-Z]{2}[a-z]")
_CHANGE_OF_CASE = 1.25
_ENOUGH = 96  # characters; more would not change the answer


@lru_cache(maxsize=4096)
def _evidence(text: str) -> tuple[float, float]:
    """The evidence of randomness in all of `text`, and in its most random stretch."""
    text = text[:_ENOUGH]
    weights = list(map(_weight, text, text[1:]))
    for capitals in _CAPITALS_THEN_SMALL.finditer(text):
        weights[capitals.start() + 1] = _CHANGE_OF_CASE
    stretch = best = 0.0
    for weight in weights:
        stretch += weight
        if stretch < 0:
            stretch = 0
        elif stretch > best:
            best = stretch
    return sum(weights), best


@lru_cache(maxsize=16384)
def _weight(left: str, right: str) -> float:
    if not (left + right).isalnum() or (left + right).isdigit():
        return 0
    if left.isdigit() or right.isdigit():
        return 1.5
    if left.islower() and right.isupper():
        return _CHANGE_OF_CASE
    return -1 if (left + right).lower() in _COMMON_PAIRS else 1.75


@lru_cache(maxsize=4096)
def is_random(text: str) -> bool:
    """Whether `text`, or a good part of it, looks generated."""
    return text.isascii() and _is_irregular(text) and not is_patterned(text)


def _is_irregular(text: str) -> bool:
    total, best = _evidence(text)
    if len(text) >= 16 and compiled(r"(?=.*\d)(?:[0-9a-f-]+|[0-9A-F-]+)").fullmatch(text):
        return sum(map(str.isalpha, text)) > 1
    if len(text) >= 16 and text.isalnum() and len(re.findall(r"[A-Za-z]\d", text)) > 2:
        return total > -len(text) / 8
    return total >= max(4, min(len(text), _ENOUGH) / 5) or (best >= 13 and total > 0) or best >= 20


def is_wordy(text: str) -> bool:
    """Whether `text` is plainly made of words. Between this and random lies doubt."""
    total, best = _evidence(text)
    return total < -min(len(text), _ENOUGH) / 8 and best < 10 and not is_random(text)


@lru_cache(maxsize=4096)
def is_patterned(text: str) -> bool:
    """Whether `text` is mostly counting or repeating, as made-up values are."""
    if len(set(text)) == len(text) > 35:
        return True  # an alphabet: chance would repeat something
    text = text[-_ENOUGH:].lower()
    if len(text) < 6:
        return False
    codes = list(map(ord, filter(str.isalnum, text)))
    # Comparing with the last character but one catches a1b2c3 too.
    for gap, share in ((1, 0.55), (2, 0.7)):
        steps = list(map(sub, codes[gap:], codes))
        if steps.count(0) + steps.count(1) > share * len(codes):
            return True
    triples = set(zip(text, text[1:], text[2:], strict=False))
    return len(triples) < 0.6 * (len(text) - 2)
