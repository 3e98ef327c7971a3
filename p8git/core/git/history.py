"""Commits: ranges, merge bases and what each commit changed."""

import os
import re
from collections.abc import Iterator, Sequence

from p8git.core.errors import CannotJudge
from p8git.core.git.change import FileChange, Step
from p8git.core.git.diff import RAW, parse_raw
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import MAX_BLOB_BYTES
from p8git.core.text import decode

_COMMITS_PER_CALL = 1000  # bounds memory on a long history
_SHALLOW = (
    "this clone is shallow and lacks part of the range. Run `git fetch --unshallow` "
    "(with actions/checkout, set `fetch-depth: 0`)."
)


def _read_ids(path: str) -> list[str]:
    try:
        with open(path, encoding="ascii") as file:
            return file.read().split()
    except FileNotFoundError:
        return []


def shallow_commits(repo: Repo) -> set[str]:
    """The commits whose parents this clone lacks."""
    ids = _read_ids(os.path.join(repo.common_dir, "shallow"))
    # A shallow clone lists a true root commit too, and nothing is missing behind that.
    found = filter(None, map(repo.find_object, ids))
    return {commit.id for commit in found if b"\nparent " in commit.data.partition(b"\n\n")[0]}


def merge_heads(repo: Repo) -> list[str]:
    """The other parents of the merge in progress."""
    # During pre-merge-commit there is no MERGE_HEAD yet, but git sets GITHEAD_<id>.
    announced = [name[8:].lower() for name in repo.env if name.startswith("GITHEAD_")]
    heads = _read_ids(os.path.join(repo.git_dir, "MERGE_HEAD")) or announced
    return [head for head in heads if head != repo.head and repo.find_commit(head)]


def merge_base(repo: Repo, commit: str, others: Sequence[str]) -> str | None:
    """The newest ancestor that `commit` shares with any of `others`."""
    return next(iter(merge_bases(repo, commit, others)), None)


def merge_bases(repo: Repo, commit: str, others: Sequence[str]) -> list[str]:
    """Every shared ancestor that is not behind another, newest first."""
    if not others:
        return []
    found = repo.lines("merge-base", "--all", commit, *others, ok=(0, 1))
    if not found and shallow_commits(repo):
        raise CannotJudge(_SHALLOW)
    return found


def commits(repo: Repo, head: str, excluded: Sequence[str] = ()) -> list[str]:
    """The commits that `head` has and `excluded` do not, parents first."""
    wanted = "\n".join([head, *(f"^{commit}" for commit in excluded)]).encode()
    ids = repo.lines("rev-list", "--topo-order", "--reverse", "--stdin", stdin=wanted)
    if not shallow_commits(repo).isdisjoint(ids):
        raise CannotJudge(_SHALLOW)
    return ids


def last_commits(repo: Repo, head: str, number: int) -> list[str]:
    """Up to `number` commits that `head` reaches, newest first."""
    return repo.lines("rev-list", f"--max-count={min(number, 2**31 - 1)}", head, "--")


def last_messages(repo: Repo, head: str, number: int) -> list[str]:
    """The messages of up to `number` commits that `head` reaches, leaving out merges."""
    output = repo.run("rev-list", "--header", "--no-merges", f"--max-count={number}", head, "--")
    return [decode(commit.partition(b"\n\n")[2]) for commit in output.split(b"\0")[:-1]]


def commits_touching(repo: Repo, head: str, *paths: str) -> list[str]:
    """The commits behind `head` that changed one of `paths`, newest first."""
    return repo.lines("rev-list", head, "--", *paths)


def reverted(repo: Repo) -> str | None:
    """The commit that is being reverted, or else the one that HEAD reverted."""
    if pending := repo.find_commit("REVERT_HEAD"):
        return pending
    commit = decode(repo.read_object(repo.head).data) if repo.head else ""
    named = re.search(r"(?m)^This reverts commit ([0-9a-f]{7,64})\b", commit)
    return repo.find_commit(named[1]) if named else None


def steps(repo: Repo, ids: Sequence[str]) -> Iterator[Step]:
    """Each commit with its own changes; for a merge, what differs from every parent."""
    from p8git.core.git import partial
    from p8git.core.git.blobs import read_many

    options = ("--stdin", "-r", "-c", "--root", "--always", "--ignore-submodules=none")
    cut_off = shallow_commits(repo)
    for start in range(0, len(ids), _COMMITS_PER_CALL):
        batch = ids[start : start + _COMMITS_PER_CALL]
        contents = zip(batch, read_many(repo, batch, MAX_BLOB_BYTES), strict=True)
        found = [_step(commit, data or b"") for commit, data in contents]
        ends = [*batch, *(p for s in found if s.commit not in cut_off for p in s.parents)]
        partial.fetch_trees(repo, ends)
        output = repo.run("diff-tree", *RAW, *options, stdin="\n".join([*batch, ""]).encode())
        changes: dict[str, list[FileChange]] = {}
        files: list[FileChange] = []
        for header, file in parse_raw(repo, output):
            if file:
                files.append(file)
            else:
                files = changes.setdefault(header, [])
        if len(changes) != len(batch):
            raise CannotJudge("git could not read every commit in the range. Run `git fsck`.")
        partial.fetch_files(repo, ends, (file for files in changes.values() for file in files))
        yield from (step._replace(files=changes[step.commit or ""]) for step in found)


def _step(commit: str, data: bytes) -> Step:
    headers, _, message = data.partition(b"\n\n")
    fields = [line.partition(" ") for line in headers.decode(errors="replace").split("\n")]
    parents = [value for name, _, value in fields if name == "parent"]
    author = next((value.rsplit(" ", 2)[0] for name, _, value in fields if name == "author"), "")
    return Step((), commit, parents, decode(message), author)
