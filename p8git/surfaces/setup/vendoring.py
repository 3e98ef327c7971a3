"""Fetching the law that `extends` names. Nothing is written until all of it is here and valid."""

import os
import posixpath
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.git.ignored import is_ignored
from p8git.core.git.repo import Repo
from p8git.core.git.snapshot import EXECUTABLE, REGULAR, Blob, Tree, is_under
from p8git.core.git.writes import git
from p8git.core.law import documents, extending, vendor
from p8git.core.law.config import CONFIG_PATH, VENDOR
from p8git.core.law.paths import SKILL_ROOTS, VENDORED_SKILLS
from p8git.core.law.skills import find_skills, skill_key
from p8git.core.law.vendor import Copy, Lock, Source
from p8git.core.problems import InvalidFile
from p8git.core.settings.document import as_list, as_map
from p8git.judge.catalogue import VOCABULARY
from p8git.surfaces.setup.site import Site

_FETCH_SECONDS = 300
_LARGEST_FILE = 5 << 20
_NO_COMMANDS = ["protocol.ext.allow=never"]  # an `ext::` address is a command to run
_UNIGNORE = ".p8/.gitignore"


class _File(NamedTuple):
    data: bytes
    is_executable: bool = False


class _Fetched(NamedTuple):
    address: str
    commit: str
    law: _File
    skills: dict[str, dict[str, _File]]  # by folder, then by the path in it


def refresh(site: Site) -> Iterator[str]:
    """Bring `.p8/vendor/` in line with `extends`. Yield a line for each source that changed."""
    old, text = vendor.read_lock(site.snapshot), site.text(CONFIG_PATH)
    if "extends" not in text and not old.copies:
        return
    try:
        fetched, files = _fetch_all(site, text)
    except CannotJudge as error:
        cause = vendor.without_login(str(error))
        raise CannotJudge(f"{cause} Nothing was changed.") from None
    digests = {path: vendor.digest(file.data) for path, file in files.items()}
    # A file that is already as it should be is no edit: a run that was killed leaves such.
    for problem in vendor.hand_edits(site.snapshot):
        blob = site.snapshot.blob(problem.path)
        if (blob and vendor.digest(blob.read() or b"")) != digests.get(problem.path):
            raise InvalidFile([problem])
    copies = {s: Copy(found.commit, _file_name(s, fetched)) for s, found in fetched.items()}
    if digests == old.digests and copies.keys() == old.copies.keys():
        # A commit that left the law alone makes nothing stale.
        yield from _keep_in_git(site, old)
        return
    _write(site, old, Lock(copies, digests), files)
    for source, copy in copies.items():
        was = old.copies.get(source)
        if was != copy:
            yield f"{source}: {f'{was.commit[:8]} -> ' if was else 'vendored at '}{copy.commit[:8]}"
    yield from (f"{source}: no longer extended" for source in old.copies if source not in copies)
    yield from _keep_in_git(site, Lock(copies, digests))


def _fetch_all(site: Site, text: str) -> tuple[dict[Source, _Fetched], dict[str, _File]]:
    fetched: dict[Source, _Fetched] = {}

    def read(source: Source, above: Source | None) -> tuple[str, str]:
        start = fetched[above].address if above else site.repo.root
        fetched[source], law = _fetch(source, _address(source.git, start))
        return str(source), law

    stack = extending.layers(text, read, VOCABULARY)
    extending.combined(stack, VOCABULARY)
    by_origin = {str(source): found for source, found in fetched.items()}
    skills: dict[str, dict[str, _File]] = {}
    for layer in (layer for layer in stack if layer.origin in by_origin):
        named = as_list(as_map(layer.settings.get("law")).get("products"))
        products = [str(folder).strip("/") for folder in named]
        # Of two with one name, the later source's counts, and in a source the first.
        for folder, own in reversed(by_origin[layer.origin].skills.items()):
            if not is_under(folder, *products):
                name = posixpath.basename(folder)
                skills[skill_key(name)] = {f"{VENDORED_SKILLS}/{name}/{p}": own[p] for p in own}
    files = {_file_name(source, fetched): found.law for source, found in fetched.items()}
    files |= {path: file for own in skills.values() for path, file in own.items()}
    if unsafe := [path for path in files if not vendor.is_inside(path)]:
        raise CannotJudge(f"a shared skill has a file that cannot be saved as {unsafe[0]}.")
    return fetched, files


