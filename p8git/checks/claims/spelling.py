"""Names and words, spelled so that prose meets code."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain

from p8git.checks.claims.memo import cached_method
from p8git.core.regexes import compiled

LONG_NAME = 8  # letters; shorter names that differ by one are seldom the same
_INFLECTIONS = "ations ation ings ing ies ied ers er ed es ly s e y"
_NAME = compiled(r"\w+(?:(?:-|(?<=\d)\.(?=\d))\w+)*", re.ASCII)
_WORD = compiled(r"[A-Za-z][a-z]{2,}|[A-Z]{3,}(?![a-z])")


def key(name: str) -> str:
    """One spelling for `--dry-run`, `dry_run` and `DryRun`."""
    return name.lower().replace("_", "").replace("-", "").removeprefix("v").removesuffix("s")


def names_in(text: str) -> list[str]:
    return _NAME.findall(text)


def stems_in(text: str) -> list[str]:
    """The words of prose or of identifiers, cut short so that "parser" meets "parsing"."""
    return list(map(_stem, _WORD.findall(text)))


@lru_cache(1 << 16)
def _stem(word: str) -> str:
    word = word.lower()
    for ending in _INFLECTIONS.split():
        if word.endswith(ending) and len(word) - len(ending) > 2:
            return word[: -len(ending)][:7]
    return word[:7]


def _short_forms(name: str) -> Iterator[str]:
    """What people call a long name: `test_31` for `test_31_reuse`, `is_dead` for `conn_is_dead`."""
    yield from name.split("-")
    for cut in re.finditer("[-_]", name[:100]):
        for part in (name[: cut.start()], name[cut.end() :]):
            if "_" in part or "-" in part or not (part.islower() or part.isupper()):
                yield part


def typos(name: str) -> Iterator[str]:
    """With a letter more, less or other. Not the first, since `get_x` is no typo of `set_x`."""
    for at in range(1, min(len(name), 40)):
        for letter in ("", *"abcdefghijklmnopqrstuvwxyz"):
            yield from (name[:at] + letter + name[at + 1 :], name[:at] + letter + name[at:])


class Vocabulary:
    """The names in some text, indexed on first use."""

    def __init__(self, texts: Callable[[], Iterable[str]]) -> None:
        self._texts = texts

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each name occurs, as it is spelled."""
        return Counter(chain.from_iterable(map(_NAME.findall, self._texts())))

    @cached_property
    def _keys(self) -> set[str]:
        compound = (name for name in self.uses if not name.isalnum())
        return set(map(key, chain(self.uses, *map(_short_forms, compound))))

    @cached_property
    def stems(self) -> set[str]:
        return set(stems_in(" ".join(self.uses)))

    @cached_property
    def _sorted_keys(self) -> list[str]:
        return sorted(self._keys)

    @cached_method
    def has_one_like(self, name: str) -> bool:
        """Whether some name differs from a long one only in its last quarter, or by a typo."""
        spelled = key(name)
        start = spelled[: max(LONG_NAME, len(spelled) * 3 // 4)]
        at = bisect_left(self._sorted_keys, start)
        starts_alike = any(k.startswith(start) for k in self._sorted_keys[at : at + 1])
        is_long = len(start) >= LONG_NAME
        return is_long and (starts_alike or not self._keys.isdisjoint(typos(spelled)))

    def __contains__(self, name: str) -> bool:
        return key(name) in self._keys
