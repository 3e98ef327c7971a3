"""A skill's template: its sections, its own words, and the blanks that a report must fill."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from p8git.core.prose.markdown import CELL, LABEL, Line, heading_key, key, read

_CHECKBOX = re.compile(r"\[([ xX✓✔])\] ")
_PROMPT = re.compile(
    r"(?<![A-Za-z0-9_\]])(?:\[(?![ xX]\]|[!^])([^\[\]]+)\](?![(\[])|\{\{([^{}]+)\}\})"
)
_ANGLE_PROMPT = re.compile(r"(?<![\w<])<([^\W\d][^<>=/]*)>(?!\S{0,80}</)")
_DOTS = re.compile(r"\.{3,}|…+|_{3,}")
_CHOICE = re.compile(r"[^/|]{1,30}(?: [/|] [^/|]{1,30})+|(?!(?i:n/a))\w{1,8}(?:[/／]\w{1,8})+")
_DEFERRAL = re.compile(
    r"(?i)\W*(?:todo|tbd) ?[-:：—].*|\[(?:describe|explain|insert|enter|fill|your) [^\[\]]*\]"
)
_PUT_OFF = re.compile(
    r"(?:todo|tbd|tbc|fixme|wip|x{3,}+|placeholder|fill(?:me|this)?in(?:later)?|comingsoon|"
    r"tobe(?:done|determined|filled(?:in)?|written|added)|loremipsum\w*|"
    r"noresponse|"  # what GitHub's forms put in a field left blank
    r"待(?:补充|填写|完善|定)|占位符?)++"
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_HTML_TAG = re.compile(r"b|br|code|details|div|em|h\d|hr|i|kbd|li|[ou]l|p|pre|strong|sub|summary")
_LONG_PROMPT = 24  # bytes; a shorter one, such as [user], may be the author's own words


class Section(NamedTuple):
    name: str
    level: int


def puts_off(text: str) -> bool:
    """Whether this says nothing, or only that something will be said later."""
    words = key(text)
    return not words or bool(_PUT_OFF.fullmatch(words) or _DEFERRAL.fullmatch(text))


def split_label(line: Line) -> tuple[str, str]:
    """Split "Label: value" at its colon, or after its bold part."""
    if line.kind != "prose":
        return "", line.text
    if line.name:
        return line.name, line.text.partition(line.name)[2].lstrip(" *:：")
    match = re.match(r"([^:：\[]{1,80})[:：]\s*(.*)", line.text)
    return (match[1], match[2]) if match else ("", line.text)


class Template:
    """All but `title` and the sections' names are held as keys, to ignore markup and spacing."""

    def __init__(self, text: str = "") -> None:
        lines = [line for line in read(text) if line.source.strip()] if text else []
        self.given = bool(text.strip())
        headings = [line for line in lines if line.kind == "heading"]
        levels = [heading.level for heading in headings]
        titled = levels[:1] == [1] and levels.count(1) == 1
        self.title = _fixed_part(headings[0].name) if titled else ""
        # A template with no headings may still part its sections with bold labels.
        starts = headings[titled:] or [line for line in lines if line.level == LABEL]
        names = (Section(_fixed_part(line.name), line.level) for line in starts)
        self.sections = {heading_key(s.name): s for s in names if re.search(r"[^\W\d]", s.name)}

        self._comments = {key(comment) for comment in _COMMENT.findall(text)}
        self._lines = {_line_key(line) for line in lines} - {""}
        self._labels = {key(split_label(ln)[0]) for ln in lines} - {""}
        self._boxes = {_line_key(line) for line in lines if _CHECKBOX.match(line.text)}
        self._dotted = any(_has_dots(line) for line in lines)
        self._choices = {_line_key(ln): _emphasis(ln) for ln in lines if _offers_choice(ln)}
        self._unfilled = set(_wrapped_prompts(lines))
        self._prompts: defaultdict[str, set[str]] = defaultdict(set)
        links = {key(label) for label in re.findall(r"(?m)^\[([^\[\]]+)\]: \S*/", text)}
        for line in lines:
            for prompt, word_before in _prompts(line):
                if prompt not in links:
                    self._prompts[prompt].add(word_before)
                    self._unfilled.add(_line_key(line))

    def is_left_over(self, line: Line) -> bool:
        """Whether a line of a report is this template's, and is neither ticked nor chosen from."""
        words = _line_key(line) if self.given else ""
        if words in self._boxes:
            return line.text.startswith("[ ]")
        return words in self._lines and words not in self._choices

    def has_label(self, label: str) -> bool:
        return key(label) in self._labels

    def is_unfilled(self, line: Line) -> bool:
        """Whether a line of a report still holds one of this template's blanks."""
        if not self.given:
            return False
        words = _line_key(line)
        if words in self._unfilled and re.search(r"[\[\]{<]", line.source):
            return True
        if line.kind == "code":
            return False
        if words in self._choices:
            return _emphasis(line) <= self._choices[words]  # an option in bold has been chosen
        if self._dotted and _has_dots(line):
            return line.kind == "row" or words in self._lines or not words
        return any(
            len(prompt.encode()) >= _LONG_PROMPT
            or before in self._prompts[prompt]
            or prompt == words
            for prompt, before in _prompts(line)
            if prompt in self._prompts
        )

    def without_comments(self, text: str) -> str:
        """Drop the comments that came with the template, keeping the line numbers."""
        if not self._comments:
            return text
        return _COMMENT.sub(
            lambda m: "\n" * m[0].count("\n") if key(m[0]) in self._comments else m[0], text
        )


