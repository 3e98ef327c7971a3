"""A description that is about some other change.

Honest descriptions name much that they do not touch: callers, causes, commands. So missed
references only raise the question, and a weighted sum of signals settles it. In the signals,
counts are on a log scale, since the tenth miss says less than the first.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from p8git.checks.claims import hits, likeness, outline, rules
from p8git.checks.claims.diff import Diff
from p8git.checks.claims.kinds import bare_name
from p8git.checks.claims.rarity import Rarity
from p8git.checks.claims.spelling import stems_in
from p8git.checks.claims.statements import Reading, subject
from p8git.checks.claims.themes import Themes, themes
from p8git.checks.claims.weights import BAR, WEIGHTS
from p8git.core.findings import Finding
from p8git.core.git.snapshot import SUBMODULE

_ENOUGH_WORDS = 15  # to tell what a text is about without its references
_SWAY_OF_HISTORY = 4  # the most that it adds to the sum, but for one case in some hundreds
_FOR_NO_HISTORY = 2  # without one, every shared word looks rare, and the sum is this much too low


class Comparison:
    def __init__(self, readings: Sequence[Reading], diff: Diff) -> None:
        self._readings = readings
        self._diff = diff
        self.things = hits.named_things(readings, diff)

    def is_in_doubt(self) -> bool:
        missed = [named for named in self.things if named.closeness < 1]
        if not missed or self._may_tell_of_what_is_unread():
            return False
        if len(self.things) > 1 and any(named.sentence for named in missed):
            return True
        is_borne_out = any(named.sentence and named.closeness == 1 for named in self.things)
        return not is_borne_out and len(self._text.own) >= _ENOUGH_WORDS

    def signals(self, rarity: Rarity) -> dict[str, float]:
        return self._fixed | likeness.signals(self._text, self._diff, self._themes, rarity)

    def sum(self, rarity: Rarity) -> float:
        terms = (WEIGHTS[name] * value for name, value in self.signals(rarity).items())
        return sum(terms) + _FOR_NO_HISTORY * rarity.ignorance

    def _may_tell_of_what_is_unread(self) -> bool:
        """Whether the text could be about a submodule's content, or a file too long to search."""
        unread = {edit.path for edit in self._diff.edits if not edit.readable}
        links = {file.path for file in self._diff.files if file.new and file.new.mode == SUBMODULE}
        if unread - links and len(unread) == len(self._diff.edits):
            return True
        names = [*map(bare_name, unread), *(["submodule"] if links else [])]
        return any(self._text.said.issuperset(stems_in(name)) for name in names)

    @cached_property
    def _text(self) -> likeness.Wording:
        return likeness.Wording(self._readings)

    @cached_property
    def _themes(self) -> Themes:
        return themes(self._diff)

    @cached_property
    def _fixed(self) -> dict[str, float]:
        return hits.signals(self.things, self._diff) | outline.signals(self._readings, self._diff)


def mismatch(
    readings: Sequence[Reading], diff: Diff, history: Callable[[], Rarity]
) -> Finding | None:
    comparison = Comparison(readings, diff)
    # Most honest texts pass so clearly that the history need not be read.
    if not comparison.is_in_doubt() or comparison.sum(Rarity()) < BAR - _SWAY_OF_HISTORY:
        return None
    rarity, own = history(), [named for named in comparison.things if named.sentence]
    # A text that only mentions things is judged by its words alone, and that takes a history.
    if comparison.sum(rarity) < BAR or (not own and rarity.ignorance > 0.5):
        return None
    counted = own or comparison.things
    missed = [named for named in counted if named.closeness < 1]
    names = _some([named.reference.text for named in missed])
    paths = _some([file.path for file in diff.files]) or "nothing"
    message = (
        f"the diff misses {len(missed)} of the text's {len(counted)} references ({names}); "
        f"it changes {paths}"
    )
    excerpt = missed[0].sentence or subject(readings).sentence.text
    return rules.MISMATCH.finding(message, excerpt=excerpt)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
