"""A description that is about some other change.

Honest descriptions name much that they do not touch: callers, causes, commands. So missed
references only raise the question, and a weighted sum of signals settles it.
"""

from collections.abc import Sequence

from p8git.catalogue import claims as rules
from p8git.claims.diff import Diff
from p8git.claims.signals import Named, is_specific, named_things, signals
from p8git.claims.statements import Reading
from p8git.findings import Finding

# Positive weights speak for a mismatch. docs/claims.md says how they were fitted.
_WEIGHTS = {
    "share of references hit": -3.0,
    "specific references missed": 1.5,
    "vague references missed": 0.5,
    "subject's references missed": 1.4,
    "claims missed": 0.75,
    "mentions missed": 0.4,
    "files hit": -0.8,
    "names that come or go": -1.0,
    "size of the diff": 1.5,  # in a large diff, hits come by chance
    "word pairs shared": -0.75,
    "subject's words missed": 1.05,
    "topic words missed": 0.9,
    "scope missed": 0.7,
    "share of the diff's words said": -3.85,
    "share of file names said": -1.0,
    "kind agrees": -1.7,
    "kind disagrees": 1.1,
}


def mismatch(readings: Sequence[Reading], diff: Diff) -> Finding | None:
    things = named_things(readings, diff)
    own = [named for named in things if named.sentence]
    missed = [named for named in own if named.closeness < 1]
    if len(things) < 2 or not missed or not diff.readable:
        return None
    found = signals(readings, things, diff)
    if sum(weight * found[name] for name, weight in _WEIGHTS.items()) < _bar(things, missed, own):
        return None
    names = _some([named.reference.text for named in missed])
    paths = _some([file.path for file in diff.files]) or "nothing"
    message = (
        f"the diff misses {len(missed)} of the text's {len(own)} references ({names}); "
        f"it changes {paths}"
    )
    return rules.MISMATCH.finding(message, excerpt=missed[0].sentence)


def _bar(things: Sequence[Named], missed: Sequence[Named], own: Sequence[Named]) -> float:
    """The sum that makes a mismatch. The plainer the references' verdict, the lower it is."""
    absent = [named for named in missed if not named.closeness and is_specific(named.reference)]
    if len(absent) >= 3 and all(named.closeness < 1 for named in things):
        return 6.5
    return 8.45 if len(missed) > 1 and 2 * len(missed) >= len(own) else 9.0


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
