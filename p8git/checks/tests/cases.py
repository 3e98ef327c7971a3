"""The tests and helper functions of a file, and the markers that keep them from running."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from p8git.checks.tests.paths import is_named_as_test
from p8git.checks.tests.source import Source, compiled, squeeze

_RETURN = r"return(?: None| Ok\(\(\)\))?"
_LINE_END = r";?[ \t]*\}?[ \t]*$"
_EARLY_RETURN = (
    r"^[ \t]*(?:if \(?[tT]rue\)?:?\s*\{?\s*)?"
    rf"(?:{_RETURN}|(?:sys|process)\.exit\(0?\)){_LINE_END}"
)
# Other conditions guard a step of the test, as `if err != nil` does.
_RETURN_BY_ENVIRONMENT = (
    r"^[ \t]*if\b(?=[^\n]{0,200}?(?:\bCI\b|\benv(?:iron)?\b|[gG]etenv|\bplatform\b|\bGOOS\b))"
    r"[^\n]{0,300}?[:{)]\s{0,100}"
    rf"{_RETURN}{_LINE_END}"
)
_CONSTANT_CONDITION = r"[\w.@]*(?:[iI]f|Unless|True|False)\(\s*(?i:true|false|1)\b"


class Skip(NamedTuple):
    offset: int
    conditional: bool
    redefined: bool = False  # `offset` is a later function that takes the test's name


class Case(NamedTuple):
    """A function, from its first annotation to its end."""

    source: Source
    name: str
    start: int
    declared: int
    body: int
    end: int
    is_test: bool = False
    groups: tuple[str, ...] = ()
    inherited: tuple[Skip, ...] = ()  # from its groups and its file

    @property
    def code(self) -> str:
        return self.source.code[self.start : self.end]

    @property
    def body_code(self) -> str:
        return self.source.code[self.body : self.end]


def find_cases(source: Source) -> list[Case]:
    """Tests, and the other functions that are in no test. Go's subtests are part of their test."""
    language = source.language
    cases: list[Case] = []
    groups = [_declared(source, match) for match in source.find(language.group)]
    for match in source.find(language.function):
        outer = cases[-1] if cases and match.start() < cases[-1].end else None
        is_call = not match["name"] and source.bare.startswith(("'", '"', "`"), match.end())
        if outer and outer.is_test and not is_call:
            continue
        case = _declared(source, match)
        if compiled(language.test).search(source.bare[case.start : match.end()]):
            if outer and cases.pop().is_test:  # what declares tests is no test or helper itself
                groups.append(outer)
            cases.append(case._replace(is_test=True))
        elif not outer:
            cases.append(case)
    if _is_script(source, cases):
        name = source.path.rpartition("/")[2]
        return [Case(source, name, 0, 0, 0, len(source.code), is_test=True)]
    placed = list(_placed(source, cases, groups))
    return _with_redefinitions(placed) if language.redefines else placed


def _with_redefinitions(cases: list[Case]) -> list[Case]:
    """Mark each test that a later one replaces. One in a branch or a function replaces none."""
    last = {
        (case.groups, case.name): case.declared
        for case in cases
        if case.source.indent(case.declared) <= 4 * len(case.groups)
    }
    return [
        case._replace(inherited=(*case.inherited, Skip(later, conditional=False, redefined=True)))
        if case.is_test and (later := last.get((case.groups, case.name), 0)) > case.declared
        else case
        for case in cases
    ]


def _is_script(source: Source, cases: list[Case]) -> bool:
    """Whether a file is one test, which asserts as it runs from top to bottom."""
    if any(case.is_test for case in cases) or not is_named_as_test(source.path.rpartition("/")[2]):
        return False
    return any(
        not any(case.start <= match.start() < case.end for case in cases)
        for match in source.find(r"^(?:    )?assert\b")
    )


