"""The tests and helper functions of a file, and the markers that keep them from running."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from p8git.checks.tests.grammar import ARGUMENTS, BLOCKS, BODIES, BRANCHES, CHAINS, NAMES
from p8git.checks.tests.source import Source, compiled
from p8git.core.kinds import is_named_as_test
from p8git.core.syntax import span

_EXIT = r"(?<!\?: )(?<!or )(?<!and )"
_EXIT += r"\b(?:return(?: None| Ok\(\(\)\))?|(?:sys|process)\.exit\(0?\))(?=;?[ \t]*\}?[ \t]*$)"
# Other conditions guard a step of the test, as `if err != nil` does.
_ENVIRONMENT = r"\bCI\b|\benv(?:iron)?\b|[gG]etenv|\bplatform\b|\bGOOS\b"
_ALWAYS = r"(?:if \(?[tT]rue\)?:?\s*\{?\s*)?"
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
    cases: list[Case] = []
    groups: list[Case] = []
    for node in source.declarations:
        is_call = node.kind() in source.language.calls.split()
        role, case = _called(source, node) if is_call else _declared(source, node)
        if not case or any(seen[-1].start == case.start for seen in (cases, groups) if seen):
            continue
        outer = cases[-1] if cases and case.start < cases[-1].end else None
        if role == "group":
            groups.append(case)
        elif not outer or role == "titled" or (case.is_test and not outer.is_test):
            if outer and cases.pop().is_test:  # what declares tests is no test or helper itself
                groups.append(outer)
            cases.append(case)
    name = source.path.rpartition("/")[2]
    asserts = (m for gap in gaps(source, cases) for m in source.find(r"^(?:    )?assert\b", *gap))
    if is_named_as_test(name) and not any(case.is_test for case in cases) and any(asserts):
        return [Case(source, name, 0, 0, 0, len(source.code), is_test=True)]  # a script
    placed = list(_placed(source, cases, groups))
    return _with_redefinitions(placed) if source.language.redefines else placed


def gaps(source: Source, cases: Sequence[Case]) -> Iterator[tuple[int, int]]:
    """The stretches of a file that are outside `cases`."""
    starts = [0, *(case.end for case in cases)]
    return zip(starts, [*(case.start for case in cases), len(source.code)], strict=True)


def _declared(source: Source, node: SgNode) -> tuple[str, Case | None]:
    """A function or a class, with the annotations above it."""
    name = node.field("name") or _child(node, NAMES)
    body, (start, end) = node.field("body") or _child(node, BODIES), span(node)
    if not (name and body):
        return "", None
    language, above = source.language, node.prev()
    while above and above.kind() in f"{language.annotations} {language.comments}".split():
        start = span(above)[0] if source.code[slice(*span(above))].strip() else start
        above = above.prev()
    role = "group" if node.kind() in language.groups.split() else "function"
    is_test = bool(compiled(language.test).search(source.bare[start : span(name)[1] + 2]))
    inside = _first_statement(source, span(body)[0])
    return role, Case(source, name.text().strip("`"), start, span(name)[0], inside, end, is_test)


def _child(node: SgNode, kinds: set[str]) -> SgNode | None:
    return next((child for child in node.children() if child.kind() in kinds), None)


def _called(source: Source, node: SgNode) -> tuple[str, Case | None]:
    """A test or group written as a call, `it(title, body)`, perhaps after `.each(rows)`."""
    (start, end), callee = span(node), node
    if not (match := compiled(source.language.call).match(source.bare, start)):
        return "", None
    while callee.kind() == node.kind():
        callee = callee.children()[0]
    if span(callee)[1] != match.end():
        return "", None
    first, last = span(callee if source.bare[start] == '"' else _first_argument(node))
    while (outer := node.parent()) and outer.kind() in {node.kind(), *CHAINS, "call_expression"}:
        if span(outer)[0] < start:
            break
        node, end = outer, span(outer)[1]  # options may be chained on, as in `->skip()`
    if block := node.field("block"):
        opening = next(source.find(r"do|\{", span(block)[0]), None)
    else:
        opening = next(source.find(r'(?:=>|\)|") ?(?=\{)', last - 1, end), None)
    body = _first_statement(source, opening.end()) if opening else last
    title = source.code[first:last].strip("\"'`")
    role = match.lastgroup or ("titled" if source.bare[first] in "\"'`" else "function")
    return role, Case(source, title, start, start, body, end, is_test=True)


def _first_argument(call: SgNode) -> SgNode:
    node = ((call.field("arguments") or call.children()[-1]).named_children() or [call])[0]
    while node.kind() in ARGUMENTS and node.named_children():
        node = node.named_children()[0]
    return node


def _first_statement(source: Source, block: int) -> int:
    return next(source.find(r"\{?\s*", block)).end()


def _placed(source: Source, cases: list[Case], groups: list[Case]) -> Iterator[Case]:
    """Give each case the names of the groups around it, and the skips that they carry."""
    groups.sort(key=lambda group: group.start)
    # A marker in set-up code belongs to its group, as one between the tests does.
    others = [c for c in cases if not c.name.lower().replace("_", "").startswith("setup")]
    own: dict[int, list[Skip]] = {group.start: [] for group in groups}
    for gap in gaps(source, others):
        for skip in _markers(source, *gap):
            for group in [g for g in groups if g.start <= skip.offset < g.end][-1:]:
                own[group.start].append(skip)
    whole_file = tuple(
        skip
        for match in source.find(source.language.skip_file)
        for skip in _markers(source, *span(source.around(match.start())[-1]))
    )
    around = [Case(source, "", 0, 0, 0, len(source.bare) + 1, inherited=whole_file)]
    for item in sorted([*groups, *cases], key=lambda item: item.start):
        while around[-1].end <= item.start:
            around.pop()
        names, inherited = around[-1].groups, around[-1].inherited
        if item.start in own:
            inherited += tuple(own[item.start])
            around.append(item._replace(groups=(*names, item.name), inherited=inherited))
        else:
            yield item._replace(groups=names, inherited=inherited)


def _with_redefinitions(cases: list[Case]) -> list[Case]:
    """Mark each test that a later one replaces. One in a branch or a function replaces none."""
    names = [(case.groups, case.name) for case in cases]
    if len(set(names)) == len(names):
        return cases
    last = {
        name: case.declared
        for name, case in zip(names, cases, strict=True)
        if sum(n.kind() in BLOCKS for n in case.source.around(case.declared)) == len(case.groups)
    }
    return [
        case._replace(inherited=(*case.inherited, Skip(later, conditional=False, redefined=True)))
        if case.is_test and (later := last.get(name, 0)) > case.declared
        else case
        for name, case in zip(names, cases, strict=True)
    ]


def _markers(source: Source, start: int, end: int) -> Iterator[Skip]:
    language = source.language
    for match in source.find(f"(?P<on_condition>{language.skip_if})|{language.skip}", start, end):
        offset = match.start()
        is_constant = compiled(_CONSTANT_CONDITION).match(source.bare, offset)
        in_branch = any(node.kind() in BRANCHES for node in source.around(offset, start))
        in_branch = in_branch or source.is_in_directive(start, offset)
        yield Skip(offset, in_branch or bool(match["on_condition"] and not is_constant))


def _is_nested(case: Case, offset: int) -> bool:
    """Whether an offset is in a block of its own within the case, such as a subtest."""
    source = case.source
    in_block = any(node.kind() in BLOCKS for node in source.around(offset, case.body + 1))
    return in_block or source.is_in_directive(case.body, offset)


def skips(case: Case) -> list[Skip]:
    """Everything that keeps a test from running to its end, or from failing."""
    source, found = case.source, list(case.inherited)
    for offset, conditional, _ in _markers(source, case.start, case.end):
        found.append(Skip(offset, conditional or _is_nested(case, offset)))
    for match in source.find(_EXIT, case.body, case.end):
        start = source.condition_start(match.start())
        is_always = compiled(_ALWAYS).fullmatch(source.bare, start, match.start())
        is_early = source.bare[match.end() : case.end].strip("}); \t\n")
        by_environment = any(source.find(_ENVIRONMENT, start, match.start()))
        if is_early and (is_always or by_environment) and not _is_nested(case, start):
            found.append(Skip(start, conditional=not is_always))
    return found
