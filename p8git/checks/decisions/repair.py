"""Making the working chain valid again: after a conflict, a correction or a revert."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from p8git.checks.decisions import crossings, frozen, seal, writing
from p8git.checks.decisions.merge import Merged, merge
from p8git.core.chain import store
from p8git.core.chain.entry import Entry, in_force
from p8git.core.chain.identity import absent, common_start
from p8git.core.chain.parsing import CONFLICT_MARKER, Chain, parse
from p8git.core.errors import CannotJudge
from p8git.core.git import history, worktree
from p8git.core.git.history import reverted
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Tree
from p8git.core.law.law import Law

_NO_CHAIN = Chain("", ())
_VERSIONS_SEARCHED = 50
_CONFLICT = r"(?ms)^<{7,}[^\n]*\n(.*?)(?:^\|{7,}[^\n]*\n.*?)?^={7,}\n(.*?)^>{7,}[^\n]*(?:\n|\Z)"


class Standing(NamedTuple):
    """The commits whose entries have a claim to their ids, strongest first."""

    default: Sequence[str]  # the default branch's tip
    published: Sequence[str]  # the protected branches' tips
    forks: Sequence[str]  # where this history last met those: once, but for a merge of two
    local: Sequence[str]  # the local protected branches, which may be ahead of those


def drive(repo: Repo, law: Law, standing: Standing, base: str, ours: str, theirs: str) -> Merged:
    """Be git's merge driver: the arguments are files, and `ours` takes the result."""
    merged = _merge_sides(repo, law, standing, *map(store.read_file, (base, ours, theirs)))
    writing.save(ours, merged.chain.text())
    return merged


def resolve(repo: Repo, law: Law, standing: Standing) -> tuple[Merged, bool]:
    """Mend the working chain, and say whether it changed. A conflict is marked as resolved."""
    file = writing.file_to_write(repo, law, public=True)
    path = os.path.relpath(file, repo.root).replace(os.sep, "/")
    with writing.locked(repo):
        text = store.read_file(file)
        if stages := worktree.conflict_stages(repo, path):
            sides = (store.read_text(stages.get(stage)) for stage in (1, 2, 3))
            merged = _merge_sides(repo, law, standing, *sides)
        elif re.search(CONFLICT_MARKER, text):
            merged = _merge_sides(repo, law, standing, "", *_sides_of(text))
        else:
            merged = _with_both_sides(repo, law, _mend_each(repo, law, standing, parse(text)))
        changed = _save(file, text, merged.chain, always=bool(stages))
        if stages:
            worktree.stage(repo, path)
        if private := store.private_file(repo, law):
            text = store.read_file(private)
            changed |= _save(private, text, _mend(_NO_CHAIN, parse(text), law).chain)
    return merged, changed


def restore(repo: Repo, law: Law, standing: Standing) -> tuple[Merged, list[Entry], Entry | None]:
    """Put back the entries that were removed. Return them, and the one that supersedes them."""
    file = writing.file_to_write(repo, law, public=True)
    path = os.path.relpath(file, repo.root).replace(os.sep, "/")
    with writing.locked(repo):
        text = store.read_file(file)
        if worktree.conflict_stages(repo, path) or re.search(CONFLICT_MARKER, text):
            raise CannotJudge("the chain has a merge conflict. Run `p8 decision resolve` first.")
        working = parse(text)
        published = _published(repo, law, standing, next(iter(standing.forks), None), working)
        if not absent(published.entries, working.entries):
            # The removal may be published itself, as it is at once on a main with no remote.
            lost = _last_loss(repo, path, working)
            published = merge(_NO_CHAIN, published, lost, len(published.entries), law).chain
        merged = _mend(published, working, law)
        entries = merged.chain.entries
        restored = absent(entries, working.entries)
        successor = _withdrawal([*restored, *_spared_by_revert(repo, path, entries)], entries, law)
        entries = seal.extend(entries, [successor] if successor else [])
        _save(file, text, merged.chain._replace(entries=entries))
    return merged, restored, successor


def files_citing(repo: Repo, law: Law, ids: Sequence[str], theirs: str | None = None) -> list[str]:
    """The other files that cite one of `ids`.

    A driver runs before the incoming files are on disk, so it passes git's file of `theirs`.
    """
    if not ids:
        return []
    chain = store.chain_path(Tree(repo, repo.head), law)
    incoming = history.merge_heads(repo)
    if theirs and not incoming and (picked := worktree.picked_from(repo, theirs, chain)):
        incoming = [picked]
    found = worktree.files_with_words(repo, ids, incoming)
    return [path for path in found if path != chain and not path.startswith(".merge_file_")]


