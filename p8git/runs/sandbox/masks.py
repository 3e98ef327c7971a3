"""Hiding files of the project without git taking them for edited."""

import os
from collections.abc import Sequence
from pathlib import Path

from p8git.core.git.repo import Repo
from p8git.core.git.settings import git_path
from p8git.core.git.snapshot import is_under

# Git compares a file with the index after its clean filter, which here answers from the index.
_CONFIG = """
[core]
	attributesFile = "{scratch}/attributes"
	excludesFile = "{scratch}/excludes"
[filter "p8-hidden"]
	clean = git cat-file blob :%f
"""


def project_masks(repo: Repo, hidden: Sequence[str], scratch: Path) -> dict[str, str]:
    """Write stand-ins into `scratch`. Return them by the path that each must cover."""
    root = os.path.realpath(repo.root)
    inside = [os.path.relpath(path, root) for path in hidden if is_under(path, root)]
    if not inside:
        return {}
    listed = os.fsdecode(repo.run("ls-files", "-z", "--", *inside)).split("\0")[:-1]
    tracked = [
        name for name in listed if Path(root, name).is_file() and not Path(root, name).is_symlink()
    ]

    masks = {}
    for number, name in enumerate(tracked):
        real, mask = Path(root, name).stat(), scratch / f"mask-{number}"
        mask.write_bytes(b"\n" * real.st_size)  # at another size, git would not even compare
        mask.chmod(real.st_mode)
        masks[f"{root}/{name}"] = str(mask)

    config = Path(git_path(repo, "config"))
    rules = "".join(f"{_pattern(name).replace(' ', '?')} filter=p8-hidden\n" for name in tracked)
    ignored = "".join(f"{_pattern(name)}\n" for name in inside)
    (scratch / "attributes").write_bytes(_users(repo, "attributes") + os.fsencode(rules))
    (scratch / "excludes").write_bytes(_users(repo, "excludes") + os.fsencode(ignored))
    (scratch / "config").write_bytes(
        config.read_bytes() + os.fsencode(_CONFIG.format(scratch=scratch))
    )
    return masks | {str(config.resolve()): str(scratch / "config")}


def _pattern(name: str) -> str:
    return "/" + "".join("?" if character in "*[\\\n" else character for character in name)


def _users(repo: Repo, kind: str) -> bytes:
    """The user's own global attributes or excludes, which the stand-in replaces."""
    usual = Path(
        os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git", kind.replace("excludes", "ignore")
    )
    path = Path(repo.config(f"core.{kind}File") or usual).expanduser()
    return path.read_bytes() + b"\n" if path.is_file() else b""
