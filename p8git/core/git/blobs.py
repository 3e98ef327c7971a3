"""Reading blobs in ways that the one-at-a-time reader cannot."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import IO, cast

from p8git.core.errors import CannotJudge
from p8git.core.git.process import Conversation
from p8git.core.git.repo import Repo, next_object
from p8git.core.git.snapshot import Blob

_BUFFER = 1 << 16


def first_bytes(blob: Blob, count: int) -> bytes:
    """The start of a blob that is too large to read whole."""
    if blob.repo is None:
        with open(blob.id, "rb") as file:
            return file.read(count)
    with closing(Conversation(("cat-file", "blob", blob.id), blob.repo.root, blob.repo.env)) as git:
        data = git.answers.read(count)
    if not data:
        raise CannotJudge(f"git could not read {blob.id}. Run `git fsck`.")
    return data


def read_many(repo: Repo, ids: Sequence[str], limit: int) -> Iterator[bytes | None]:
    """Each object's content in turn, or None if it is over `limit`.

    Git has the whole list at once, so it unpacks the next while the caller works on this one.
    """
    import subprocess
    from tempfile import TemporaryFile

    with TemporaryFile() as requests:
        requests.write("".join(f"{name}\n" for name in ids).encode())
        requests.seek(0)
        with subprocess.Popen(
            ("git", "cat-file", "--batch", "--buffer"),
            bufsize=_BUFFER,
            cwd=repo.root,
            env=repo.env,
            stdin=requests,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as git:
            for name in ids:
                found = next_object(cast("IO[bytes]", git.stdout), name, limit)
                if found is None:
                    raise CannotJudge(f"object {name} is missing. Fetch it, or run `git fsck`.")
                yield found.data if found.size <= limit else None
