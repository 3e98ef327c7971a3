"""Installed packages that git neither tracks nor ignores. Nobody wrote them, and they are many."""

import re
from collections.abc import Sequence

_FOLDER = re.compile(
    r"(?:^|/)(?:node_modules|bower_components|jspm_packages|\.pnpm-store|site-packages"
    r"|__pypackages__|vendor/bundle|\.terraform)/"
)


def set_apart(untracked: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths that are someone's work, and the folders of packages that hold the rest."""
    work, folders = [], {}
    for path in untracked:
        if found := _FOLDER.search(path):
            folders[path[: found.end()]] = True
        else:
            work.append(path)
    return work, list(folders)