def _line_key(line: Line) -> str:
    if line.kind == "heading":
        return heading_key(line.text)
    return key(_CHECKBOX.sub("", line.text, count=1) or line.source)


def _fixed_part(heading: str) -> str:
    """A heading without its number, its blanks and any aside in parentheses."""
    text = re.sub(r"[(（][^()（）]*[)）]|^\d+(?:\.\d+)*[.、)]? ", "", _PROMPT.sub("", heading))
    return text.strip(" :：-–—.")


def _prompts(line: Line) -> Iterator[tuple[str, str]]:
    """The key of each bracketed phrase, with the word before it."""
    # Rendering drops <a phrase like this> as if it were a tag.
    for pattern, text in ((_PROMPT, line.text), (_ANGLE_PROMPT, line.source)):
        for match in pattern.finditer(text):
            prompt, start = key("".join(match.groups(""))), match.start()
            if prompt and (pattern is _PROMPT or not _HTML_TAG.fullmatch(prompt)):
                before = re.findall(r"[^\W\d_]+", text[max(start - 40, 0) : start])
                yield prompt, key("".join(before[-1:]))


def _wrapped_prompts(lines: list[Line]) -> Iterator[str]:
    """The keys of the lines of each bracketed phrase that runs over several."""
    opened: list[str] = []
    for line in lines:
        balance = line.text.count("[") - line.text.count("]") if line.kind == "prose" else 0
        if opened or balance > 0:
            opened.append(_line_key(line))
        if balance < 0:
            yield from opened
            opened = []


def _has_dots(line: Line) -> bool:
    if line.kind == "row":
        return any(_DOTS.fullmatch(cell) for cell in line.text.split(CELL))
    return line.kind == "prose" and bool(_DOTS.fullmatch(split_label(line)[1]))


def _offers_choice(line: Line) -> bool:
    if line.kind == "row":
        return any(" / " in cell and _CHOICE.fullmatch(cell) for cell in line.text.split(CELL))
    value = split_label(line)[1]
    return (
        line.kind == "prose" and not _CHECKBOX.match(line.text) and bool(_CHOICE.fullmatch(value))
    )


def _emphasis(line: Line) -> int:
    value = re.split("[:：]", line.source, maxsplit=1)[-1].removeprefix("**")
    return len(re.findall(r"[*_`]", value))