def _address(given: str, start: str) -> str:
    """A relative path starts at the repository that names it, as a submodule's does."""
    if not _is_local(given):
        return given
    if _is_local(start):
        is_url = given.startswith("file://")
        return given if is_url else os.path.join(start.removeprefix("file://"), given)
    if given.startswith("../"):
        host, place = re.split(r"(?<=:)(?!//)|(?<=[^/:])(?=/)", start, maxsplit=1)
        return host + posixpath.normpath(posixpath.join(place, given))
    raise CannotJudge(f"the law of {start} extends {given}, a path on this machine.")


def _is_local(address: str) -> bool:
    return address.startswith("file://") or not re.match(r"[^/\\]{2,}:", address)


def _fetch(source: Source, address: str) -> tuple[_Fetched, str]:
    """Into a repository of its own, so that the project's objects and refs stay as they are."""
    from git import Git

    with tempfile.TemporaryDirectory(prefix="p8-") as folder:
        Git(folder).execute(["git", "--git-dir", folder, "init", "--quiet", "--bare"])
        with Repo(folder) as repo:
            options = ("--quiet", "--depth=1", "--no-tags", "--", address, source.ref)
            limit = None if os.name == "nt" else _FETCH_SECONDS  # GitPython has none there
            try:
                git(repo, "fetch", *options, settings=_NO_COMMANDS, kill_after_timeout=limit)
            except CannotJudge as error:
                raise CannotJudge(f"cannot fetch {source}: {error}") from None
            tree = Tree(repo, commit := git(repo, "rev-parse", "FETCH_HEAD^{commit}"))
            if not (blob := tree.blob(path := posixpath.normpath(source.path))):
                raise CannotJudge(f"{source} has no file {path}. Correct `path` in `extends`.")
            text = documents.read_text(blob, str(source))
            beside = posixpath.dirname(path)
            skills = _skills(tree, beside) or _skills(tree, "")
            return _Fetched(address, commit, _content(path, blob), skills), text


def _skills(tree: Tree, top: str) -> dict[str, dict[str, _File]]:
    roots = [posixpath.join(top, root) for root in SKILL_ROOTS if root != VENDORED_SKILLS]
    return {
        skill.folder: {
            path.removeprefix(f"{skill.folder}/"): _content(path, blob)
            for path, blob in skill.files.items()
            # Git's own files would change what is committed of the copy.
            if is_under(path, skill.folder) and blob.mode in (REGULAR, EXECUTABLE)
            if not posixpath.basename(path).lower().startswith(".git")
        }
        for skill in find_skills(tree, roots)
    }


def _content(path: str, blob: Blob) -> _File:
    if (data := blob.read(_LARGEST_FILE)) is None:
        raise CannotJudge(f"{path} in the shared law is over the limit of 5 MB.")
    return _File(data, blob.mode == EXECUTABLE)


def _file_name(source: Source, among: Iterable[Source]) -> str:
    """It leaves the ref out where it can, so that moving to a new tag shows as an edit."""
    name = re.sub(r"\.git$", "", re.split(r"[/:\\]", source.git.rstrip("/\\"))[-1])
    has_twin = any(other != source == other._replace(ref=source.ref) for other in among)
    mark = zlib.crc32(f"{source.git}\n{source.path}\n{source.ref * has_twin}".encode())
    return f"{VENDOR}/{re.sub(r'[^A-Za-z0-9_-]', '', name) or 'law'}-{mark:08x}.yaml"


def _write(site: Site, old: Lock, new: Lock, files: dict[str, _File]) -> None:
    for path in old.digests.keys() - files.keys():
        site.remove(path)
    for path, file in files.items():
        if new.digests[path] != old.digests.get(path):
            site.write(path, file.data, executable=file.is_executable)
    if new.copies:
        site.write(vendor.LOCK, new.encoded())
    else:
        site.remove(vendor.LOCK)


def _keep_in_git(site: Site, lock: Lock) -> Iterator[str]:
    """Many projects ignore every folder named `vendor`."""
    rules = "!/vendor/\n!/vendor/**\n"
    if any(is_ignored(site.repo, path) for path in lock.digests):
        old = site.text(_UNIGNORE)
        if rules not in old and site.put_text(_UNIGNORE, f"{old}\n{rules}".lstrip()):
            yield f"{_UNIGNORE}: has git track {VENDOR}"
