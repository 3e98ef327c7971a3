"""Git notes under `refs/notes/p8`."""

import copy

from p8git.git.repo import Repo
from p8git.text import decode

REF = "refs/notes/p8"
_NOBODY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "p8"), ("EMAIL", "p8@localhost"))
}


def write(repo: Repo, object_id: str, text: str) -> None:
    """Set an object's note. The ref's history keeps any earlier one."""
    if not repo.run("var", "GIT_COMMITTER_IDENT", ok=(0, 128)):
        repo = copy.copy(repo)
        repo.env = repo.env | _NOBODY
    repo.run("notes", "--ref", REF, "add", "--force", "--file=-", object_id, stdin=text.encode())


def read(repo: Repo, object_id: str) -> str | None:
    return decode(repo.run("notes", "--ref", REF, "show", object_id, ok=(0, 1))) or None
