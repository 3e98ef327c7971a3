"""Telling what a generator made from what a person typed.

Entropy cannot: `AbstractSingletonProxy` has as much as a token of its length. Neighbouring
characters can, since words keep to few letter pairs and seldom change case or turn to digits.
"""

import re
from functools import lru_cache
from itertools import pairwise

# Each letter, then those that follow it in 97% of the pairs in programmers' English.
_FOLLOWERS = """
    abcdfgiklmnprstuvwxy baeilorsuy cacehiklorstuy dabdeilnorsu eabcdefgilmnopqrstvwxy faefilortuy
    gaeghilnorsu haeiortu iabcdefglmnoprstvxz jaeos kaeils lacdeilopstuvy mabeimopsu
    nacdefgiklmnopstuvy oabcdfgiklmnoprstuvwx paehiloprstuy qu racdefgiklmnoprstuvwy
    sacefhiklmopstuwy tacdefhilmnoprstuy uabcdefgilmnprst vaeio waehinors xceipt yimnpst zae
"""
_COMMON_PAIRS = frozenset(row[0] + letter for row in _FOLLOWERS.split() for letter in row[1:])
_ENOUGH = 96  # characters; more would not change the answer


@lru_cache(maxsize=4096)
def _evidence(text: str) -> tuple[float, float]:
    """The evidence of randomness in all of `text`, and in its most random stretch."""
    total = stretch = best = 0.0
    capitals = 0
    for left, right in pairwise(text[:_ENOUGH]):
        capitals = capitals + 1 if left.isupper() else 0
        if not (left.isalnum() and right.isalnum()) or (left.isdigit() and right.isdigit()):
            continue
        if left.isdigit() or right.isdigit():
            weight = 1.5
        elif (left.islower() and right.isupper()) or (capitals > 1 and right.islower()):
            weight = 1.25
        else:
            weight = -1 if (left + right).lower() in _COMMON_PAIRS else 1.75
        total += weight
        stretch = max(stretch + weight, 0)
        best = max(best, stretch)
    return total, best


def is_random(text: str) -> bool:
    """Whether `text`, or a good part of it, looks generated."""
    return text.isascii() and _is_irregular(text) and not is_patterned(text)


def _is_irregular(text: str) -> bool:
    total, best = _evidence(text)
    if len(text) >= 16 and re.fullmatch(r"(?=.*\d)(?:[0-9a-f-]+|[0-9A-F-]+)", text):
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
    codes = [ord(character) for character in text if character.isalnum()]
    # Comparing with the last character but one catches a1b2c3 too.
    for gap, share in ((1, 0.55), (2, 0.7)):
        steps = sum(b - a in (0, 1) for a, b in zip(codes, codes[gap:], strict=False))
        if steps > share * len(codes):
            return True
    triples = {text[start : start + 3] for start in range(len(text) - 2)}
    return len(triples) < 0.6 * (len(text) - 2)
