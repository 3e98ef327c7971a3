"""Words: those in a name, and lists of them."""

from p8git.core.regexes import compiled


def pieces(text: str) -> list[str]:
    """The words and numbers of a name in any style, in lower case."""
    return [piece.lower() for piece in compiled(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+").findall(text)]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
