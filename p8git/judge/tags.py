"""A push of many refs, in which each commit is judged once however many tags lead to it."""

from collections.abc import Callable, Iterator, Sequence

from p8git.core.git.change import Change
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law
from p8git.judge.force import law_in_force
from p8git.judge.policy import Asked, required
from p8git.judge.pushes import Update, with_tag

_Carrier = tuple[Change, Law]


def each_change(
    repo: Repo, updates: Sequence[Update], change_of: Callable[[Update], Change | None]
) -> Iterator[tuple[Change, Law]]:
    """Each ref's change with its law: the branches first, and then the newest tag first.

    All that lies behind a judged ref has been judged or is published, so a tag there answers
    only for what it adds, such as its message.
    """
    tags = {u: repo.find_commit(u.new) for u in updates if u.new and u.branch is None}
    tagged = list(dict.fromkeys(filter(None, tags.values())))
    ages = {commit: age for age, commit in enumerate(_history(repo, tagged) if tagged[1:] else ())}
    ordered = [update for update in updates if update not in tags]
    ordered += sorted(tags, key=lambda update: ages.get(tags[update] or "", 0))

    waiting = set(tagged)
    carriers: dict[str | None, _Carrier] = {}
    heads: list[str] = []
    for update in ordered:
        if update.new and (carrier := carriers.get(tags.get(update))):
            yield _alone(carrier[0], update.ref, update.new), carrier[1]
        elif change := change_of(update):
            law = law_in_force(change)
            yield change, law
            head = change.head.commit
            if head and waiting and len(ordered) > 1 and not required(change, law, Asked()).draft:
                behind = waiting.intersection(_history(repo, [head, *(f"^{h}" for h in heads)]))
                carriers |= dict.fromkeys(behind, (change, law))
                waiting -= behind
                heads.append(head)


def _history(repo: Repo, revisions: Sequence[str]) -> list[str]:
    """No commit comes before one that it leads to."""
    return repo.lines("rev-list", "--topo-order", "--stdin", stdin="\n".join(revisions).encode())


def _alone(carrier: Change, ref: str, target: str) -> Change:
    tree = Tree(carrier.repo, carrier.repo.commit(target))
    change = carrier._replace(
        scope=f"{ref}, in the history of {carrier.branch}",
        base=tree,
        head=tree,
        published=lambda: tree,
        files=(),
        steps=lambda: (),
        tip=None,
        branch=ref,
    )
    return with_tag(change, ref, target)
