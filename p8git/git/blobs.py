"""Reading blobs in ways that the one-at-a-time reader cannot."""

import subprocess

from p8git.errors import CannotJudge
from p8git.git.snapshot import Blob


def first_bytes(blob: Blob, count: int) -> bytes:
    """The start of a blob that is too large to read whole."""
    if blob.repo is None:
        with open(blob.id, "rb") as file:
            return file.read(count)
    with subprocess.Popen(
        ("git", "cat-file", "blob", blob.id),
        cwd=blob.repo.root,
        env=blob.repo.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as git:
        data = git.stdout.read(count) if git.stdout else b""
        git.kill()
    if not data:
        raise CannotJudge(f"git could not read {blob.id}. Run `git fsck`.")
    return data
