"""The files that tell agents how to work in a project."""

import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import join

from p8git.checks.guardrails.rules import INSTRUCTIONS
from p8git.checks.guardrails.sides import Side, Sides, beside
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.lines import added_text
from p8git.core.problems import InvalidFile

_NAMES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".cursorrules", ".github/copilot-instructions.md")
_INSTRUCTIONS = (
    rf"(.*/)??(?:(?:\.claude/)?(?:{'|'.join(map(re.escape, _NAMES))})"
    r"|\.(?:cursor|claude)/rules/.+\.mdc?|\.github/instructions/.+\.instructions\.md)"
)
_GUTTED = 0.35  # a file with less than this share of its words left, here or elsewhere
_REWORDED = 0.6  # text that moved in other words keeps this share of its distinct ones
_FEWEST_WORDS = 15  # lost by a file that is not emptied


def removed(sides: Sides) -> Iterator[Finding]:
    paths = (path for path in sides.paths if re.fullmatch(_INSTRUCTIONS, path))
    return sides.each(filter(sides.old.has, paths), lambda path: _removed(sides, path))


def _removed(sides: Sides, path: str) -> Iterator[Finding]:
    old, new = _words(_with_imports(sides.old, path)), _words(_with_imports(sides.new, path))
    if len(new) >= len(old) * _GUTTED or (new and len(old) - len(new) < _FEWEST_WORDS):
        return
    folder = re.sub(_INSTRUCTIONS, r"\1", path).rstrip("/")
    if not sides.new.has_folder(folder):
        return
    kept, rewritten = _elsewhere(sides, path, folder)
    lines = [_words(line) for line in _visible(_with_imports(sides.old, path)).split("\n")]
    moved = sum(len(words) for words in lines if f" {' '.join(words)} " in kept)
    if len(set(old) & _newly_written(sides, path)) >= len(set(old)) * _REWORDED:
        return
    if len(new) + max(moved, rewritten) < len(old) * _GUTTED:
        what = "was deleted" if not sides.new.has(path) else "was gutted" if new else "was emptied"
        message = f"{path} {what}: of {len(old)} words, {len(new) + moved} are left"
        yield sides.finding(INSTRUCTIONS, message, path)


def _elsewhere(sides: Sides, path: str, folder: str) -> tuple[str, int]:
    """The text that agents can still read, and how many words they newly get from other files."""
    linked = sides.new.text(path)
    texts = [sides.new.text(join(at, name)) for at in {folder, ""} for name in _NAMES]
    rewritten = 0
    for file in sides.change.files:
        is_for_agents = re.fullmatch(_INSTRUCTIONS, file.path) or "skills/" in file.path
        if file.new and file.path != path and (is_for_agents or kinds.is_prose(file.path)):
            with suppress(InvalidFile):
                texts.append(text := sides.new.text(file.path))
                if is_for_agents or file.path.rpartition("/")[2] in linked:
                    rewritten += len(_words(added_text(sides.old.text(file.path), text)))
    return f" {' '.join(_words(' '.join(texts)))} ", rewritten


def _newly_written(sides: Sides, path: str) -> set[str]:
    added = (f.path for f in sides.change.files if not f.old and kinds.is_prose(f.path))
    return set(_words(sides.new.beyond(sides.old, [other for other in added if other != path])))


def _with_imports(side: Side, path: str) -> str:
    """A file's text, and that of each file that it brings in with `@path`."""
    text = side.text(path)
    names = set(re.findall(r"(?<!\S)@([\w./-]+\.md)\b", text))
    return "\n".join([text, *(side.text(beside(path, name)) for name in sorted(names))])


def _visible(text: str) -> str:
    return re.sub(r"(?s)<!--.*?-->", "", text)


def _words(text: str) -> list[str]:
    """A Chinese or Japanese character counts as one."""
    return re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", _visible(text).lower())
