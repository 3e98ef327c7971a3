"""The message file that git hands to commit-msg, which is not yet the stored message."""

from p8git.core.errors import CannotJudge
from p8git.core.git.change import Change, FileChange, Message
from p8git.core.git.diff import staged
from p8git.core.git.repo import Repo
from p8git.core.text import MAX_TEXT_BYTES, decode, read_start

SETTINGS = ("config", "--get-regexp", r"^(core\.comment(char|string)|commit\.cleanup)$")
_SCISSORS = f" {'-' * 24} >8 {'-' * 24}"
_AUTO_PREFIXES = "#;@!$%^&|:"
_MOST_BYTES = 16 << 20  # of a message with git's comments, which name every file


def read_message(path: str) -> bytes:
    """Enough of a message file. `git commit -v` ends it with a diff, which can have any size."""
    return read_start(path, _MOST_BYTES + 1)


def pending_message(repo: Repo, data: bytes) -> Message:
    """Work out what git will keep of a message file."""
    raw = decode(data)
    pairs = (line.partition(" ") for line in repo.lines(*SETTINGS, ok=(0, 1)))
    settings = {key.replace("commentstring", "commentchar"): value for key, _, value in pairs}
    prefix = settings.get("core.commentchar", "#")
    if prefix == "auto":
        prefix = _chosen_prefix(raw)

    above, _, below = f"\n{raw}\n".partition(f"\n{prefix}{_SCISSORS}\n")
    text = above[1:]
    # Only `commit -v` drops what follows, and it shows by the notice that git puts there.
    if is_verbose := below.startswith(f"{prefix} "):
        raw = text

    cleanup = settings.get("commit.cleanup", "default")
    edited = repo.env.get("GIT_EDITOR") != ":"
    if cleanup == "strip" or (cleanup == "default" and edited):
        text = "\n".join(line for line in text.split("\n") if not line.startswith(prefix))
    if len(text.strip().encode()) > MAX_TEXT_BYTES or (len(data) > _MOST_BYTES and not is_verbose):
        raise CannotJudge("the message is over the limit of 1 MB. Shorten it.")
    return Message(text.strip(), raw)


def if_amending(change: Change, message: str) -> list[FileChange] | None:
    """What the commit would hold, if there are signs that it replaces HEAD.

    Git tells no hook of `--amend`, but it gives the hook the author date, which amending keeps.
    """
    repo = change.repo
    if repo.head is None:
        return None
    headers, _, old = decode(repo.read_object(repo.head).data).partition("\n\n")
    date = repo.env.get("GIT_AUTHOR_DATE", "").lstrip("@")
    same_date = bool(date) and f"> {date}\ncommitter " in headers
    same_subject = old.partition("\n")[0] == message.partition("\n")[0]
    if not (same_date or same_subject or (date and not change.files)):
        return None
    return staged(repo, repo.find_commit(f"{repo.head}^"))


def _chosen_prefix(raw: str) -> str:
    """Which prefix `core.commentChar=auto` took: git's comments have lines of it alone."""
    above_diff = raw.partition("\ndiff --git ")[0].split("\n")
    alone = (line for line in reversed(above_diff) if len(line) == 1 and line in _AUTO_PREFIXES)
    return next(alone, "\0")
