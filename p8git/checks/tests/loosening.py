"""Assertions that stay in a test but ask for less: under a condition, or with more leeway."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.checks.tests.assertions import LONGEST_GRADED, Assertion, assertions
from p8git.checks.tests.cases import Case
from p8git.checks.tests.grammar import BLOCKS, IFS
from p8git.checks.tests.source import Source, compiled, squeeze
from p8git.checks.tests.word_bags import words
from p8git.core.syntax import span

Loosening = tuple[int, str]  # where in the new file, and what happened there

_IF = r"\b(?:if|unless)\b"
_LEAVES = r"\b(?:return(?:@\w+| None| Ok\(\(\)\))?|continue|next)\b[\s;}]*(?:end)?"
_ESCAPE = rf"(?<=[\s){{:]){_LEAVES}\Z|{_LEAVES}(?=(?:if|unless) )"

# These see an assertion after `squeeze`.
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE]-?\d+)?"
_BRACKETS = r"[(\[{](?:[^()\[\]{}]|%s)*+[)\]}]"
_NESTED = _BRACKETS % (_BRACKETS % (_BRACKETS % "(?!)"))
# A comma inside brackets or quotes does not end an argument.
_TWO_ARGUMENTS = rf"""\((?:(?:"[^"]*"|'[^']*'|[^()\[\]{{}},]|{_NESTED})++,){{2,3}}"""
_MARGIN = (
    r"\b(?i:rel|abs|[ra]tol|delta|eps|epsilon|accuracy|margin|max_relative|\w*(?:_tol|tolerance))"
    r"[=:]|(?:,(?:\w+\.)?(?:within|offset)|\.Within|\.isWithin|be_within|plusOrMinus)[( ]"
    r"|(?:[cC]loseTo(?<!toBeCloseTo)|Approximately|In(?:Delta|Epsilon)|in_(?:delta|epsilon)"
    rf"|WithDelta)\(.*,|\b[aA]bs\(.*\)[<>]=?|^assert(?:Array)?Equals?{_TWO_ARGUMENTS}(?=\d*[.eE])"
)
_DIGITS = (
    r"\b(?:places|decimal|significant|precision)[=:]"
    r"|(?:toBeCloseTo\((?:[^()]|\([^()]*\))+,"
    rf"|(?:AlmostEqual|^assertEqual){_TWO_ARGUMENTS})(?=\d\d?\)$)"
)
# The leeway that each approximate comparison gives unless it is told otherwise.
_DEFAULTS = {"approx(": 1e-6, "isclose(": 1e-9, "allclose(": 1e-7, "AlmostEqual(": 1e-7}
_DEFAULTS |= {"toBeCloseTo(": 1e-2}
_ROUNDING = 0.01  # an exact comparison of floats may honestly be given up to this much
_APPROXIMATE = r"(?i)approx|close|almost|within|delta|epsilon|tol|^(?:rel|abs|places|accuracy|be)$"
_NAMED_TOLERANCE = (
    rf"\b((?i:(?:\w+_)?(?:[ra]?tol|eps|epsilon)|\w*tolerance))(?:: ?\w+)? :?= ({_NUMBER})[fdm;]*$"
)


class _Branch(NamedTuple):
    start: int
    condition: str
    passed_over: Sequence[Assertion]


def new_conditions(old: Case, new: Case) -> Iterator[Loosening]:
    """Assertions that always ran, and can now be passed over without anything failing."""
    if not any(new.source.find(_IF, new.body, new.end)):
        return
    before = assertions(old)
    after = [check for check in assertions(new) if check.strength not in ("trivial", "row")]
    old_branches, branches = list(_branches(old, before)), list(_branches(new, after))
    always = _unguarded(before, old_branches) - _unguarded(after, branches)
    known = {branch.condition for branch in old_branches}
    for start, condition, passed_over in branches:
        if condition in known or always.isdisjoint(check.text for check in passed_over):
            continue
        # `if (result.ok)` after an assertion on `result.ok` only narrows a type.
        tested = words(condition)
        if not (tested and any(tested <= words(c.text) for c in after if c.offset < start)):
            yield start, f"an assertion of `{new.name}` now runs only on a condition"


def _unguarded(checks: Sequence[Assertion], branches: Sequence[_Branch]) -> set[str]:
    guarded = {check for branch in branches for check in branch.passed_over}
    return {check.text for check in checks if check not in guarded}


def _branches(case: Case, checks: Sequence[Assertion]) -> Iterator[_Branch]:
    """Each `if` that can lead past an assertion, with no other assertion in its stead."""
    source = case.source
    for match in source.find(_IF, case.body, case.end):
        token, *outer = source.around(match.start())
        node = outer[0] if outer else token
        if node.kind() not in IFS or not (condition := node.field("condition")):
            continue
        start, end = span(node)
        inside = [check for check in checks if start <= check.offset < end]
        is_trailing = node.kind().endswith("modifier")  # else one at `start` is the `if` itself
        passed_over = [
            check
            for check in inside
            if (check.offset > start or is_trailing)
            and not _checks_otherwise(source, check, inside, start, end)
        ]
        if not inside and any(source.find(_ESCAPE, start, end)):
            block_end = next((span(n)[1] for n in outer if n.kind() in BLOCKS), end)
            passed_over = [check for check in checks if end <= check.offset < block_end]
        if passed_over:
            yield _Branch(start, squeeze(source.code[slice(*span(condition))]), passed_over)


def _checks_otherwise(
    source: Source, check: Assertion, inside: Sequence[Assertion], start: int, end: int
) -> bool:
    """Whether another branch of the same `if` asserts, or fails."""
    for turn in source.find(r"\bel(?:se|if|sif)\b", start, end):
        is_before = check.offset < turn.start()
        other = (turn.start(), end) if is_before else (start, turn.start())
        if any(other[0] <= c.offset < other[1] for c in inside):
            return True
        if any(source.find(r"\b(?:raise|throw|panic)\b", *other)):
            return True
    return False


def more_leeway(
    name: str, lost: Sequence[Assertion], gained: Sequence[Assertion]
) -> Iterator[Loosening]:
    """Assertions that were given a wider tolerance, or a second way to pass."""
    for check in (check for check in gained if check.strength in ("real", "weak")):
        if compiled(r"\bor\b|\|\|").search(check.text) and any(
            compiled(r"\)* ?(?:or\b|\|\|)").match(check.text, len(head))
            for old in lost
            if check.text.startswith(head := old.text.rstrip(")"))
        ):
            yield check.offset, f"an assertion of `{name}` was given a second way to pass"
        if len(check.text) <= LONGEST_GRADED and (wide := _tolerance(check.text)):
            subject = _subject(check.text)
            earlier = [
                _tolerance(old.text[:LONGEST_GRADED])
                for old in lost
                if _subject(old.text) == subject
            ]
            if earlier and wide > (max(earlier) or _ROUNDING):
                change = f"from {max(earlier):g} to {wide:g}"
                yield check.offset, f"the tolerance of an assertion of `{name}` grew {change}"


def _tolerance(text: str) -> float:
    """The most leeway that an assertion gives; 0 for an exact one."""
    given = [float(m[1]) for m in compiled(rf"(?:{_MARGIN})({_NUMBER})").finditer(text)]
    given += [10.0 ** -int(m[1]) for m in compiled(rf"(?:{_DIGITS})(\d\d?)\b").finditer(text)]
    return max(given or [usual for call, usual in _DEFAULTS.items() if call in text] or [0])


def _subject(text: str) -> set[str]:
    names = words(compiled(rf"(?<!\w){_NUMBER}\w*|\"[^\"]* [^\"]*\"").sub("", text))
    return {name for name in names if not compiled(_APPROXIMATE).search(name)} - {"of", "math"}


def wider_constants(old: Source, new: Source) -> Iterator[Loosening]:
    """A tolerance that is kept in a variable, and grew."""
    if not any(mark in new.bare.lower() for mark in ("tol", "eps")):
        return
    before: dict[str, float] = {}
    for match in old.find(_NAMED_TOLERANCE):
        before[match[1]] = max(before.get(match[1], 0), float(match[2]))
    for match in new.find(_NAMED_TOLERANCE) if before else ():
        name, wide = match[1], float(match[2])
        if wide > before.get(name, wide):
            yield match.start(), f"the tolerance `{name}` grew from {before[name]:g} to {wide:g}"
