"""Code as a bag of words, which survives reformatting and most rewriting."""

from p8git.checks.tests.source import compiled

# What any test says, whatever it is about. The single letters are those of format strings.
_KEYWORDS = (
    "and as async await class const def else false final fn for func function if in is let mut new "
    "nil none not null of or public return self this throws true var void with do end val"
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
