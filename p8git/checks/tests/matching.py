"""Following each test through a change, across renames and moves."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from p8git.checks.tests.cases import Case
from p8git.checks.tests.source import compiled
from p8git.checks.tests.word_bags import words

_ALIKE = 0.6  # the share of their words that two bodies have in common
_RAREST_WORDS = 4
_MAX_CANDIDATES = 40  # for each of those words, which keeps a mass rename linear


class Matching(NamedTuple):
    pairs: list[tuple[Case, Case]]
    gone: list[Case]
    fresh: list[Case]


def _body(case: Case) -> str:
    return "".join(case.body_code.split())


# From the surest sign that two cases are the same one, to the least sure.
_KEYS: tuple[Callable[[Case], Hashable], ...] = (
    lambda case: (case.source.path, case.groups, case.code),
    lambda case: (case.name, _body(case)),
    lambda case: (case.source.path, case.groups, case.name),
    _body,
    lambda case: (case.groups, case.name),
    lambda case: case.name,
)


def match_cases(old: Sequence[Case], new: Sequence[Case]) -> Matching:
    matching = Matching([], list(old), list(new))
    for key in _KEYS:
        matching = _by_key(matching, key)
    return _by_likeness(matching)


def is_collected(case: Case) -> bool:
    """Whether its runner would find this test by the file's name alone."""
    return bool(compiled(case.source.language.collected).search(case.source.path))


def _can_become(old: Case, new: Case) -> bool:
    return old.is_test == new.is_test and (
        is_collected(new) or not is_collected(old) or not old.is_test
    )


def _by_key(matching: Matching, key: Callable[[Case], Hashable]) -> Matching:
    waiting: dict[Hashable, deque[Case]] = defaultdict(deque)
    for case in matching.fresh:
        waiting[case.is_test, key(case)].append(case)
    pairs, gone = list(matching.pairs), []
    for case in matching.gone:
        queue = waiting.get((case.is_test, key(case)))
        if queue and _can_become(case, queue[0]):
            pairs.append((case, queue.popleft()))
        else:
            gone.append(case)
    return Matching(pairs, gone, [case for queue in waiting.values() for case in queue])


def _by_likeness(matching: Matching) -> Matching:
    if not (matching.gone and matching.fresh):
        return matching
    vocabularies = [words(case.body_code) for case in matching.fresh]
    users: dict[str, list[int]] = defaultdict(list)
    for index, vocabulary in enumerate(vocabularies):
        for word in vocabulary:
            users[word].append(index)

    scored = []
    for old, case in enumerate(matching.gone):
        own = words(case.body_code)
        rarest = sorted(own & users.keys(), key=lambda word: (len(users[word]), word))
        for new in {i for word in rarest[:_RAREST_WORDS] for i in users[word][:_MAX_CANDIDATES]}:
            likeness = len(own & vocabularies[new]) / len(own | vocabularies[new])
            if likeness >= _ALIKE and _can_become(case, matching.fresh[new]):
                scored.append((-likeness, old, new))

    pairs = list(matching.pairs)
    gone, fresh = dict(enumerate(matching.gone)), dict(enumerate(matching.fresh))
    for _, old, new in sorted(scored):
        if old in gone and new in fresh:
            pairs.append((gone.pop(old), fresh.pop(new)))
    return Matching(pairs, list(gone.values()), list(fresh.values()))
