"""Comparing paths by component, as the file system would resolve them."""

import os
import re
import sys
from itertools import islice

from p8git.guard.values import UNKNOWN, first_unknown

_FOLDS_CASE = sys.platform in ("darwin", "win32")
_MAX_MATCHES = 2000
_MAX_WILD_LEVELS = 4
_MAX_LENGTH = 4096


def absolute(path: str, folder: str, home: str) -> str:
    """Join without normalising, since `link/..` is not where it seems."""
    if path[:1] == "~" and (tilde := re.match(r"~([\w.+-]*)(?=/|$)", path)):
        others = {"": home, "+": folder, "-": UNKNOWN}
        start = others.get(tilde[1]) or os.path.expanduser(tilde[0])
        if start[0] == "~":
            start = os.path.join(os.path.dirname(home), tilde[1])
        return start + path[tilde.end() :]
    return path if first_unknown(path) == 0 else os.path.join(folder, path)


def tidy(path: str) -> str:
    return os.path.normpath(path).replace(os.sep, "/").replace("//", "/")


def real(path: str) -> str:
    # Resolving takes a system call for each component, and no real path is this long.
    try:
        return tidy(path if len(path) > _MAX_LENGTH else os.path.realpath(path))
    except OSError:  # a link that may not be read, as under /proc
        return tidy(path)


def entry(path: str) -> str:
    """The directory entry that `path` names: a link itself, not what it points at."""
    folder, name = os.path.split(path)
    return real(path) if name in ("", ".", "..") else tidy(os.path.join(real(folder), name))


def below(path: str, folder: str) -> str | None:
    """The rest of `path` after `folder`: "" for the folder itself, None for a path outside it."""
    start = folder.rstrip("/") + "/"
    head = f"{path}/"[: len(start)]
    inside = head == start or (_FOLDS_CASE and head.lower() == start.lower())
    return path[len(start) :] if inside else None


def within(path: str, *folders: str) -> bool:
    return any(below(path, folder) is not None for folder in folders)


def is_glob(path: str) -> bool:
    return "*" in path or "?" in path or "[" in path


def expand(path: str) -> list[str]:
    """The path itself, then what it matches on disk as a glob."""
    if not 0 < sum(map(is_glob, path.split("/"))) <= _MAX_WILD_LEVELS or len(path) > _MAX_LENGTH:
        return [path]
    from glob import iglob

    return [path, *islice(iglob(path.replace("[^", "[!")), _MAX_MATCHES)]
