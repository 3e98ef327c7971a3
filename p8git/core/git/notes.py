"""Git notes under `refs/notes/p8`."""

from tempfile import TemporaryFile

from p8git.core.git.repo import Repo
from p8git.core.git.writes import git, stand_in_identity

REF = "refs/notes/p8"


def write(repo: Repo, object_id: str, text: str) -> None:
    """Set an object's note. The ref's history keeps any earlier one."""
    with TemporaryFile() as note:
        note.write(text.encode())
        note.seek(0)
        command = ("notes", "--ref", REF, "add", "--force", "--file=-", object_id)
        git(repo, *command, settings=stand_in_identity(repo), istream=note)


def read(repo: Repo, object_id: str) -> str | None:
    return git(repo, "notes", "--ref", REF, "show", object_id, ok=(0, 1)) or None
