"""What a command line would do to files, as far as its steps show."""

import os
from collections.abc import Iterator, Sequence

from p8git.guard.edits import Edit
from p8git.guard.effects import Access, Step
from p8git.guard.paths import expand, is_glob
from p8git.guard.values import is_known

# What these "write" is a folder, a file's mode, or a version that git already has.
_NO_NEW_CONTENT = ("mkdir", "chmod", "chown", "chgrp", "chattr", "setfacl", "git")
_COPIERS = ("cp", "mv", "install")


def of(steps: Sequence[Step]) -> Iterator[Edit]:
    for step in steps:
        yield from step.edits or _of_accesses(step)


def _of_accesses(step: Step) -> Iterator[Edit]:
    program = os.path.basename(step.words[0]) if step.words else ""
    known = [access for access in step.accesses if is_known(access.path)]
    writes = [access for access in known if access.operation == "write"]
    # A redirection is noted when it opens the file, and again with what goes into it.
    filled = {access.path for access in writes if access.text or access.replaces}
    for access in writes:
        is_bare = not (access.text or access.replaces)
        is_redirected = any(access.path.endswith(r.partition(" ")[2]) for r in step.redirections)
        if (is_bare and access.path in filled) or (
            program in _NO_NEW_CONTENT and not is_redirected
        ):
            continue
        source = _source(access, known) if program in _COPIERS and not is_redirected else None
        for path in _matches(access.path):
            if source:
                yield Edit(path, copy_of=source)
            elif is_bare or not is_known(access.text):
                yield Edit(path)
            else:
                yield Edit(path, access.text, None if access.replaces else "")
    for access in known:
        if access.operation == "delete":
            paths = _matches(access.path)
            yield from (Edit(path, deleted=program != "truncate") for path in paths)


def _source(write: Access, accesses: Sequence[Access]) -> str | None:
    sources = [p for a in accesses if a.operation in ("read", "delete") for p in _matches(a.path)]
    name = os.path.basename(write.path)
    named = [path for path in sources if os.path.basename(path.rstrip("/")) == name]
    return next(iter(sources if len(sources) == 1 else named), None)


def _matches(path: str) -> list[str]:
    """A name such as `[id].tsx` is no glob."""
    found = [match for match in expand(path) if os.path.lexists(match)] if is_glob(path) else []
    return found or ([] if "*" in path else [path])
