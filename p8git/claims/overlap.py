"""A description that is about some other change.

Honest descriptions name much that they do not touch: callers, causes, commands. So missed
references only raise the question, and a weighted sum of signals settles it.
"""

from collections.abc import Sequence

from p8git.catalogue import claims as rules
from p8git.claims.diff import Diff
from p8git.claims.signals import named_things, signals
from p8git.claims.statements import Reading
from p8git.findings import Finding

# Positive weights speak for a mismatch. docs/claims.md says how they were fitted.
_WEIGHTS = {
    "share of references hit": -2.25,
    "no reference hit": 1.1,
    "specific references missed": 1.5,
    "vague references missed": 0.55,
    "subject's references missed": 1.25,
    "claims missed": 0.45,
    "mentions missed": 0.5,
    "files hit": -0.95,
    "names that come or go": -1.2,
    "number of files": 0.55,
    "size of the diff": 1.2,  # in a large diff, hits come by chance
    "word pairs shared": -0.8,
    "subject's words missed": 0.9,
    "topic words missed": 1.05,
    "scope missed": 1.1,
    "share of the diff's words said": -3.05,
    "share of words that come or go said": -2.3,
    "share of file names said": -0.85,
    "kind agrees": -1.85,
    "kind disagrees": 0.95,
    "only documents changed": 1.2,
}
_BAR = 7.85  # the sum that makes a mismatch


def mismatch(readings: Sequence[Reading], diff: Diff) -> Finding | None:
    things = named_things(readings, diff)
    own = [named for named in things if named.sentence]
    missed = [named for named in own if named.closeness < 1]
    if len(things) < 2 or not missed or not diff.readable:
        return None
    found = signals(readings, things, diff)
    if sum(weight * found[name] for name, weight in _WEIGHTS.items()) < _BAR:
        return None
    names = _some([named.reference.text for named in missed])
    paths = _some([file.path for file in diff.files]) or "nothing"
    message = (
        f"the diff misses {len(missed)} of the text's {len(own)} references ({names}); "
        f"it changes {paths}"
    )
    return rules.MISMATCH.finding(message, excerpt=missed[0].sentence)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