def _merge_sides(
    repo: Repo, law: Law, standing: Standing, base: str, ours: str, theirs: str
) -> Merged:
    old, sides = parse(base), (parse(ours), parse(theirs))
    shared = common_start(sides[0].entries, sides[1].entries)

    def held_by(commits: Sequence[str]) -> list[int]:
        chains = [store.read_entries(Tree(repo, commit), law) for commit in set(commits)]
        return [max((common_start(s.entries, c) for c in chains), default=0) for s in sides]

    ranks = [held_by(standing.published), held_by(standing.forks), held_by(standing.local)]
    merging = bool(history.merge_heads(repo))
    # Of two protected branches the default one keeps its ids, and failing that ours does.
    ranked = [held_by(standing.default), *ranks] if merging else ranks
    # A commit picked from further along their chain must not bring all that came before it.
    able = (0,) if not merging and absent(old.entries, sides[0].entries) else (0, 1)
    claims = (side for counts in ranked for side in able if counts[side] > shared)
    # With no claim on either side, a merged branch leads: it lives on with the ids that it has.
    lead = next(claims, int(merging))
    fixed = max(ranks[0][lead], ranks[1][lead])
    merged = merge(old, sides[lead], sides[1 - lead], fixed, law)
    if merging and min(ranks[0]) > shared:  # what both have published goes before the rest
        merged = _then(merged, _mend_each(repo, law, standing, merged.chain))
    # A revert that leaves its decision in force must not look as if it had worked.
    spared = _among(in_force(merged.chain.entries), absent(old.entries, sides[1].entries))
    if not spared:
        return merged
    remark = f"{frozen.named(spared)} kept in force. To withdraw one, use `p8 decision add"
    remark += " --supersedes ID`; after a revert, `p8 decision restore` does that."
    return merged._replace(remarks=[*merged.remarks, remark])


def _mend(published: Chain, working: Chain, law: Law) -> Merged:
    return merge(published, published, working, len(published.entries), law)


def _mend_each(repo: Repo, law: Law, standing: Standing, working: Chain) -> Merged:
    """Satisfy every protected branch that this history has taken from."""
    merged = Merged(working, (), ())
    forks: Sequence[str | None] = standing.forks or [None]
    for fork in forks:
        published = _published(repo, law, standing, fork, merged.chain)
        merged = _then(merged, _mend(published, merged.chain, law))
    return merged


def _with_both_sides(repo: Repo, law: Law, merged: Merged) -> Merged:
    """Put back what a merge left out, as it does when git could not start the driver."""
    for side, lost in crossings.dropped_by_merge(repo, law, merged.chain.entries):
        rest = Chain("", [entry for entry in side if entry not in lost])
        whole = merge(rest, merged.chain, Chain("", side), len(merged.chain.entries), law)
        merged = _then(merged, whole)
    return merged


def _then(first: Merged, second: Merged) -> Merged:
    """Two steps as one. An entry that moved twice is told of once."""
    was = {entry.id: old for old, entry in first.renumbered}
    again = [(was.pop(old, old), entry) for old, entry in second.renumbered]
    once = [(old, entry) for old, entry in first.renumbered if entry.id in was]
    moved = [(old, entry) for old, entry in (*once, *again) if old != entry.id]
    return Merged(second.chain, moved, [*first.remarks, *second.remarks])


def _published(repo: Repo, law: Law, standing: Standing, fork: str | None, working: Chain) -> Chain:
    tree = Tree(repo, fork)
    chain = parse(store.read_text(tree.blob(store.chain_path(tree, law))))
    tips = [store.read_entries(Tree(repo, commit), law) for commit in standing.published]
    entries = crossings.united(chain.entries, working.entries, tips, law)
    return chain._replace(entries=frozen.baseline(entries, working.entries, tips))


def _sides_of(text: str) -> list[str]:
    sides = [re.sub(_CONFLICT, side, text) for side in (r"\1", r"\2")]
    if any(re.search(CONFLICT_MARKER, side) for side in sides):
        raise CannotJudge(
            "the chain's conflict markers do not pair up. Delete them, keeping every entry, "
            "and run `p8 decision resolve` again."
        )
    return sides


def _save(file: str, old_text: str, chain: Chain, *, always: bool = False) -> bool:
    """Leave the file alone if only its blank lines would change."""
    old = parse(old_text)
    same = [entry.content for entry in old.entries] == [entry.content for entry in chain.entries]
    if same and old.preamble == chain.preamble and not always:
        return False
    writing.save(file, chain.text())
    return True


def _last_loss(repo: Repo, path: str, working: Chain) -> Chain:
    """The entries that `working` lacks, from the newest version of the file that has any."""
    commits = history.commits_touching(repo, repo.head, path) if repo.head else []
    for commit in commits[:_VERSIONS_SEARCHED]:
        earlier = parse(store.read_text(Tree(repo, commit).blob(path)))
        if lost := absent(earlier.entries, working.entries):
            return earlier._replace(entries=lost)
    return _NO_CHAIN


def _spared_by_revert(repo: Repo, path: str, entries: Sequence[Entry]) -> list[Entry]:
    """Those of `entries` that the reverted commit added. Merging the revert keeps them in."""
    commit = reverted(repo)
    if not commit:
        return []
    after, before = (
        parse(store.read_text(Tree(repo, at).blob(path))).entries
        for at in (commit, repo.find_commit(f"{commit}^"))
    )
    return _among(entries, absent(after, before))


def _among(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Those of `entries` that `others` hold in some version."""
    strangers = {entry.number for entry in absent(entries, others)}
    return [entry for entry in entries if entry.number not in strangers]


def _withdrawal(undone: Sequence[Entry], entries: Sequence[Entry], law: Law) -> Entry | None:
    numbers = {entry.number for entry in undone}
    ids = [entry.id for entry in in_force(entries) if entry.number in numbers]
    if not ids:
        return None
    listed = ", ".join(ids)
    draft = writing.Draft(
        title=f"Withdraw {listed}" if len(ids) <= 3 else f"Withdraw {len(ids)} decisions",
        context=f"The change that brought {listed} was reverted.",
        decision=f"No longer in force: {listed}.",
        rationale="The chain is append-only, so what was reverted stays and is superseded.",
        supersedes=ids,
    )
    return writing.new_entry(draft, entries, law)