def _declared(source: Source, match: re.Match[str]) -> Case:
    declared = match.end() - len(match[0].lstrip())
    if not match.groupdict().get("name"):
        return _called(source, declared, match.end() - 1)
    start = declared
    annotation = compiled(rf"[ \t]*{source.language.annotation}")
    while (above := source.line_above(start)) < source.line_start(start):
        if (
            not annotation.match(source.bare, above)
            or source.bare[above:start].rstrip()[-1] in ";{}"
        ):
            break
        start = above
    if match[0].endswith(","):  # a macro that declares a test
        body, end = match.end(), source.past(source.bare.index("(", declared))
    else:
        body, end = source.block(declared)
    return Case(source, match["name"], start, declared, body, end)


def _called(source: Source, start: int, opening: int) -> Case:
    """A test written as a call, `it(title, body)`, perhaps after one such as `.each(rows)`."""
    while source.bare.startswith("(", source.past(opening)) and opening in source.partner:
        opening = source.past(opening)
    title_end = source.seek(",", opening + 1)
    title = source.code[opening + 1 : title_end].strip().strip("\"'`")
    end = max(source.past(opening), title_end)
    arrow = next(source.find(r"(?:=>|\)) ?\{", title_end, end), None)
    return Case(source, title, start, start, arrow.end() if arrow else title_end, end)


def _placed(source: Source, cases: list[Case], groups: list[Case]) -> Iterator[Case]:
    """Give each case the names of the groups around it, and the skips that they carry."""
    items = sorted([*groups, *cases], key=lambda item: item.declared)
    # A marker belongs to the innermost item around it, but one in set-up code to its group.
    holders = {
        offset: item.declared
        for item in items
        if not item.name.lower().replace("_", "").startswith("setup")
        for offset in _offsets(source, item.start, item.end)
    }
    whole_file = tuple(
        skip
        for match in source.find(source.language.skip_file)
        for skip in _markers(source, match.start(), source.seek(r"\n(?=\S)", match.start()), 0)
    )
    group_starts = {group.declared for group in groups}
    around = [Case(source, "", 0, 0, 0, len(source.bare) + 1, inherited=whole_file)]
    for item in items:
        while around[-1].end <= item.declared:
            around.pop()
        names, inherited = around[-1].groups, around[-1].inherited
        if item.declared in group_starts:
            markers = _markers(source, item.start, item.end, 2 * _body_indent(item))
            own = tuple(skip for skip in markers if holders.get(skip.offset) == item.declared)
            around.append(item._replace(groups=(*names, item.name), inherited=inherited + own))
        else:
            yield item._replace(groups=names, inherited=inherited)


def _offsets(source: Source, start: int, end: int) -> list[int]:
    markers = source.skip_markers
    return markers[bisect_left(markers, start) : bisect_left(markers, end)]


def _markers(source: Source, start: int, end: int, depth: int) -> Iterator[Skip]:
    """Skip markers. One that is indented by more than `depth` sits in a branch or a row."""
    for offset in _offsets(source, start, end):
        in_branch = source.indent(offset) > depth or any(
            source.find(r"\bif\b|\?|&&", source.line_start(offset), offset)
        )
        has_condition = compiled(source.language.skip_if).match(source.bare, offset)
        is_constant = compiled(_CONSTANT_CONDITION).match(source.bare, offset)
        yield Skip(offset, bool(in_branch or (has_condition and not is_constant)))


def _body_indent(case: Case) -> int:
    first = next(case.source.find(r"\S", case.body, case.end), None)
    return case.source.indent(first.start() if first else case.declared)


def skips(case: Case) -> list[Skip]:
    """Everything that keeps a test from running to its end, or from failing."""
    source, depth = case.source, _body_indent(case)
    returns = (
        Skip(match.start(), conditional)
        for pattern, conditional in ((_EARLY_RETURN, False), (_RETURN_BY_ENVIRONMENT, True))
        for match in source.find(pattern, case.body, case.end)
        if source.indent(match.start()) == depth
        and source.bare[match.end() : case.end].strip("}); \t\n")
    )
    return [*case.inherited, *_markers(source, case.start, case.end, depth), *returns]


def marker_text(case: Case, skip: Skip) -> str:
    return squeeze(case.source.locate(skip.offset)[1])
