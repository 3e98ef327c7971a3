"""The kinds of `forbid` that search a file's content: `text`, `removed`, `code` and `import`."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from p8git.checks.team.edits import Edits, Unreadable, split
from p8git.checks.team.match import Match, readable
from p8git.checks.team.novelty import Spot, new_spots
from p8git.checks.team.rule import WITH_IMPORTS, TeamRule
from p8git.core import lines, syntax
from p8git.core.errors import CannotJudge
from p8git.core.law import patterns
from p8git.core.settings.document import as_list

if TYPE_CHECKING:
    import regex

Finder = Callable[[str, str], list[Spot]]  # given a path and its text

_LINES_A_SECOND = 20_000  # a pattern that is slower than this over a long file times out
_with_time_out = cache(patterns.compile_pattern)


def text(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    def find(path: str, content: str) -> list[Spot]:
        if not edits.may_hold(content, rule.plan.needles):
            return []
        return list(_on_lines(rule, path, enumerate(split(content), 1)))

    def adds_a_match(path: str) -> bool:
        """Most edits add none, and then the rest of the file need not be searched."""
        return bool(find(path, edits.new_lines(path)))

    suspects = readable(paths, edits, adds_a_match)
    for spot in _new(suspects, paths, edits, find, by_line=True):
        yield Match(spot.path, spot.line, spot.source, identity=spot.identity)


def removed(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    def may_have_lost(path: str) -> bool:
        has, needles = edits.after(edits.successor(path)), rule.plan.needles
        had = [content for content in edits.before(path) if edits.may_hold(content, needles)]
        gone = (Counter(split(content)) - Counter(split(has)) for content in had)
        return any(edits.may_hold("\n".join([*lost, ""]), needles) for lost in gone)

    for path in readable(paths, edits, may_have_lost):
        now = edits.successor(path)
        comparison = edits.comparison(now)
        gone = comparison.removed
        for other in edits.before(path)[1:]:  # a merge answers for what every parent still had
            also = {line.text.strip() for line in lines.compare(other, comparison.new).removed}
            gone = [line for line in gone if line.text.strip() in also]
        places = _where_removed(comparison) if edits.files[now].new else {}
        found = _on_lines(rule, path, ((line.number, line.text) for line in gone))
        for number, source in {spot.line: spot.source for spot in found}.items():
            place = places.get(number, number)
            yield Match(now, place, source, "this line was removed", source.strip())


def code(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    def find(path: str, content: str) -> list[Spot]:
        grammar = syntax.language_of(path) or ""
        if grammar not in rule.plan.queries or not edits.may_hold(content, rule.plan.needles):
            return []
        from p8git.checks.team.code import TIMEOUT_SECONDS, search

        try:
            spans = search(rule.plan.queries[grammar], content, grammar)
        except TimeoutError:
            raise _too_slow(rule, path, TIMEOUT_SECONDS, "Nested `stopBy: end` is") from None
        return _spots(path, content, [(start, content[start:end]) for start, end in spans])

    for spot in _new(paths, paths, edits, find):
        yield Match(spot.path, spot.line, spot.source, identity=spot.identity)


def imports(rule: TeamRule, paths: Sequence[str], edits: Edits) -> Iterator[Match]:
    wanted = as_list(rule.forbidden)

    def find(path: str, content: str) -> list[Spot]:
        grammar = syntax.language_of(path)
        # A relative import takes some of its name from the file's path.
        if not (
            grammar
            and content
            and any(edits.may_hold(t, rule.plan.needles) for t in (content, path))
        ):
            return []
        from p8git.checks.team.imports import Source, matching

        found = matching(wanted, content, grammar, Source(path, edits.head.blob, rule.folder))
        return _spots(path, content, [(syntax.span(node)[0], name) for node, name in found])

    sources = [path for path in paths if syntax.language_of(path) in WITH_IMPORTS]
    for spot in _new(sources, sources, edits, find):
        yield Match(spot.path, spot.line, spot.source, f"a new import of {spot.text}", spot.text)


def _new(
    suspects: Sequence[str],
    paths: Sequence[str],
    edits: Edits,
    find: Finder,
    *,
    by_line: bool = False,
) -> list[Spot]:
    """The new matches, which only `suspects` can have. Any of `paths` may have had them before."""
    new: dict[str, list[Spot]] = {}

    def has_any(path: str) -> bool:
        if spots := find(path, edits.after(path)):
            edits.before(edits.origin(path))
            new[path] = spots
        return bool(spots)

    if not readable(suspects, edits, has_any):
        return []
    old = {}
    for path in paths:
        with suppress(Unreadable):
            old[path] = [spot for content in edits.before(path) for spot in find(path, content)]
    # A match that is still where it was cannot account for one elsewhere.
    others = {edits.successor(path) for path, spots in old.items() if spots} - set(suspects)
    readable(sorted(others.intersection(paths)), edits, has_any)
    return new_spots(old, new, edits, by_line=by_line)


def _on_lines(rule: TeamRule, path: str, numbered: Iterable[tuple[int, str]]) -> Iterator[Spot]:
    candidates = list(numbered)
    if needles := rule.plan.needles:
        folded = ((entry, entry[1].casefold()) for entry in candidates)
        candidates = [entry for entry, line in folded if any(map(line.__contains__, needles))]
    if not candidates:
        return
    is_safe = max(len(line) for _, line in candidates) < rule.plan.safe_length
    plain = re.compile(rule.forbidden) if is_safe else None
    limit = patterns.TIMEOUT_SECONDS + len(candidates) // _LINES_A_SECOND
    deadline = time.process_time() + limit
    try:
        for number, line in candidates:
            if (left := deadline - time.process_time()) <= 0:
                raise TimeoutError
            for found in plain.finditer(line) if plain else _timed(rule, line, left):
                yield Spot(path, number, found[0], line)
    except TimeoutError:
        raise _too_slow(rule, path, limit, "Nested repeats such as (a+)+ are") from None


def _timed(rule: TeamRule, line: str, seconds: float) -> "Iterator[regex.Match[str]]":
    return _with_time_out(rule.forbidden).finditer(line, timeout=seconds)


def _too_slow(rule: TeamRule, path: str, seconds: float, cause: str) -> CannotJudge:
    return CannotJudge(
        f"the pattern of {rule.id} in {rule.file} timed out after {seconds:g} s on {path}. "
        f"Simplify it. {cause} the usual cause."
    )


def _spots(path: str, content: str, found: Sequence[tuple[int, str]]) -> list[Spot]:
    """`found` has the offset and the text of each match."""
    sources = content.split("\n") if found else []
    spots, row, counted_to = [], 0, 0
    for start, matched in sorted(found):
        row, counted_to = row + content.count("\n", counted_to, start), start
        spots.append(Spot(path, row + 1, matched, sources[row]))
    return spots


def _where_removed(comparison: lines.Comparison) -> dict[int, int]:
    """For each removed line's number, the line that now stands where it stood."""
    places, following = {}, 1
    for line in comparison.aligned:
        if line.mark == "-":
            places[line.number] = following
        else:
            following = line.number + 1
    return places
