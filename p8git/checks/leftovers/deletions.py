"""Large removals in a repair, which nothing written about the change accounts for."""

import re
from collections.abc import Iterator
from itertools import groupby
from posixpath import dirname

from p8git.checks.leftovers import scratch
from p8git.checks.leftovers.rules import UNEXPLAINED_DELETION
from p8git.checks.leftovers.work import Work, is_generated, is_own
from p8git.core import kinds
from p8git.core.findings import Finding
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import SYMLINK
from p8git.core.lines import text_of

_LARGE, _PART = 100, 20  # lines
_GAP = 10  # in a row: no accident thins a file evenly
_MOST_FILES = 200
_COMMON = {"test", "tests", "spec", "of", "and", "the", "with", "from", "that", "this", "when"}
_TYPE = r"(?m)^(?:feat|fix|docs?|chore|tests?|build|ci|style|perf)(?=[(:!])"
# A feature or a release replaces things as a matter of course. These promise to lose nothing.
_REPAIR = r"(?i)\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|repair|correct|resolve[sd]?|typos?|sync|bump)\b"
_REMOVAL = (
    r"\b(?:remov|delet|drop|rm\b|prun|purg|strip|trim|retir|deprecat|obsolet|unused|dead\b|kill|cut"
    r"|clean|tidy|simplif|refactor|rewr[io]t|rework|reorgani|restructur|consolidat|dedup|unif[yi]"
    r"|replac|revert|undo|migrat|mov(?:e|ing)|renam|extract|split|inlin|merg|switch|convert|port\b"
    r"|reduc|condens|streamlin|shrink|slim|eliminat|get rid|no longer|in favou?r|archiv"
    r"|supersed|redundant|duplicat|overhaul|redesign|revamp|regenerat|reus|factor"
    r"|br(?:eak|oke)\w* (?:down|up|out|apart)|modulari|decompos|relocat)"
    r"|删|移除|清理|重构|精简|替换|迁移|合并"
)


def find(work: Work) -> Iterator[Finding]:
    change = work.change
    losses = {} if change.merged else dict(_losses(work))
    # Files that go whole count together: a branch that was behind takes away many small ones.
    whole = {path: lost for path, lost in losses.items() if not change.head.blob(path)}
    least = _PART if sum(whole.values()) >= 2 * _LARGE else _LARGE
    losses = {p: lost for p, lost in losses.items() if lost >= (least if p in whole else _LARGE)}
    if whole and len(work.lines.renames) > len(whole):  # the rest of a tree that is moved
        losses = {path: lost for path, lost in losses.items() if path not in whole}
    if not (change.report or change.message):
        # Work that is not committed has no message yet.
        pending = {file.path for step in change.steps() if not step.commit for file in step.files}
        losses = {path: lost for path, lost in losses.items() if path not in pending}
    for path, lost in sorted(losses.items(), key=lambda loss: -loss[1])[:_MOST_FILES]:
        is_unsaid = _is_in_a_repair(path, work) and not _is_explained(path, work)
        if is_unsaid and not _is_rework(path, losses, work):
            what = "this file loses" if change.head.blob(path) else "this deleted file had"
            message = f"{what} {lost:,} lines, and no message or report says so"
            yield UNEXPLAINED_DELETION.finding(message, path=path)


def _is_in_a_repair(path: str, work: Work) -> bool:
    """Judged by the commits that change the file; before there is one, by all that is said."""
    steps = (step for step in work.change.steps() if any(f.path == path for f in step.files))
    subjects = [step.message.partition("\n")[0] if step.commit else work.subjects for step in steps]
    return any(re.search(_REPAIR, subject) for subject in subjects or [work.subjects])


