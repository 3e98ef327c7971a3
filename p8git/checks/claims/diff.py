"""The names and words in a diff, by how close they are to an edit.

No lines are aligned, which could take quadratic time. A line is new if the file has it more
often than before, and an edit is wherever three lines follow each other that did not before.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from p8git.checks.claims.kinds import bare_name
from p8git.checks.claims.memo import cached_method
from p8git.checks.claims.spelling import LONG_NAME, Vocabulary, stems_in, typos
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import SUBMODULE
from p8git.core.kinds import is_source
from p8git.core.lines import beyond, text_of

NEARBY, _SAME_FILE = 0.5, 0.2  # how much of a hit it is to be near an edit, or just in its file
_CONTEXT_LINES = 6
_MOST_NAMESAKES = 20
_SAMPLED_CHARACTERS = 50_000


class Edit:
    """One changed file."""

    def __init__(self, file: FileChange) -> None:
        self.path = file.path
        old, new = text_of(file.old), text_of(file.new)
        is_other = not is_source(file.path) and not (file.new and file.new.mode == SUBMODULE)
        self.readable = is_other or None not in (old, new)
        self.old, self.new = old or "", new or ""
        before, after = self.old.split("\n"), self.new.split("\n")
        self.added = list(dict.fromkeys(beyond(after, before)))
        self.removed = list(dict.fromkeys(beyond(before, after)))
        self.nearby: list[str] = []
        self.enclosing: list[str] = []  # the lines that open the blocks in which edits lie
        if self.old and self.new:
            for lines, others in ((after, before), (before, after)):
                seams = _seams(lines, others)
                self.nearby += _around(lines, seams)
                self.enclosing += _openers(lines, seams)

    @cached_property
    def words_added(self) -> list[str]:
        return sample(self.added)

    @cached_property
    def words_removed(self) -> list[str]:
        return sample(self.removed)


def sample(lines: Iterable[str]) -> list[str]:
    """The first stems of some lines, so that no one file outweighs the rest."""
    return stems_in("\n".join(lines)[:_SAMPLED_CHARACTERS])


def _seams(lines: list[str], others: list[str]) -> list[int]:
    def runs(side: list[str]) -> Iterator[tuple[str, ...]]:
        return zip(["", *side], side, [*side[1:], ""], strict=False)

    known = set(runs(others))
    return [number for number, run in enumerate(runs(lines)) if run not in known]


def _around(lines: list[str], seams: list[int]) -> Iterator[str]:
    done = 0
    for seam in seams:
        yield from lines[max(done, seam - _CONTEXT_LINES) : seam + _CONTEXT_LINES]
        done = seam + _CONTEXT_LINES


def _openers(lines: list[str], seams: list[int]) -> Iterator[str]:
    """Walk up from each seam, through lines that are less and less indented."""
    for previous, seam in zip([-1, *seams], seams, strict=False):
        depth = None
        for number in range(seam, previous, -1):
            line = lines[number]
            code = line.lstrip()
            indent = len(line) - len(code)
            # Brackets, comments and labels sit at a block's margin without opening it.
            opens = code[:1].isalpha() or code[:1] == "_"
            if opens and (depth is None or indent < depth) and not re.fullmatch(r"\w+:", code):
                yield line
                depth = indent
                if not depth:
                    break


def _edits(files: Sequence[FileChange], description: str) -> list[Edit]:
    # A report saved in the working tree must not bear itself out.
    return [edit for edit in map(Edit, files) if not edit.new or edit.new.strip() != description]


class Diff:
    """The changed files. Their content is read only if a question needs it."""

    def __init__(self, files: Sequence[FileChange], description: str = "") -> None:
        self.files = files
        self.has_code = any(is_source(file.path) for file in files)
        # Not a method: what refers back to the diff would keep every commit's in memory.
        self._edits = edits = cache(lambda: _edits(files, description.strip()))
        self.added = Vocabulary(lambda: ("\n".join(edit.added) for edit in edits()))
        self.removed = Vocabulary(lambda: ("\n".join(edit.removed) for edit in edits()))
        self.enclosing = Vocabulary(lambda: ("\n".join(edit.enclosing) for edit in edits()))
        self.nearby = Vocabulary(lambda: ("\n".join(edit.nearby) for edit in edits()))
        self.before = Vocabulary(lambda: (edit.old for edit in edits()))
        self.after = Vocabulary(lambda: (edit.new for edit in edits()))
        self.paths = Vocabulary(lambda: (file.path for file in files))
        self._touched = (self.paths, self.added, self.removed, self.enclosing)

    @property
    def edits(self) -> list[Edit]:
        return self._edits()

    @cached_property
    def readable(self) -> bool:
        """Whether a name's absence proves anything: no code is too long or in a submodule."""
        return all(edit.readable for edit in self.edits)

    def touches(self, name: str) -> bool:
        """Whether a name is on a changed line, heads a changed block or is in a changed path."""
        return any(name in words for words in self._touched)

    def closeness_of_name(self, name: str) -> float:
        """1 if the diff touches it, down to 0 if it is in no changed file."""
        if self.touches(name):
            return 1
        return NEARBY if name in self.nearby else _SAME_FILE * (name in self.after)

    def closeness_of_stem(self, stem: str) -> float:
        if stem in self.stems:
            return 1
        return NEARBY if stem in self.nearby.stems else _SAME_FILE * (stem in self.after.stems)

    @cached_property
    def stems(self) -> set[str]:
        """Those that the diff touches."""
        return {stem for words in self._touched for stem in words.stems}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        """The stems that follow each other in the paths and changed lines."""
        runs = ((stems_in(e.path), e.words_added, e.words_removed) for e in self.edits)
        return {pair for parts in runs for run in parts for pair in pairwise(run)}

    def named(self, path: str) -> list[FileChange]:
        """The changed files that a path, or the end of one, could mean."""
        return self._by_ending.get(path_key(path), [])

    @cached_method
    def has_path_like(self, path: str) -> bool:
        """Whether a path is a changed file's, but for a typo, a folder above or some left out."""
        *folders, name = path.split("/")
        namesakes = (iter(file.path.split("/")) for file in self.named(name)[:_MOST_NAMESAKES])
        is_abridged = any(all(folder in parts for folder in folders) for parts in namesakes)
        inside = path.partition("/")[2]
        from_above = "/" in inside and any(file.path == inside for file in self.named(inside)[:1])
        spellings = typos(path_key(path)) if len(bare_name(path)) >= LONG_NAME else ()
        return is_abridged or from_above or not self._by_ending.keys().isdisjoint(spellings)

    @cached_method
    def statuses(self, path: str) -> set[str]:
        """What became of those files: "added", "changed" or "removed"."""
        files = self.named(path)
        return {"changed" if f.old and f.new else "added" if f.new else "removed" for f in files}

    def has_folder(self, path: str) -> bool:
        """Whether a changed file is under a folder whose path ends so."""
        return path_key(path).strip("./") in self._folders

    @cached_property
    def _folders(self) -> set[str]:
        folders = {f.path[: cut.start()] for f in self.files for cut in re.finditer("/", f.path)}
        return {ending for folder in folders for ending in endings(folder)}

    @cached_property
    def _by_ending(self) -> dict[str, list[FileChange]]:
        index: dict[str, list[FileChange]] = {}
        for file in self.files:
            for ending in endings(file.path):
                index.setdefault(ending, []).append(file)
        return index

    def writes_about(self, path: str) -> bool:
        """Whether a changed line has the file's name, as when code creates or lists it."""
        return path.rpartition("/")[2].lower().lstrip(".") in self._written

    @cached_property
    def _written(self) -> set[str]:
        texts = ("\n".join([*edit.added, *edit.removed]).lower() for edit in self.edits)
        return {name.strip(".") for text in texts for name in set(re.findall(r"[\w.-]+", text))}


def path_key(path: str) -> str:
    """One spelling for paths that differ by a slip: case, `-` for `_`, a plural, a leading dot."""
    return f"/{path}".lower().replace("-", "_").replace("/.", "/").replace("s.", ".")[1:]


def endings(path: str) -> Iterator[str]:
    """The keys of the ways to name a file: "a/b.md" is also "b.md" and "b"."""
    parts = path_key(path).split("/")
    yield from ("/".join(parts[start:]) for start in range(len(parts)))
    if stem := parts[-1].rpartition(".")[0]:
        yield stem
