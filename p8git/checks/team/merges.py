"""The branches that a change merges, by the names that git and the forges write in a merge."""

import re
from collections.abc import Iterator

from p8git.core.git.change import Change, Step

_NAMING = (
    r"Merge remote[- ]tracking branch '[^/']+/(\S+)'",
    r"Merge branch '(\S+)'",  # GitLab's too
    r"Merge pull request #\d+ from [^/\s]+/(\S+)",  # GitHub
    r"Merge pull request .*from (\S+) (?:in)?to \S+$",  # Gitea, Azure DevOps, Bitbucket Server
    r"Merged in (\S+) \(pull request #\d+\)",  # Bitbucket
)


def named_merges(change: Change) -> Iterator[tuple[str, Step]]:
    for step in change.steps():
        if len(step.parents) == 2:
            subject = step.message.partition("\n")[0]
            if named := next(filter(None, (re.match(form, subject) for form in _NAMING)), None):
                yield named[1], step
