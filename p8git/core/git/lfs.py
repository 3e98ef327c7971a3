"""Git LFS: a commit holds a short pointer, and the content lies in a store beside git's own."""

import os
import re

from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import REGULAR, Blob


def stored_content(repo: Repo, pointer: bytes) -> Blob | None:
    """What `pointer` stands for, if this clone has it. Nothing is fetched."""
    digest = re.search(r"(?m)^oid sha256:((\w\w)(\w\w)\w{60})\s*$", pointer.decode("latin-1"))
    if digest is None:
        return None
    store = os.path.join(repo.common_dir, repo.config("lfs.storage") or "lfs")
    path = os.path.join(store, "objects", digest[2], digest[3], digest[1])
    return Blob(REGULAR, path) if os.path.isfile(path) else None
