"""A change as the rules see it: its new lines, what is said of it, and the tree that it met."""

import os
from collections.abc import Callable, Iterator
from functools import cache, cached_property

from p8git.core import kinds
from p8git.core.findings import Skipped
from p8git.core.git.change import Change, FileChange
from p8git.core.git.snapshot import EXECUTABLE, REGULAR, Tree
from p8git.core.law.law import Law
from p8git.core.law.patterns import path_matcher
from p8git.core.lines import beyond, changed_lines, text_of
from p8git.core.regexes import compiled

_SAMPLES = {"example", "examples", "sample", "samples", "demo", "demos", "template", "templates"}
_SAMPLES |= {"doc", "docs", "bench", "benches", "benchmark", "benchmarks", "mock", "mocks"}
_SAMPLES |= {"__mocks__", "fakes", "stubs", "testutil", "testutils", "fuzz"}
_LONG_LINE = 250
_THEIRS = {"node_modules", "deps", "external", "thirdparty", "3rdparty", "dist", "generated"}


class Work:
    def __init__(self, change: Change, law: Law) -> None:
        self.change = change
        self.is_excluded = path_matcher(law.config["leftovers"]["exclude"])
        self.files = [file for file in change.files if not self.is_excluded(file.path)]
        self.base = change.base if isinstance(change.base, Tree) else Tree(change.repo, None)
        self.lines = changed_lines(change.files)
        self.gained = cache(self._gained)
        self.skipped: list[Skipped] = []

    @cached_property
    def all_texts(self) -> dict[str, str]:
        """The new text of each changed file, except fixtures and the code of others."""
        texts = {}
        for path, _, new, _ in self.files:
            if new and new.mode in (REGULAR, EXECUTABLE) and (is_own(path) or _is_our_lock(path)):
                text = self.lines.text(path)
                if text is None and kinds.kind(path) in ("source", "test", "doc"):
                    self.skipped.append(Skipped(path, "over 2 MB: not read for leftovers"))
                elif text:
                    texts[path] = text
        return texts

    @cached_property
    def texts(self) -> dict[str, str]:
        """Those of them that people write."""
        return {
            p: text for p, text in self.all_texts.items() if is_own(p) and not is_generated(text)
        }

    def product(self) -> Iterator[tuple[str, str]]:
        """The path and text of each changed source file that is no test or sample."""
        return ((path, text) for path, text in self.texts.items() if is_product(path))

    def _gained(self, path: str) -> list[str]:
        """The text of the lines that a file gains, less those that a merge's other parents had."""
        comparison = self.lines.of(path)
        merged = [text_of(blob) or "" for blob in self._by_path[path].merged]
        others = "\n".join([comparison.old, *merged]).split("\n") if comparison else []
        return beyond(comparison.after, others, str.strip) if comparison else []

    def added(self, path: str, fits: Callable[[str], object] = bool) -> dict[int, str]:
        """Those of them that fit, by number. Numbers cost a diff, so only a fit leads to one."""
        comparison = self.lines.of(path)
        wanted = {line.strip() for line in self.gained(path) if fits(line)}
        lines = comparison.added if comparison and wanted else ()
        return {line.number: line.text for line in lines if line.text.strip() in wanted}

    def new(self, path: str, fits: Callable[[str], object] = bool) -> dict[int, str]:
        """The added lines that fit, less those that come from another file."""
        return self.added(path, lambda line: fits(line) and line.strip() not in self.removed)

    @cached_property
    def removed(self) -> set[str]:
        """The lines that the change takes from where they were, without their indentation."""
        renamed = set(self.lines.renames.values())
        paths = (f.path for f in self.change.files if f.path not in renamed and is_own(f.path))
        texts = filter(None, map(self.lines.of, paths))
        return {line.strip() for t in texts for line in beyond(t.before, t.after, str.strip)}

    @cached_property
    def descriptions(self) -> list[str]:
        """Each commit's message, and any pending message, title and report."""
        change = self.change
        stored = [step.message for step in change.steps()]
        given = (change.message and change.message.text, change.title, change.report)
        return [text.strip() for text in (*stored, *given) if text]

    @cached_property
    def subjects(self) -> str:
        return "\n".join(text.partition("\n")[0] for text in self.descriptions).lower()

    @cached_property
    def listing(self) -> str:
        """Every path after the change, as "/a/b\\0". Searching it is quicker than indexing it."""
        commit, repo = self.base.commit, self.change.repo
        names = repo.run("ls-tree", "-rz", "--name-only", "--full-tree", commit) if commit else b""
        gone = {file.path for file in self.change.files if not file.new}
        paths = os.fsdecode(names).split("\0")[:-1] + [f.path for f in self.change.files if f.new]
        return "".join(["/", "\0/".join(p for p in paths if p not in gone), "\0"])

    @cached_property
    def _by_path(self) -> dict[str, FileChange]:
        return {file.path: file for file in self.files}


def is_own(path: str) -> bool:
    """Whether the project's own people write a file, and not to be odd on purpose."""
    others = (kinds.is_vendored, kinds.is_lock, kinds.is_generated, is_fixture)
    is_theirs = not _THEIRS.isdisjoint(path.split("/")[:-1])
    return not is_theirs and not any(fits(path) for fits in others)


def is_fixture(path: str) -> bool:
    """PHP, Swift and C# spell their folders with capitals."""
    return kinds.is_test_data(path.lower())


def _is_our_lock(path: str) -> bool:
    return kinds.is_lock(path) and is_own(f"{path}.txt")


def is_product(path: str) -> bool:
    return kinds.is_source(path) and not kinds.is_test(path) and not is_sample(path)


def is_sample(path: str) -> bool:
    return any(name.rpartition("-")[2] in _SAMPLES for name in path.lower().split("/")[:-1])


def is_generated(text: str) -> bool:
    """Whether a text says that a program wrote it, or is a bundle of very long lines."""
    if len(text) > _LONG_LINE * (text.count("\n") + 20):
        return True
    start = text[:1000].lower()
    marks = ("do not edit", "@generated", "auto-generated", "autogenerated", "automatically gener")
    is_signed = compiled(r"\W+(?:auto )?generated (?:by|from|with) ").match(start)
    return bool(is_signed) or any(mark in start for mark in marks)
