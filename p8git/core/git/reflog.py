"""Which commits were made in this checkout since a moment, as against fetched or switched to."""

import re
import zlib
from itertools import takewhile

from p8git.core.git import history
from p8git.core.git.repo import Repo

_MOST_ENTRIES = 2000
_ONLY_MOVED = (
    r"(checkout|reset|clone|Branch)\b|.*: (Fast-forward|Merge made by)"
    r"|[^:]*\((start|finish|abort|merge)\):"
)


def bookmark(repo: Repo) -> list[str]:
    """Where HEAD and its log stand now."""
    return [repo.head or "", *map(_digest, _entries(repo, 1))]


def made_since(repo: Repo, mark: list[str], tip: str) -> list[str]:
    """Those that `tip` holds, parents first. With no log, every new one counts."""
    earlier, *last_seen = mark
    if repo.head == earlier:
        return []
    new = history.commits(repo, tip, [earlier] if earlier and repo.find_commit(earlier) else [])
    entries = _entries(repo, _MOST_ENTRIES) if new else []
    since = takewhile(lambda entry: _digest(entry) not in last_seen, entries)
    rows = (entry.split("\t", 2) for entry in since)
    made = {commit for commit, _, action in rows if not re.match(_ONLY_MOVED, action)}
    return [commit for commit in new if commit in made or not entries]


def _digest(entry: str) -> str:
    """An entry quotes a commit's subject, which may hold a secret."""
    return f"{zlib.crc32(entry.encode()):08x}"


def _entries(repo: Repo, number: int) -> list[str]:
    form = ("--no-show-signature", "--date=unix", "--format=%H%x09%gd%x09%gs")
    log = repo.run("log", "-g", *form, f"--max-count={number}", "HEAD", "--") if repo.head else b""
    return log.decode(errors="replace").split("\n")[:-1]
