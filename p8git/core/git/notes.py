"""Git notes under `refs/notes/p8`."""

from p8git.core.git.repo import Repo
from p8git.core.git.settings import stand_in_identity
from p8git.core.text import decode

REF = "refs/notes/p8"


def write(repo: Repo, object_id: str, text: str) -> None:
    """Set an object's note. The ref's history keeps any earlier one."""
    identity = [word for setting in stand_in_identity(repo) for word in ("-c", setting)]
    repo.run(
        *identity,
        "notes",
        "--ref",
        REF,
        "add",
        "--force",
        "--file=-",
        object_id,
        stdin=text.encode(),
    )


def read(repo: Repo, object_id: str) -> str | None:
    return decode(repo.run("notes", "--ref", REF, "show", object_id, ok=(0, 1))) or None
