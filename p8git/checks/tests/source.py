"""Just enough structure to find tests in a file: comments, strings, brackets and blocks.

No parser is used, because a broken or half-written file must still be read, and quickly.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from p8git.checks.tests.languages import language_of

_PAIRS = {")": "(", "]": "[", "}": "{"}
_LOOK_AHEAD = 120  # for a marker whose arguments are on the next line


class Edit(NamedTuple):
    """A file's text before and after a change; empty where it does not exist."""

    path: str
    old: str
    new: str


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def squeeze(code: str) -> str:
    """Code without the layout and the choice of quotes that a formatter may change."""
    tight = compiled(r" (?!\w)|(?<!\w) ").sub("", " ".join(code.split()))
    return compiled(r",(?=[)\]}])|;$").sub("", tight).replace("'", '"')


class Source:
    """A file in three views that share their offsets.

    `text` is as written, `code` has no comments, and `bare` has nothing inside strings either.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.language = language = language_of(path, text)
        code: list[str] = []
        bare: list[str] = []
        done = 0
        tokens = rf"(?=[#/\"'`br])(?:(?P<comment>{language.comment})|{language.string})"
        for match in compiled(tokens).finditer(text):
            between, token, done = text[done : match.start()], match[0], match.end()
            if match["comment"]:
                token = blank = " " * len(token)
            else:
                blank = token[0] + " " * (len(token) - 2) + token[1:][-1:]
            code += between, token
            bare += between, blank
        self.code = "".join(code) + text[done:]
        self.bare = "".join(bare) + text[done:]

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        return compiled(pattern).finditer(self.bare, start, len(self.bare) if end is None else end)

    @cached_property
    def _hinted_lines(self) -> list[int]:
        starts = set()
        for hint in self.language.hints:
            position = 0
            while (found := self.bare.find(hint, position)) >= 0:
                starts.add(self.line_start(found))
                position = self._line_end(found)
        return sorted(starts)

    def _line_end(self, offset: int) -> int:
        end = self.bare.find("\n", offset)
        return len(self.bare) if end < 0 else end

    def find_hinted(self, pattern: str) -> Iterator[int]:
        """Where a skip or focus pattern matches. Trying it on every line is ten times slower."""
        for start in self._hinted_lines:
            end = self._line_end(start)
            matches = self.find(pattern, start, end + _LOOK_AHEAD)
            yield from (match.start() for match in matches if match.start() < end)

    @cached_property
    def skip_markers(self) -> list[int]:
        return list(self.find_hinted(f"{self.language.skip}|{self.language.skip_if}"))

    @cached_property
    def partner(self) -> dict[int, int]:
        """For each bracket that has one, the offset of the other of its pair."""
        pairs = {}
        opened: dict[str, list[int]] = {"(": [], "[": [], "{": []}
        for match in self.find(r"[()\[\]{}]"):
            bracket, here = match[0], match.start()
            if bracket in opened:
                opened[bracket].append(here)
            elif stack := opened[_PAIRS[bracket]]:
                pairs[here] = stack.pop()
                pairs[pairs[here]] = here
        return pairs

    def past(self, opening: int) -> int:
        """The offset after the bracket that closes the one at `opening`."""
        return self.partner.get(opening, opening) + 1

    def seek(self, wanted: str, start: int) -> int:
        """The offset of the next match of `wanted` that is in no deeper bracket."""
        pattern = compiled(rf"(?P<wanted>{wanted}|[)\]}}])|[(\[{{]")
        while match := pattern.search(self.bare, start):
            if match["wanted"]:
                return match.start()
            start = self.past(match.start())
        return len(self.bare)

    def statement_end(self, start: int) -> int:
        return self.seek(r";|(?<![\\&|=+])\n(?!\s{0,400}+(?:\.|&&|\|\|))", start)

    def block(self, start: int) -> tuple[int, int]:
        """The inside of the block that the statement at `start` opens."""
        if not self.language.indented:
            opening = self.seek(r"[{;]", start)
            return opening + 1, max(opening + 1, self.past(opening) - 1)
        colon = self.seek(":", start)
        end = self.seek(rf"\n(?=[ \t]{{0,{self.indent(start)}}}\S)", colon)
        return colon + 1, max(colon + 1, end)

    def line_start(self, offset: int) -> int:
        return self.bare.rfind("\n", 0, offset) + 1

    def indent(self, offset: int) -> int:
        start = self.line_start(offset)
        line = self.bare[start : start + 200].partition("\n")[0]
        return len(line) - len(line.lstrip())

    def line_above(self, offset: int) -> int:
        """The start of the code above this line; of its first line, if brackets make it several."""
        last = self.line_start(offset) - 1
        while last > 0 and self.bare[last].isspace():
            last -= 1
        last = max(last, 0)
        return self.line_start(min(last, self.partner.get(last, last)))

    @cached_property
    def _line_ends(self) -> list[int]:
        return [-1, *(match.start() for match in re.finditer("\n", self.text)), len(self.text)]

    def locate(self, offset: int) -> tuple[int, str]:
        """The number and the text of the line at `offset`."""
        number = max(bisect_right(self._line_ends, offset - 1), 1)
        return number, self.text[self._line_ends[number - 1] + 1 : self._line_ends[number]]
