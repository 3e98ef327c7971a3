"""Code as a bag of words, which survives reformatting and most rewriting."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from p8git.checks.tests.source import compiled

T = TypeVar("T")

# What any test says, whatever it is about. The single letters are those of format strings.
_KEYWORDS = (
    "and as async await class const def else false final fn for func function if in is let mut new "
    "nil none not null of or public return self this throws true var void with"
)
_TEST_WORDS = (
    "actual equal equals err error errorf expect expected fatal fatalf got it ok pytest require "
    "result should test to unwrap want d q s t v"
)
_FILLER = frozenset(f"{_KEYWORDS} {_TEST_WORDS}".split())


def words(code: str) -> set[str]:
    """The names, numbers and words in strings, except a test framework's own."""
    return {
        word
        for word in set(compiled(r"\w+").findall(code))
        if word.lower() not in _FILLER and not word.startswith(("assert", "toBe", "toEqual"))
    }


def parts(name: str) -> set[str]:
    """The words inside `snake_case`, `camelCase` or a title, in lower case."""
    return {part.lower() for part in compiled(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+").findall(name)}


def beyond(these: Iterable[T], those: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    """What is left of `these` once each of `those` has cancelled one that is like it."""
    spare = Counter(map(key, those))
    extra = []
    for item in these:
        if spare[identity := key(item)]:
            spare[identity] -= 1
        else:
            extra.append(item)
    return extra


def added_lines(old: str, new: str) -> str:
    """The lines of `new` beyond those of `old`, wherever they stand."""
    return "\n".join(beyond(new.split("\n"), old.split("\n"), str.strip))
