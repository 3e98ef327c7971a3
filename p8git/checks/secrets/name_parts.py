"""Words: those in a name, and lists of them."""

import re


def pieces(text: str) -> list[str]:
    """The words and numbers of a name in any style, in lower case."""
    return [piece.lower() for piece in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", text)]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
