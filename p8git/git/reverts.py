"""Which commit a revert undoes."""

import re

from p8git.git.repo import Repo
from p8git.text import decode


def reverted(repo: Repo) -> str | None:
    """The commit that is being reverted, or else the one that HEAD reverted."""
    if pending := repo.find_commit("REVERT_HEAD"):
        return pending
    commit = decode(repo.read_object(repo.head).data) if repo.head else ""
    named = re.search(r"(?m)^This reverts commit ([0-9a-f]{7,64})\b", commit)
    return repo.find_commit(named[1]) if named else None
