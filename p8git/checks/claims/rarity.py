"""How much a word tells. "Router" singles out a change to a compiler, but not one to a router."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from p8git.checks.claims.spelling import stems_in

MESSAGES = 500  # of a project's history
_SAMPLED_CHARACTERS = 3000  # of each
_GUESS = 20  # messages that the guess of a word's rate is worth
_COMMON_WORDS = """
    add after all already also and any are avoid because before behavior both build but call can
    case cause change check chore close code command commit config configure context correct create
    current default directory document does each else enable error every existing explicit fail
    false feat file fix follow for from function generate get git handle has have help how http
    implement import improve include install instead into issue its like list long make match minor
    more move name need new non not now one only open other our out output pass path previous read
    reference remove replace report request require result return run same self server set should
    since single some source specific still str support test than that the their them then there
    these they this time tool true two type update use used user using valid value version via was
    were when where which while will with without work would write you
"""
COMMON = frozenset(stems_in(_COMMON_WORDS))


class Rarity:
    """Words as a project's earlier commit messages use them. With none, most words are rare."""

    def __init__(self, messages: Sequence[str] = ()) -> None:
        words = (set(stems_in(message[:_SAMPLED_CHARACTERS])) for message in messages)
        self._uses = Counter(chain.from_iterable(words))
        self._total = len(messages) + _GUESS
        self.ignorance = _GUESS / self._total  # 1 with no history, near 0 with a long one

    def rate(self, stem: str) -> float:
        """Roughly the share of the project's changes that have the word."""
        return min(1, (0.225 if stem in COMMON else 0.015) + 3 * self._uses[stem] / self._total)
