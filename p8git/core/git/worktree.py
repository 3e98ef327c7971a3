"""The working tree and the index, as the commands that write the decision chain need them."""

import os
import re
from collections.abc import Sequence

from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import Blob


def exclude(repo: Repo, path: str) -> None:
    """Have this clone ignore a file, without touching the shared `.gitignore`."""
    pattern = os.fsencode("/" + re.sub(r"[][*?\\]", r"\\\g<0>", path))
    file = os.path.join(repo.common_dir, "info", "exclude")
    os.makedirs(os.path.dirname(file), exist_ok=True)
    with open(file, "a+b") as patterns:
        patterns.seek(0)
        if pattern not in patterns.read().splitlines():
            patterns.write(b"\n" + pattern + b"\n")


def left_out(repo: Repo, path: str) -> Blob | None:
    """The index's version of a file that a sparse checkout keeps off the disk."""
    if path.startswith("..") or os.path.lexists(os.path.join(repo.root, path)):
        return None
    record = repo.run("ls-files", "--stage", "-t", "-z", "--", path).partition(b"\t")[0].split()
    return Blob(record[1].decode(), record[2].decode(), repo) if record[:1] == [b"S"] else None


def require_checked_out(repo: Repo, path: str) -> None:
    """Writing a file that is only left out would replace it with nothing but the new part."""
    if left_out(repo, path):
        raise CannotJudge(
            f"{path} is outside this sparse checkout. Bring it in with "
            f"`git sparse-checkout add {os.path.dirname(path) or path}`, and try again."
        )


def conflict_stages(repo: Repo, path: str) -> dict[int, Blob]:
    """The base (1), ours (2) and theirs (3) of an unmerged file; empty for any other."""
    records = repo.run("ls-files", "--unmerged", "-z", "--", path).split(b"\0")[:-1]
    details = (record.partition(b"\t")[0].decode().split() for record in records)
    return {int(stage): Blob(mode, object_id, repo) for mode, object_id, stage in details}


def stage(repo: Repo, path: str) -> None:
    repo.run("update-index", "--add", "--", path)


def files_with_words(repo: Repo, words: Sequence[str], commits: Sequence[str] = ()) -> list[str]:
    """The text files that hold one of `words`, in the working tree or in one of `commits`."""
    options = ("--no-color", "-I", "-l", "-z", "-w", "-F", "-f", "-")
    found = set()
    for commit in ("", *commits):
        source = commit or "--untracked"
        output = repo.run("grep", *options, source, stdin="\n".join(words).encode(), ok=(0, 1))
        prefix = f"{commit}:" if commit else ""
        found |= {name.removeprefix(prefix) for name in os.fsdecode(output).split("\0")[:-1]}
    return sorted(found)


def picked_from(repo: Repo, file: str, path: str) -> str | None:
    """The branch being rebased, or else a commit that has `file`'s content at `path`.

    Git does not tell a merge driver which commit it is applying.
    """
    if tip := repo.find_commit("rebase-merge/orig-head"):
        return tip
    [blob] = repo.lines("hash-object", "--no-filters", "--", file)
    search = ("--all", "-1", "--no-patch", "--no-show-signature", "--format=%H")
    found = repo.lines("log", *search, f"--find-object={blob}", "--", path, ok=(0, 128))
    return next(iter(found), None)
