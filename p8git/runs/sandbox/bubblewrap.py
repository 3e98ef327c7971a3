"""The bubblewrap engine (Linux)."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import p8git
from p8git.core.errors import CannotJudge
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import is_under
from p8git.runs.sandbox.masks import project_masks
from p8git.runs.sandbox.plan import Plan, existing

# Dropping capabilities matters for root, who could otherwise unmount every fence.
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_SYSTEM = ("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def wrap(program: str, repo: Repo, plan: Plan, command: Sequence[str], scratch: Path) -> list[str]:
    _try_out(program)
    network = ["--share-net"] if plan.network else []
    mounts = [word for mount in _mounts(repo, plan, scratch) for word in mount]
    settings = ("--setenv", "TMPDIR", "/tmp", "--chdir", plan.cwd)
    return [program, *_ISOLATION, *network, *_SYSTEM, *mounts, *settings, "--", *command]


def _try_out(program: str) -> None:
    """Else bubblewrap's own failure would pass for the command's."""
    trial = subprocess.run([program, *_ISOLATION, *_SYSTEM, "true"], capture_output=True)
    if trial.returncode:
        raise CannotJudge(
            f"bubblewrap cannot start ({trial.stderr.decode(errors='replace').strip()}). It needs "
            "user namespaces, which containers and Ubuntu's AppArmor profile may refuse."
        )


def _mounts(repo: Repo, plan: Plan, scratch: Path) -> Iterator[tuple[str, ...]]:
    """In order: a later mount covers an earlier one."""
    private = existing(["/tmp", "/var/tmp", "/run", tempfile.gettempdir()])
    yield from (("--tmpfs", folder) for folder in private)
    needed = [
        path for path in _tools(plan, scratch) if path not in private and is_under(path, *private)
    ]
    yield from (("--ro-bind", path, path) for path in needed)
    yield from (("--bind", path, path) for path in existing([*plan.writable, *_pinned(plan)]))
    yield from (
        ("--ro-bind", path, path) for path in plan.read_only if is_under(path, *plan.writable)
    )

    masks = project_masks(repo, plan.hidden, scratch)
    sockets = [path for path in _sockets() if not is_under(path, *plan.writable)]
    folders: list[str] = []
    for path in existing([*plan.hidden, *sockets]):
        in_sight = is_under(path, *needed, *plan.writable) or not is_under(path, *private)
        if not in_sight or path in masks or is_under(path, *folders):
            continue
        if os.path.isdir(path):
            folders.append(path)
            yield "--tmpfs", path
        else:
            yield "--ro-bind", os.devnull, path
    yield from (("--ro-bind", mask, path) for path, mask in masks.items())
    yield from (("--remount-ro", folder) for folder in folders)


def _tools(plan: Plan, scratch: Path) -> list[str]:
    """What a command needs to read, should it lie in a folder that is made private."""
    programs = [Path(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    environments = [
        folder.parent
        if any((folder.parent / mark).exists() for mark in _ENVIRONMENT_MARKS)
        else folder
        for folder in programs
    ]
    own = (sys.prefix, sys.base_prefix, *p8git.__path__, scratch)
    users = (Path.home(), os.environ.get("GIT_CONFIG_GLOBAL", ""))
    resolver = ["/etc/resolv.conf"] if plan.network else []
    return existing([str(path) for path in (*environments, *own, *users, *resolver)])


def _pinned(plan: Plan) -> Iterator[str]:
    """A mount point cannot be renamed to get the read-only files in it out of the way."""
    for path in plan.read_only:
        for parent in map(str, Path(path).parents):
            # Only tools' own folders: files cannot be renamed across mounts either.
            if is_under(parent, *plan.writable) and os.path.basename(parent).startswith("."):
                yield parent


def _sockets() -> list[str]:
    """A socket can be reached even on a read-only mount."""
    lines = os.fsdecode(Path("/proc/net/unix").read_bytes()).splitlines()
    paths = (line.split(maxsplit=7)[-1] for line in lines)
    return [os.path.realpath(p) for p in paths if p.startswith("/") and not is_under(p, "/dev")]
