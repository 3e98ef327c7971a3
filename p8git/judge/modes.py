"""Building the change for each mode, with its three points: base, law and what is published."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from p8git.core.git import diff, history
from p8git.core.git.change import Change, FileChange, Step
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Disk, Overlay, Snapshot, Tree
from p8git.core.law.config import CONFIG_PATH
from p8git.core.law.law import earlier_versions
from p8git.core.problems import InvalidFile
from p8git.judge.catalogue import VOCABULARY

# Wraps the commits of a long scan, given their number, to show how far it has come.
Progress = Callable[[Iterable[Step], int], Iterable[Step]]


def staged(repo: Repo) -> Change:
    """The index against HEAD."""
    repo.require_worktree()
    head = Tree(repo, repo.head)
    merged = [Tree(repo, commit) for commit in history.merge_heads(repo)]
    edits = diff.staged(repo, repo.head)
    files = diff.beyond(edits, merged)
    index = _apply(head, edits)
    change = Change(
        repo=repo,
        mode="staged",
        scope="staged merge" if merged else "staged changes",
        base=head,
        head=index,
        law=head,
        published=cache(lambda: Tree(repo, fork(repo, index)[0])),
        files=files,
        steps=lambda: [Step(files)],
        merged=merged,
    )
    return unless_adopting(change, lambda: fork(repo, index)[1])


def branch(repo: Repo, first: str | None = None) -> Change:
    """All that this branch would bring: its commits, and staged, unstaged and untracked work.

    With `first`, that commit and all after it, though a protected branch holds them already.
    """
    from p8git.core.git.installed import set_apart

    repo.require_worktree()
    head = Tree(repo, repo.head)
    merged = [Tree(repo, commit) for commit in history.merge_heads(repo)]
    in_index = diff.staged(repo, repo.head, allow_conflicts=True)
    index = _apply(head, in_index)
    new, packages = set_apart(diff.untracked(repo))
    on_disk = diff.unstaged(repo, index, new)
    worktree = _apply(index, on_disk)

    start, tips = (repo.find_commit(f"{first}^"), []) if first else fork(repo, worktree)
    base = Tree(repo, start)
    excluded = [commit for commit in (start if first else start or repo.head, *tips) if commit]
    ids = history.commits(repo, repo.head, excluded) if repo.head else []
    pending = [Step(diff.beyond(files, merged)) for files in (in_index, on_disk)]
    touched = {file.path for file in (*diff.between(repo, start, repo.head), *in_index, *on_disk)}
    net = (FileChange(path, base.blob(path), worktree.blob(path)) for path in sorted(touched))
    change = Change(
        repo=repo,
        mode="branch",
        scope=f"{start[:8]}..working tree" if start else "the working tree",
        base=base,
        head=worktree,
        law=base,
        published=lambda: base,
        files=[file for file in net if not diff.same_content(file.old, file.new)],
        steps=cache(lambda: [*history.steps(repo, ids), *pending]),
        left_out=packages,
    )
    return unless_adopting(change, lambda: tips)


def turn(repo: Repo, bookmark: list[str]) -> Change:
    """An agent's work. It answers for what it committed straight to a protected branch too."""
    from p8git.core.git.reflog import made_since

    change = branch(repo)
    if bookmark and change.base.commit and (own := made_since(repo, bookmark, change.base.commit)):
        change = branch(repo, own[0])
    return change._replace(stage="turn")


def unless_adopting(change: Change, tips: Callable[[], Iterable[str]]) -> Change:
    """Work that began before p8 was adopted cannot bring its own law: it gets that of `tips`."""
    if change.law.blob(CONFIG_PATH) or not change.head.blob(CONFIG_PATH):
        return change
    trees = (Tree(change.repo, tip) for tip in tips())
    return change._replace(law=next((t for t in trees if t.blob(CONFIG_PATH)), change.law))


def pull_request(repo: Repo, base_ref: str, head_ref: str = "HEAD") -> Change:
    """The commits in `base..head`, their net difference from the merge base, and `base`'s law."""
    tip, head = repo.commit(base_ref), repo.commit(head_ref)
    base = history.merge_base(repo, head, [tip])
    change = commit_range(repo, base, head, law=tip, excluded=[tip])
    return change if head_ref == "HEAD" else change._replace(branch=_branch_name(repo, head_ref))


