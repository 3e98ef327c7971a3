"""The commands that a gate such as `make test` or `npm test` reaches through a task runner."""

import json
import re
from collections.abc import Iterator

from p8git.checks.tests.change import MAX_FILE_BYTES
from p8git.core.git.change import Change

_RUNNERS = {
    "GNUmakefile": "make",
    "Makefile": "make",
    "makefile": "make",
    "Justfile": "just",
    "justfile": "just",
    "package.json": "npm|pnpm|yarn|bun",
}


def rewritten_recipes(change: Change, command: str) -> Iterator[tuple[str, str]]:
    """The file and name of each recipe that `command` names, and that has lost a line."""
    for file in change.files:
        if not (file.old and file.path in _RUNNERS):
            continue
        old, new = ((blob and blob.text(MAX_FILE_BYTES)) or "" for blob in (file.old, file.new))
        read = _script if file.path == "package.json" else _recipe
        for arguments in re.findall(rf"\b(?:{_RUNNERS[file.path]}) ([^;&|\n]*)", command):
            for name in arguments.split():
                if read(old, name) - read(new, name):
                    yield file.path, name


def _recipe(text: str, name: str) -> set[str]:
    bodies = re.findall(rf"(?m)^{re.escape(name)} *:.*((?:\n+[ \t#].*)*)", text)
    lines = {line.strip() for body in bodies for line in body.split("\n")}
    return {line for line in lines if line and not line.startswith("#")}


def _script(text: str, name: str) -> set[str]:
    try:
        return {str(json.loads(text)["scripts"][name])}
    except (ValueError, LookupError, TypeError, RecursionError):
        return set()
