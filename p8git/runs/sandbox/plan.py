"""What a sandboxed command may see and change, whichever engine enforces it."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from p8git.core.git.repo import Repo
from p8git.core.git.settings import git_path
from p8git.guard.context import Context
from p8git.guard.places import fenced_paths


class Plan(NamedTuple):
    """Every path is absolute, free of links, and exists."""

    cwd: str
    writable: Sequence[str]
    read_only: Sequence[str]  # inside the writable ones
    hidden: Sequence[str]
    network: bool
    domains: Sequence[str]


def make_plan(repo: Repo, context: Context) -> Plan:
    settings = context.law.config["sandbox"]
    fenced = fenced_paths(context)
    # Git runs what these name, outside the sandbox, and p8 trusts the receipts in its folder.
    folders = [git_path(repo, "hooks"), os.path.join(repo.git_dir, "p8")]
    for folder in folders:
        if not os.path.lexists(folder):
            os.makedirs(folder)
    own = [*folders, git_path(repo, "config"), os.path.join(repo.common_dir, "p8")]
    if os.path.isfile(pointer := os.path.join(repo.root, ".git")):
        own.append(pointer)
    extra = [os.path.join(repo.root, os.path.expanduser(path)) for path in settings["writable"]]
    return Plan(
        cwd=os.path.realpath(context.cwd),
        writable=existing([repo.root, repo.common_dir, *extra]),
        read_only=existing([*fenced.protected, *own]),
        hidden=existing([*fenced.denied, *fenced.hidden]),
        network=settings["network"],
        domains=settings["domains"],
    )


def existing(paths: Sequence[str]) -> list[str]:
    """Parents first. Mounting over a path that is not there would leave a phantom file."""
    return sorted({os.path.realpath(path) for path in paths if os.path.exists(path)})
