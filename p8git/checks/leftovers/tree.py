"""Which paths there are before and after a change, found without listing the whole tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from p8git.checks.leftovers.work import Work, is_own
from p8git.core.errors import CannotJudge
from p8git.core.findings import Skipped
from p8git.core.git import present
from p8git.core.git.ignored import is_ignored
from p8git.core.git.snapshot import FOLDER, SUBMODULE, SYMLINK
from p8git.core.kinds import is_prose
from p8git.core.lines import text_of

_SITES = (
    *("/mkdocs.y", "/docusaurus.config.", "/.vitepress/", "/.vuepress/", "/astro.config."),
    *("/_config.yml", "/hugo.", "/book.toml", "/conf.py", "/docs.json", "/mint.json", ".mdx\0"),
    *("/_index.md", "/_sidebar.md", "/SUMMARY.md", "/index.md", "/docfx.json", "/mix.exs"),
)
_SCRIPTS = (".sh", ".ps1", ".py", ".mjs", "Makefile", "justfile")


class Paths:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.is_named_by_a_script = cache(self._is_named_by_a_script)
        files = work.change.files
        self._gone = {file.path for file in files if not file.new}
        self._filled = {above for file in files if file.new for above in _with_folders(file.path)}
        self._thinned = {above for path in self._gone for above in _with_folders(path)}

    def had(self, path: str) -> bool:
        """What lies in a submodule or behind a link cannot be seen, and is taken to be there."""
        folder = ""
        for name in path.split("/") if path != "." else ():
            entry = self.work.base.folder(folder).get(name)
            if entry is None or entry.mode in (SUBMODULE, SYMLINK):
                return entry is not None
            folder = f"{folder}/{name}" if folder else name
        return True

    def has(self, path: str) -> bool:
        if path in self._filled or path not in self._thinned:
            return path in self._filled or self.had(path)
        inside = self.work.base.folder(path).items()
        return any(
            self.has(f"{path}/{name}")
            if entry.mode == FOLDER
            else f"{path}/{name}" not in self._gone
            for name, entry in inside
        )

    def has_ending(self, name: str) -> bool:
        """Whether any file's or folder's path ends so."""
        name = name.lstrip("./") if name.startswith(("./", "../")) else name
        listing = self.work.listing
        return f"/{name.strip('/')}\0" in listing or f"/{name.strip('/')}/" in listing

    @cached_property
    def has_site(self) -> bool:
        """Whether a generator may make a site of the documents, whose links are then routes."""
        return any(sign in self.work.listing for sign in _SITES)

    def is_ignored(self, path: str) -> bool:
        repo = self.work.change.repo
        return repo.has_worktree and not path.startswith("..") and is_ignored(repo, path)

    @cached_property
    def lost_files(self) -> Counter[str]:
        """The bare names of the files that go."""
        return Counter(path.rpartition("/")[2] for path in self._gone if is_own(path))

    @cached_property
    def old_documents(self) -> list[tuple[str, str]]:
        """The path and the earlier text of each changed document."""
        documents = (file for file in self.work.change.files if is_prose(file.path))
        return [(file.path, text_of(old) or "") for file in documents for old in file.before]

    def lost_names(self) -> list[str]:
        """The last part of each path that goes, folders first."""
        folders = (p for p in self._thinned - self._gone if is_own(f"{p}/x") and not self.has(p))
        return [*sorted({path.rpartition("/")[2] for path in folders}), *sorted(self.lost_files)]

    def _is_named_by_a_script(self, name: str) -> bool:
        changed = (text for path, text in self.work.texts.items() if path.endswith(_SCRIPTS))
        return any(name in text for text in changed) or bool(self.holding([name], _SCRIPTS))

    def holding(self, words: Sequence[str], endings: Sequence[str]) -> list[str]:
        """The base's files, of those with one of these endings, that hold one of the words."""
        commit = self.work.base.commit
        if not words or not commit:
            return []
        try:
            return present.holding(self.work.change.repo, commit, words, endings)
        except CannotJudge as error:  # such as a partial clone, which lacks the documents
            self.work.skipped.append(Skipped(f"*{endings[0]}", f"not searched: {error}"))
            return []


def _with_folders(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition("/")[0]
