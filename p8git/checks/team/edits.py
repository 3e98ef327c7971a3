"""A change's files as team rules read them: each text once, and across a rename."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from p8git.checks.team import globs
from p8git.core import lines
from p8git.core.git.change import FileChange
from p8git.core.git.diff import same_content
from p8git.core.git.snapshot import SUBMODULE, SYMLINK, Blob, Snapshot, is_under
from p8git.core.law.paths import SKILL_ROOTS, is_law_file, is_waiver
from p8git.core.law.vocabulary import Vocabulary
from p8git.core.syntax import language_of

TOO_LARGE = f"over the limit of {lines.MAX_FILE_BYTES >> 20} MB for team rules"


class Unreadable(Exception):
    """A file that a rule cannot be applied to. The text says why."""


class Edits:
    def __init__(self, files: Sequence[FileChange], head: Snapshot, vocabulary: Vocabulary) -> None:
        self.head = head
        self._vocabulary = vocabulary
        self.files = {f.path: f for f in files if not is_waiver(f.path) and not _only_mode(f)}
        self.skipped: dict[str, str] = {}  # the reason, by path
        self._lines = lines.changed_lines(files)
        self._texts: dict[Blob, str | None] = {}
        self._written: dict[tuple[str, ...], list[str]] = {}
        self._folded: dict[str, str] = {}
        self._new_lines: dict[str, str] = {}

    @cached_property
    def paths(self) -> list[str]:
        return list(self.files)

    @cached_property
    def law_files(self) -> set[str]:
        return {p for p in self.files if is_law_file(p, self._vocabulary) or self._is_in_a_skill(p)}

    def _is_in_a_skill(self, path: str) -> bool:
        while is_under(path := path.rpartition("/")[0], *SKILL_ROOTS):
            if self.head.blob(f"{path}/SKILL.md"):
                return True
        return False

    @cached_property
    def _successors(self) -> dict[str, str]:
        return {old: new for new, old in self._lines.renames.items()}

    def origin(self, path: str) -> str:
        """The path that a file had before the change."""
        origin = path if self.files[path].before else self._lines.renames.get(path, path)
        return origin if origin in self.files else path

    def successor(self, path: str) -> str:
        """The path that a file has after the change."""
        successor = path if self.files[path].new else self._successors.get(path, path)
        return successor if successor in self.files else path

    def after(self, path: str) -> str:
        return self._text(path, self.files[path].new)

    def before(self, path: str) -> list[str]:
        """Each text that this path had: none if it is new, and more than one in a merge."""
        return [self._text(path, blob) for blob in self.files[path].before]

    def comparison(self, path: str) -> lines.Comparison:
        """The file that is now at `path`, or was deleted from it, against its earlier text."""
        return lines.compare(next(iter(self.before(self.origin(path))), ""), self.after(path))

    def new_lines(self, path: str) -> str:
        """The lines that this path has more often than it had, white space and all."""
        if path not in self._new_lines:
            had = Counter(line for text in self.before(path) for line in split(text))
            self._new_lines[path] = "\n".join([*Counter(split(self.after(path))) - had, ""])
        return self._new_lines[path]

    def written(self, patterns: tuple[str, ...]) -> list[str]:
        """The added and edited files that fit `patterns`."""
        if patterns not in self._written:
            paths = (path for path, file in self.files.items() if file.new)
            self._written[patterns] = globs.among(patterns, paths)
        return self._written[patterns]

    def may_hold(self, text: str, needles: Sequence[str]) -> bool:
        if not needles or not text:
            return bool(text)
        if text not in self._folded:
            self._folded[text] = text.casefold()
        return any(needle in self._folded[text] for needle in needles)

    def _text(self, path: str, blob: Blob | None) -> str:
        """Empty for what is not text. A NUL does not hide a source file."""
        if blob is None or blob.mode in (SYMLINK, SUBMODULE):
            return ""
        if blob not in self._texts:
            text = blob.text(lines.MAX_FILE_BYTES)
            self._texts[blob] = "" if text and "\0" in text and not language_of(path) else text
        if (text := self._texts[blob]) is None:
            raise Unreadable(TOO_LARGE)
        return text


def split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _only_mode(file: FileChange) -> bool:
    old, new = file.old, file.new
    return bool(old and new and old.mode != new.mode and same_content(old, new))
