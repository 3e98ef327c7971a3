"""The one line comparison: what was added, removed or moved, and which files were renamed."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import SUBMODULE, Blob

T = TypeVar("T")

MAX_FILE_BYTES = 2 << 20
_MAX_DEPTH = 20  # of gaps within gaps, which bounds the time that aligning takes
_RENAME_LIKENESS = 0.5  # as git's
_MOST_HOLDERS = 20  # a line that more files have tells none of them apart


class Line(NamedTuple):
    mark: str  # "+", "-" or " "
    number: int  # in the old text for a removed line, else in the new
    text: str


class Comparison:
    """Two texts. A line that is only somewhere else, or indented anew, is moved and not added."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.before, self.after = _split(old), _split(new)

    @cached_property
    def aligned(self) -> list[Line]:
        """Every line of both texts, in the order of a diff."""
        lines: list[Line] = []
        old_at = new_at = 0
        for old, new in [*_kept(self.before, self.after), (len(self.before), len(self.after))]:
            lines += [Line("-", n + 1, self.before[n]) for n in range(old_at, old)]
            lines += [Line("+", n + 1, self.after[n]) for n in range(new_at, new)]
            lines += [Line(" ", new + 1, text) for text in self.after[new : new + 1]]
            old_at, new_at = old + 1, new + 1
        return lines

    @cached_property
    def added(self) -> list[Line]:
        return beyond(self.marked("+"), self.marked("-"), _content)

    @cached_property
    def removed(self) -> list[Line]:
        return beyond(self.marked("-"), self.marked("+"), _content)

    @cached_property
    def moved(self) -> list[Line]:
        """In their new places."""
        return beyond(self.marked("+"), self.added)

    def marked(self, mark: str) -> list[Line]:
        """The lines that a diff would mark so, moved ones included."""
        return [line for line in self.aligned if line.mark == mark]


@lru_cache(maxsize=64)
def compare(old: str, new: str) -> Comparison:
    return Comparison(old, new)


def beyond(
    these: Iterable[T], those: Iterable[T], key: Callable[[T], Hashable] = lambda item: item
) -> list[T]:
    """What is left of `these` once each of `those` has cancelled one that is like it."""
    spare = Counter(map(key, those))
    extra = []
    for item in these:
        if spare[identity := key(item)]:
            spare[identity] -= 1
        else:
            extra.append(item)
    return extra


def added_text(old: str, new: str) -> str:
    """The lines that `new` adds, for a caller that need not know where they stand."""
    return "\n".join(beyond(new.split("\n"), old.split("\n"), str.strip))


def text_of(blob: Blob | None) -> str | None:
    """A file's text: empty if it is absent or binary, None if it is too long or a submodule."""
    if blob is None:
        return ""
    text = None if blob.mode == SUBMODULE else blob.text(MAX_FILE_BYTES)
    return "" if text and "\0" in text else text


class ChangedLines:
    """The lines of a change. Each file is read and compared when it is first asked for."""

    def __init__(self, files: Sequence[FileChange]) -> None:
        self.files = files
        self._by_path = {file.path: file for file in files}
        self._texts: dict[str, str | None] = {}
        self._compared: dict[str, Comparison | None] = {}

    def text(self, path: str) -> str | None:
        """A changed file's new text, as `text_of` gives it."""
        if path not in self._texts:
            self._texts[path] = text_of(self._by_path[path].new)
        return self._texts[path]

    def of(self, path: str) -> Comparison | None:
        """A changed file against its old text, across a rename. None if either is too long."""
        if path not in self._compared:
            file = self._by_path[path]
            source = file if file.old else self._by_path[self.renames.get(path, path)]
            old, new = text_of(source.old), self.text(path)
            self._compared[path] = None if old is None or new is None else compare(old, new)
        return self._compared[path]

    @cached_property
    def identical(self) -> dict[str, str]:
        """The old path, by the new, of each file that git stores unchanged under another name."""
        gone = {file.old.id: file.path for file in self.files if file.old and not file.new}
        come = ((file.path, file.new.id) for file in self.files if file.new and not file.old)
        return {path: gone.pop(content) for path, content in come if content in gone}

    @cached_property
    def renames(self) -> dict[str, str]:
        """The old path, by the new, of each file that was renamed and kept half of its lines."""
        settled = {*self.identical, *self.identical.values()}
        gone = [f for f in self.files if not f.new and f.path not in settled]
        come = [f for f in self.files if not f.old and f.path not in settled]
        found, taken = dict(self.identical), set()
        for *_, new, old in sorted(_alike(gone, come) if gone and come else (), reverse=True):
            if new not in found and old not in taken:
                found[new] = old
                taken.add(old)
        return found