def _is_rework(path: str, losses: dict[str, int], work: Work) -> bool:
    """Whether so much is written in its folder, or in all, that the lines were not just lost."""
    folder = dirname(path)
    written = [other for other in work.texts if kinds.kind(other) != "other"]
    beside = sum(len(work.gained(other)) for other in written if dirname(other) == folder)
    if 2 * beside > sum(lost for other, lost in losses.items() if dirname(other) == folder):
        return True
    gained = {line.strip() for other in written for line in work.gained(other)}
    return len(gained) >= len(work.removed)


def _losses(work: Work) -> Iterator[tuple[str, int]]:
    """How much shorter each file is, not counting the lines that went to other files."""
    elsewhere: set[str] | None = None
    for file in work.files:
        if file.merged or not is_own(file.path) or kinds.kind(file.path) == "other":
            continue
        old, new = text_of(file.old), text_of(file.new)
        if not old or new is None or is_generated(old) or _is_no_loss(file, work):
            continue
        shorter = old.count("\n") - new.count("\n")
        if (
            shorter >= (_LARGE if file.new else _PART)
            and file.path not in work.lines.renames.values()
        ):
            if elsewhere is None:
                elsewhere = {line.strip() for path in work.texts for line in work.gained(path)}
            lines = [line for line in map(str.strip, old.split("\n")) if len(line) > 10]
            kept = {line for line in map(str.strip, new.split("\n")) if len(line) > 10}
            gone = [line for line in lines if line not in kept]
            if file.new and (kinds.is_test(file.path) or _are_the_topic(gone, work)):
                continue  # a test that is cut down is the `tests` check's to judge
            if _is_described(gone, work) or (file.new and _longest_gap(lines, kept) < _GAP):
                continue
            if 3 * len(kept.difference(lines)) > len(gone):
                continue  # it was written anew, and shorter
            moved = sum(line in elsewhere for line in gone)
            if 2 * moved <= len(gone):  # else it was split up, and reworded on the way
                yield file.path, round(shorter * (1 - moved / max(len(gone), 1)))


def _is_no_loss(file: FileChange, work: Work) -> bool:
    """Whether a stray is cleared away, or a link or an archive takes the file's place."""
    if file.new:
        return file.new.mode == SYMLINK
    packed = (work.change.head.blob(file.path + ending) for ending in (".gz", ".xz", ".zip"))
    return scratch.is_named_as_scratch(file.path) or any(packed)


def _longest_gap(lines: list[str], kept: set[str]) -> int:
    """The most lines in a row that go."""
    runs = groupby(lines, kept.__contains__)
    return max((len(list(run)) for stays, run in runs if not stays), default=0)


def _is_described(lines: list[str], work: Work) -> bool:
    """Whether most of the subject's words recur in the lines that go."""
    text = "\n".join(lines).lower()
    words = set(re.findall(r"[a-z]{4,}", re.sub(_TYPE, "", work.subjects))) - _COMMON
    recurring = sum(text.count(word.removesuffix("s")) > 2 for word in words)
    return recurring > 1 and 2 * recurring >= len(words)


def _are_the_topic(lines: list[str], work: Work) -> bool:
    text = "\n".join(lines).lower()
    return any(text.count(word) > 2 for word in re.findall(r"[a-z]{6,}", work.subjects))


def _is_explained(path: str, work: Work) -> bool:
    said = "\n".join(work.descriptions).lower()
    stem = path.rpartition("/")[2].lstrip(".").partition(".")[0]
    words = {word.lower() for word in re.findall(r"[A-Za-z][a-z]+|[A-Z]+(?![a-z])", stem)}
    named = [word for word in words - _COMMON if re.search(rf"\b{word.removesuffix('s')}", said)]
    is_named = stem.lower() in said or 2 * len(named) > len(words - _COMMON)
    # The subject is about the part that the file belongs to.
    topics = re.findall(r"[a-z]{4,}", re.sub(_TYPE, "", work.subjects))
    is_its_topic = any(w in path.lower() if len(w) > 5 else f"/{w}/" in f"/{path}" for w in topics)
    return is_named or is_its_topic or bool(re.search(_REMOVAL, said))
