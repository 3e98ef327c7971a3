"""How alike a description and a diff are in their ordinary words, looking both ways."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from math import exp, hypot, log, log1p, sqrt

from p8git.checks.claims.diff import Diff, Edit
from p8git.checks.claims.kinds import bare_name
from p8git.checks.claims.rarity import COMMON, Rarity
from p8git.checks.claims.spelling import stems_in
from p8git.checks.claims.statements import Reading, subject
from p8git.checks.claims.themes import Themes
from p8git.core.kinds import is_source, is_test
from p8git.core.regexes import compiled

_USUAL_DIFF, _LARGEST_DIFF = 350, 2000  # in stems
_LARGEST_THEME = 60
_CARRIED_OVER = 0.4  # the share of a description's words that are in its diff for a reason


class Wording:
    """The stems of a description."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        stems = {r.sentence: stems_in(re.sub(r"://\S+", "", r.sentence.text)) for r in readings}
        first = subject(readings).sentence
        self.subject = set(stems[first])
        self.own = Counter(word for s, words in stems.items() if not s.aside for word in words)
        self.said = {word for words in stems.values() for word in words}
        self.pairs = {pair for words in stems.values() for pair in pairwise(words)}
        scope = compiled(r"(?:\w+\(([^)]+)\)!?|([\w/.,{}+-]+)): ").match(first.text)
        self.scope = set(stems_in(scope[1] or scope[2])[-1:]) - COMMON if scope else set()

    def share_said(self, stems: Iterable[str]) -> float:
        distinct = set(stems)
        return len(distinct & self.said) / max(len(distinct), 1)


def signals(text: Wording, diff: Diff, themes: Themes, rarity: Rarity) -> dict[str, float]:
    emphasis = _weighed({w: log1p(n) + (w in text.subject) for w, n in text.own.items()}, rarity)
    found = _text_in_diff(text, diff, rarity) | _files_in_text(text, emphasis, diff)
    for name, uses in themes.items():
        theme = _weighed({word: log1p(count) for word, count in uses.items()}, rarity)
        found[f"like the {name}"] = sqrt(sum(x * emphasis.get(w, 0) for w, x in theme.items()))
        # The more a part says, the more it counts that the text does not say the same.
        found[f"size of the {name}"] = log1p(min(len(theme), _LARGEST_THEME))
    return found


def _weighed(emphasis: Mapping[str, float], rarity: Rarity) -> dict[str, float]:
    """A vector of length one, in which rare words count for more."""
    weights = {word: -log(rarity.rate(word)) * value for word, value in emphasis.items()}
    length = hypot(*weights.values()) or 1
    return {word: weight / length for word, weight in weights.items()}


def _text_in_diff(text: Wording, diff: Diff, rarity: Rarity) -> dict[str, float]:
    size = min(len(diff.stems) + 10, _LARGEST_DIFF)

    def surprise(word: str) -> float:
        """How much likelier the word is in the text's own diff than in another of this size."""
        chance = 1 - exp(-rarity.rate(word) * (size / _USUAL_DIFF) ** 0.8)
        return log(1 - _CARRIED_OVER + _CARRIED_OVER / chance)

    hits = diff.stems.intersection(text.own)
    topic = {word for word in text.subject - COMMON if text.own[word] > 1}
    pairs = (-log(rarity.rate(a) * rarity.rate(b)) for a, b in text.pairs & diff.pairs)
    return {
        "size of the diff": log(size),
        "words hit": log1p(len(hits)),
        "rarest words hit": sum(nlargest(3, map(surprise, hits))) / 3,
        "subject's words hit": log1p(sum(map(surprise, text.subject & diff.stems))),
        "word pairs hit": log1p(sum(pairs) / 4),
        "topic words missed": log1p(sum(1 - diff.closeness_of_stem(word) for word in topic)),
        "scope missed": len(text.scope - diff.paths.stems),
    }


def _files_in_text(text: Wording, emphasis: Mapping[str, float], diff: Diff) -> dict[str, float]:
    def importance(edit: Edit) -> tuple[bool, int]:
        is_product = is_source(edit.path) and not is_test(edit.path)
        return is_product, len(edit.added) + len(edit.removed)

    keywords = set(nlargest(5, emphasis, key=emphasis.__getitem__))
    main = max(diff.edits, key=importance).path.rsplit(".", 1)[0] if diff.edits else ""
    named = [text.share_said(stems_in(bare_name(edit.path))) for edit in diff.edits]
    shared = [
        min(len(keywords.intersection(stems_in(e.path) + e.words_added + e.words_removed)) / 2, 1)
        for e in diff.edits
    ]
    return {
        "main file said": text.share_said(stems_in(main)[-2:]),
        "share of file names said": sum(named) / max(len(named), 1),
        "share of files with keywords": sum(shared) / max(len(shared), 1),
    }