_latest = ChangedLines(())


def changed_lines(files: Sequence[FileChange]) -> ChangedLines:
    """Every check that passes `change.files` shares one answer."""
    global _latest
    _latest = lines = _latest if _latest.files is files else ChangedLines(files)
    return lines


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _content(line: Line) -> str:
    return line.text.strip()


def _alike(
    gone: list[FileChange], come: list[FileChange]
) -> Iterator[tuple[float, bool, str, str]]:
    """For each likely rename: the share of lines kept, whether the name is too, and the paths."""

    def distinct(blob: Blob | None) -> set[str]:
        return set(map(str.strip, (text_of(blob) or "").split("\n"))) - {""}

    lines = {file.path: distinct(file.old) for file in gone}
    holders = defaultdict(list)
    for path, texts in lines.items():
        for text in texts:
            holders[text].append(path)
    for file in come:
        own = distinct(file.new)
        telling = (holders[text] for text in own if len(holders[text]) <= _MOST_HOLDERS)
        for path, _ in Counter(p for paths in telling for p in paths).most_common(_MOST_HOLDERS):
            share = len(own & lines[path]) / max(len(own), len(lines[path]))
            if share >= _RENAME_LIKENESS:
                same_name = path.rpartition("/")[2] == file.path.rpartition("/")[2]
                yield share, same_name, file.path, path


def _kept(before: list[str], after: list[str]) -> list[tuple[int, int]]:
    """The indexes of the lines that stay, by patience diff: difflib can take minutes."""
    kept: list[tuple[int, int]] = []
    gaps = [(range(len(before)), range(len(after)), 0)]
    while gaps:
        old, new, depth = gaps.pop()
        for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
            while old and new and before[old[end]] == after[new[end]]:
                kept.append((old[end], new[end]))
                old, new = old[rest], new[rest]
        if old and new and depth < _MAX_DEPTH:
            anchors = _longest_rise(_twins(_places(before, old), _places(after, new)))
            kept += anchors
            starts = [(old.start - 1, new.start - 1), *anchors]
            for (i, j), (k, m) in zip(starts, [*anchors, (old.stop, new.stop)], strict=True):
                if anchors and k > i + 1 and m > j + 1:
                    gaps.append((range(i + 1, k), range(j + 1, m), depth + 1))
    return sorted(kept)


def _places(lines: list[str], span: range) -> dict[str, list[int]]:
    places = defaultdict(list)
    for index in span:
        places[lines[index]].append(index)
    return places


def _twins(old: dict[str, list[int]], new: dict[str, list[int]]) -> list[tuple[int, int]]:
    """Pair the surest lines there are: unique ones, else those with as many copies on each side."""
    shared = [(old[text], new[text]) for text in old if text in new]
    even = [(one, other) for one, other in shared if len(one) == len(other)]
    unique = [(one, other) for one, other in even if len(one) == 1]
    return sorted(pair for both in unique or even or shared for pair in zip(*both, strict=False))


def _longest_rise(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that are in order on both sides."""
    tops: list[int] = []
    piles = []
    for _, new in pairs:
        piles.append(pile := bisect_left(tops, new))
        tops[pile : pile + 1] = [new]
    rise: list[tuple[int, int]] = []
    for pair, pile in zip(reversed(pairs), reversed(piles), strict=True):
        if pile == len(tops) - len(rise) - 1:
            rise.append(pair)
    return rise[::-1]
