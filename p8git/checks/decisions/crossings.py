"""Where two lines of history have each added to the chain, and then meet."""

from collections.abc import Iterable, Iterator, Sequence

from p8git.checks.decisions.merge import merge
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, in_force
from p8git.core.chain.identity import absent, common_start, keys
from p8git.core.chain.parsing import Chain
from p8git.core.git.history import merge_base, merge_heads
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law


def united(
    published: Sequence[Entry],
    entries: Sequence[Entry],
    peers: Iterable[Sequence[Entry]],
    law: Law,
) -> Sequence[Entry]:
    """`published`, after making way for the protected branch whose order `entries` follow.

    Two protected branches can each publish an id. They can only be merged if one gives it up.
    """
    shared = common_start(published, entries)
    if shared == len(published):
        return published
    lead = max((peer[: common_start(peer, entries)] for peer in peers), key=len, default=())
    if len(lead) <= shared:
        return published
    start = published[:shared]
    base, ours, theirs = (Chain("", c) for c in (start, [*start, *lead[shared:]], published))
    both = merge(base, ours, theirs, len(lead), law).chain.entries
    # The leader's copy of an entry wins, and must not leave out what the entry superseded.
    return both if _retired(published) <= _retired(both) else published


def _retired(entries: Sequence[Entry]) -> set[object]:
    live = {entry.number for entry in in_force(entries)}
    return {key for e, key in zip(entries, keys(entries), strict=True) if e.number not in live}


def dropped_by_merge(
    repo: Repo, law: Law, entries: Sequence[Entry]
) -> Iterator[tuple[Sequence[Entry], list[Entry]]]:
    """Each side of the merge in progress that added something which `entries` lack, with that."""
    if repo.head is None:
        return
    for other in merge_heads(repo):
        base = store.read_entries(Tree(repo, merge_base(repo, repo.head, [other])), law)
        for side in (repo.head, other):
            chain = store.read_entries(Tree(repo, side), law)
            missing = absent(chain, entries)
            new = absent(chain, base) if missing else []
            if lost := [entry for entry in missing if entry in new]:
                yield chain, lost