def commit_range(
    repo: Repo, base: str | None, head: str | None, *, law: str | None, excluded: Sequence[str]
) -> Change:
    """`head` against `base`, which is what is published, with the commits not in `excluded`."""
    ids = history.commits(repo, head, excluded) if head else []
    published, tip = Tree(repo, base), Tree(repo, law)

    def steps() -> list[Step]:
        found = list(history.steps(repo, ids))
        return found if tip.blob(CONFIG_PATH) else _mark_before_adoption(found)

    return Change(
        repo=repo,
        mode="range",
        scope=f"{base[:8] if base else 'nothing'}..{head[:8] if head else 'nothing'}",
        base=published,
        head=Tree(repo, head),
        law=tip,
        published=lambda: published,
        files=diff.between(repo, base, head),
        steps=cache(steps),
        tip=tip,
    )


def everything(repo: Repo, paths: Sequence[str] | None = None) -> Change:
    """Every tracked file, or those among `paths`, as if new."""
    nothing = Tree(repo, None)
    blobs = diff.tracked(repo) if repo.has_worktree else Tree(repo, repo.head).files()
    head = Overlay(nothing, blobs)
    files = [
        FileChange(p, None, blobs[p]) for p in (blobs if paths is None else paths) if p in blobs
    ]
    return Change(
        repo=repo,
        mode="all",
        scope="all tracked files" if paths is None else "the given files",
        base=nothing,
        head=head,
        law=_working_tree(repo),
        published=lambda: nothing,
        files=files,
        steps=lambda: [Step(files)],
    )


def past(repo: Repo, progress: Progress | None = None) -> Change:
    """Every commit that HEAD reaches. Its steps are read as they are asked for, not kept."""
    nothing = Tree(repo, None)
    ids = history.commits(repo, repo.head) if repo.head else []

    def steps() -> Iterable[Step]:
        found = history.steps(repo, ids)
        return progress(found, len(ids)) if progress else found

    law = _working_tree(repo)
    return Change(repo, "history", "all history", nothing, law, law, lambda: nothing, (), steps)


def protected_names(repo: Repo, default: Sequence[str], *sources: Snapshot) -> Sequence[str]:
    """`default`, and `branches.protected` from the first of `sources` that has a law."""
    from p8git.core.git.branches import with_default

    for snapshot in _with_earlier_laws(repo, sources):
        try:
            if config := VOCABULARY.read(snapshot):
                return with_default(default, config["branches"]["protected"])
        except InvalidFile:
            continue  # `judge` reports it, if this is the law in force
    return default


def _with_earlier_laws(repo: Repo, sources: Sequence[Snapshot]) -> Iterator[Snapshot]:
    for snapshot in sources:
        yield snapshot
        if snapshot.commit and snapshot.blob(CONFIG_PATH):
            yield from earlier_versions(repo, snapshot.commit, CONFIG_PATH)


def fork(repo: Repo, work: Snapshot) -> tuple[str | None, list[str]]:
    """Return the fork point, and the tips of the protected branches."""
    from p8git.core.git.branches import Branches, fork_points

    if repo.head is None:
        return None, []
    branches = Branches(repo)
    # The default branch says what is protected, so that no branch can declare itself so.
    default = branches.default()
    sources = [Tree(repo, commit) for commit in (*branches.tips(default), repo.head)]
    tips = branches.tips(protected_names(repo, default, *sources, work))
    return fork_points(repo, [repo.head, *history.merge_heads(repo)], tips)[0], tips


def _branch_name(repo: Repo, ref: str) -> str:
    """The branch that `ref` names, without any remote; else `ref` itself."""
    names = repo.lines(
        "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref, ok=(0, 128)
    )
    return re.sub(r"^refs/(heads|remotes/[^/]+)/", "", names[0]) if names else ref


def _apply(snapshot: Snapshot, files: Sequence[FileChange]) -> Snapshot:
    return Overlay(snapshot, {file.path: file.new for file in files})


def _working_tree(repo: Repo) -> Snapshot:
    return Disk(repo.root) if repo.has_worktree else Tree(repo, repo.head)


def _mark_before_adoption(steps: list[Step]) -> list[Step]:
    adopts = (i for i, s in enumerate(steps) if any(f.path == CONFIG_PATH for f in s.files))
    first = next(adopts, 0)
    return [step._replace(predates_law=i < first) for i, step in enumerate(steps)]
