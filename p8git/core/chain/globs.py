"""Matching a change's paths against globs, on every commit."""

import re
from collections.abc import Sequence

from p8git.core.law.patterns import path_matcher


def matching(globs: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Those of `paths` that `globs` match. Malformed globs match nothing."""
    # Loading the glob library costs more than the rest of the check, so rule out what we can.
    listing = "\n".join(paths)
    literals = (re.split(r"[*?/\\\s]", glob.partition("[")[0]) for glob in globs)
    if not any(all(part in listing for part in parts) for parts in literals) or not is_valid(globs):
        return []
    return list(filter(path_matcher(globs), paths))


def is_valid(globs: Sequence[str]) -> bool:
    try:
        path_matcher(globs)
    except (ValueError, re.error):
        return False
    return True


def first_of(paths: Sequence[str]) -> str:
    return paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
