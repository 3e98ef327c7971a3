"""What the guard needs of all the skills. That takes a process to read, so it is cached."""

import json
import os
import zlib
from contextlib import suppress
from typing import TypedDict, cast

from p8git.core.files import cache_folder, write_atomically
from p8git.core.git.snapshot import is_under
from p8git.core.law.documents import build_stamp
from p8git.core.law.law import Law
from p8git.core.law.paths import SKILL_ROOTS


class Summary(TypedDict):
    roots: list[str]  # those that hold a skill
    files: list[str]  # all that is in them
    blacklists: dict[str, list[str]]  # by skill name
    denied_paths: dict[str, list[str]]


def summarise(law: Law, root: str) -> Summary:
    if law.snapshot.commit is None or not law.adopted:
        return _read(law)
    key = [build_stamp(law.vocabulary), law.snapshot.commit]
    entry = os.path.join(cache_folder(), "guard", f"{zlib.crc32(os.fsencode(root)):08x}.json")
    with suppress(OSError, ValueError, TypeError), open(entry, "rb") as file:
        cached_key, cached = json.load(file)
        if cached_key == key:
            return cast("Summary", cached)
    summary = _read(law)
    with suppress(OSError):
        write_atomically(entry, json.dumps([key, summary]).encode())
    return summary


def _read(law: Law) -> Summary:
    # Where two skills share a name, the first is in force.
    fences = dict(sorted({skill.name: skill.fence() for skill in reversed(law.skills)}.items()))
    own = [skill for skill in law.skills if is_under(skill.folder, *SKILL_ROOTS)]
    return {
        "roots": [root for root in SKILL_ROOTS if any(is_under(s.folder, root) for s in own)],
        "files": list(own[0].files) if own else [],
        "blacklists": {name: list(fence.blacklist) for name, fence in fences.items()},
        "denied_paths": {name: list(fence.denied_paths) for name, fence in fences.items()},
    }
