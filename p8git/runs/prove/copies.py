"""A throwaway copy of the working tree, in which a gate finds all that it needs but the change."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import EXECUTABLE, SYMLINK
from p8git.runs.gates.running import child_environment

_CACHES = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".cache", ".vite"}
_CACHES |= {".vite-temp", ".turbo", ".nx", ".gradle", ".hypothesis", "htmlcov", ".nyc_output"}
# What was built from the change would bring it into the run without it.
_BUILT = {"build", "_build", ".build", "dist", "out", "target", "obj", ".next", ".nuxt"}
# Installers replace files and never edit them, so hard links are as safe as copies here.
_INSTALLED = {"node_modules", "site-packages", "vendor", "Pods", ".yarn"}
# Other hidden folders among those are generators', such as Prisma's, which do edit their files.
_STORES = {".pnpm", ".bun", ".deno", ".store", ".bin"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_MAX_IGNORED_BYTES = 200 << 20  # of those that must be copied
_MAX_SCRIPT_BYTES = 64 << 10


class Version(NamedTuple):
    mode: str
    data: bytes


Swaps = Mapping[str, Version | None]  # the files that differ from the working tree's


def is_cache(path: str) -> bool:
    return not _CACHES.isdisjoint(path.split("/"))


class Copier:
    def __init__(self, repo: Repo, base: str) -> None:
        self._repo, self._base = repo, base
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        listed = os.fsdecode(repo.run("ls-files", *options)).split("\0")[:-1]
        self.ignored = {path.rstrip("/") for path in listed}
        self.left_out: set[str] = set()  # ignored files and folders, caches aside
        self._copy, self._room = "", 0

    @contextmanager
    def copy(self, swaps: Swaps) -> Iterator[Repo]:
        """A repository of its own at the published commit, so that git in it reaches no other."""
        with tempfile.TemporaryDirectory(
            prefix="p8-prove-", dir=self._scratch(), ignore_cleanup_errors=True
        ) as scratch:
            self._copy = os.path.join(os.path.realpath(scratch), Path(self._repo.root).name)
            self._room = _MAX_IGNORED_BYTES
            with Repo(self._repo.root) as source:  # named, so that a hook's variables are dropped
                options = ("--quiet", "--shared", "--no-checkout", "--template=")
                no_push = f"--config=remote.origin.pushurl={os.devnull}"
                source.run("clone", *options, no_push, "--", source.common_dir, self._copy)
            self._fill("", is_ignored=False, is_installed=False)
            self._swap(swaps)
            with Repo(self._copy) as copy:
                quiet = ("-c", f"core.hooksPath={os.devnull}")
                copy.run(*quiet, "update-ref", "--no-deref", "HEAD", self._base)
                copy.run(*quiet, "read-tree", "HEAD")
                yield copy

    def moved(self, text: str) -> str:
        """`text`, with the copy wherever it names the working tree."""
        return re.sub(
            rf"(?<![\w./-]){re.escape(self._repo.root)}(?![\w.-])", lambda _: self._copy, text
        )

    def environment(self) -> dict[str, str]:
        site = Path(self._copy, ".git", "p8-python")
        site.mkdir(exist_ok=True)
        shutil.copy(Path(__file__).with_name("sitecustomize.py"), site)
        variables = {name: self.moved(value) for name, value in child_environment().items()}
        variables.pop("CARGO_TARGET_DIR", None)  # it holds what was built from the change
        path = os.pathsep.join(filter(None, [str(site), variables.get("PYTHONPATH")]))
        own = {"P8_PROVE_ROOT": self._repo.root, "P8_PROVE_COPY": self._copy}
        return variables | own | {"PYTHONPATH": path, "PWD": self._copy}

    def _scratch(self) -> str | None:
        """A temporary folder that hard links can reach, if there is one."""
        device = os.stat(self._repo.root).st_dev
        folders = [f for f in (tempfile.gettempdir(), "/var/tmp") if os.access(f, os.W_OK)]
        outside = [f for f in folders if not Path(f).resolve().is_relative_to(self._repo.root)]
        return next((f for f in outside if os.stat(f).st_dev == device), next(iter(outside), None))

    def _fill(self, folder: str, *, is_ignored: bool, is_installed: bool) -> None:
        with os.scandir(os.path.join(self._repo.root, folder)) as listing:
            entries = [entry for entry in listing if entry.name != ".git"]
        is_installed |= bool(folder) and any(e.name in _ENVIRONMENT_MARKS for e in entries)
        for entry in entries:
            path = f"{folder}/{entry.name}" if folder else entry.name
            ignored, target = is_ignored or path in self.ignored, f"{self._copy}/{path}"
            try:
                if entry.is_symlink():
                    os.symlink(self._link_target(entry.path), target)
                elif entry.is_file() and is_installed:
                    self._install(entry.path, target)
                elif entry.is_file():
                    if not ignored or self._has_room(path, entry.stat().st_size):
                        shutil.copy2(entry.path, target)
                elif entry.is_dir() and not (ignored and self._leaves_out(path, is_installed)):
                    os.mkdir(target)
                    is_package = entry.name[0] != "." or entry.name in _STORES
                    installed = is_package if is_installed else ignored and entry.name in _INSTALLED
                    self._fill(path, is_ignored=ignored, is_installed=installed)
            except (PermissionError, FileNotFoundError):
                if not ignored:
                    raise
                self.left_out.add(path)  # such as a container's volume

    def _leaves_out(self, path: str, is_installed: bool) -> bool:
        name = path.rpartition("/")[2]
        if is_installed:
            return name in _CACHES and name != "__pycache__"
        if name in _BUILT or os.path.isfile(f"{self._repo.root}/{path}/.git"):  # or a worktree
            self.left_out.add(path)
        return name in _CACHES or path in self.left_out

    def _link_target(self, link: str) -> str:
        target = os.readlink(link)
        whole = os.path.normpath(os.path.join(os.path.dirname(link), target))
        is_inside = (whole + os.sep).startswith(self._repo.root + os.sep)
        return self.moved(target) if is_inside else whole

    def _install(self, source: str, target: str) -> None:
        if _may_name_the_project(target) and os.path.getsize(source) < _MAX_SCRIPT_BYTES:
            data = Path(source).read_bytes()
            if b"\0" not in data:
                Path(target).write_bytes(os.fsencode(self.moved(os.fsdecode(data))))
                shutil.copymode(source, target)
                return
        try:
            os.link(source, target)
        except OSError:  # it is on another disk, or another user's
            shutil.copy2(source, target)

    def _has_room(self, path: str, size: int) -> bool:
        if size > self._room:
            self.left_out.add(path)
            return False
        self._room -= size
        return True

    def _swap(self, swaps: Swaps) -> None:
        """Remove first: a file may take the place of a folder, and no write may follow a link."""
        for path in swaps:
            target = Path(self._copy, path)
            if target.parent.resolve() == target.parent and (
                target.is_symlink() or target.is_file()
            ):
                target.unlink()
                with suppress(OSError):  # Python would import an empty folder
                    os.removedirs(target.parent)
        for path, version in swaps.items():
            target = Path(self._copy, path)
            if version is None or target.parent.resolve() != target.parent:
                continue
            shutil.rmtree(target, ignore_errors=True)
            target.parent.mkdir(parents=True, exist_ok=True)
            if version.mode == SYMLINK:
                target.symlink_to(os.fsdecode(version.data))
            else:
                target.write_bytes(version.data)
                target.chmod(0o755 if version.mode == EXECUTABLE else 0o644)


def _may_name_the_project(path: str) -> bool:
    """Whether an installed file is a launcher, or an editable install's pointer."""
    folder, _, name = path.rpartition("/")
    is_launcher = folder.endswith(("/bin", "/.bin", "/Scripts"))
    return is_launcher or name.endswith((".pth", ".egg-link")) or name.startswith("__editable__")
