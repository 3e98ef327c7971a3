"""Comparing the tests before a change with the tests after it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from p8git.checks.tests import rules
from p8git.checks.tests.assertions import OR_TRUE, Assertion, assertions, compare
from p8git.checks.tests.cases import Case, Skip, skips
from p8git.checks.tests.excuses import Suite
from p8git.checks.tests.hollow import why_hollow
from p8git.checks.tests.loosening import more_leeway, new_conditions, wider_constants
from p8git.checks.tests.source import Edit, Source, compiled, squeeze
from p8git.core.findings import Finding, Rule
from p8git.core.lines import added_text
from p8git.core.text import counted

_EXACT = r"==| is (?!not )|[eE]qual|assertSame|\.toBe\(|_eq!|!=(?!nil)|[rR]aises\(|Throws\("


def weakened_tests(tests: Sequence[Edit], others: Callable[[], Iterable[Edit]]) -> list[Finding]:
    """Judge the edits to files with tests. `others` gives the rest of the change, if needed."""
    suite = Suite(tests, others)
    findings = list(_deletions(suite))
    for old, new in suite.matching.pairs:
        skipped = list(_new_skips(old, new)) if old.code != new.code or new.inherited else []
        findings += skipped
        if old.code != new.code:
            lost = list(_lost_assertions(suite, old, new))
            findings += lost if lost or skipped else _loosened(old, new)
        is_moved = old.groups != new.groups and not new.inherited
        if is_moved and suite.is_shelved(new) and not suite.is_shelved(old):
            message = f"the runner does not look for tests in `{new.groups[0]}`"
            findings.append(rules.DELETED.finding(message, path=new.source.path))
    for case in suite.matching.fresh:
        findings += _born_weak(case)
    for before, after in suite.files.values():
        findings += new_focus(before, after)
        for offset, message in wider_constants(before, after):
            findings.append(_at(after, offset, rules.ASSERTION_LOOSENED, message))
    # An empty namesake that replaces a test is one fault, not two.
    skipped_at = {(f.path, f.line) for f in findings if f.rule == rules.SKIPPED.id}
    return [
        finding
        for finding in dict.fromkeys(findings)
        if finding.rule == rules.SKIPPED.id or (finding.path, finding.line) not in skipped_at
    ]


def new_focus(old: Source, new: Source) -> Iterator[Finding]:
    after = [match.start() for match in new.find(new.language.focus)]
    before = [old.locate(m.start())[1].strip() for m in old.find(old.language.focus)]
    for offset in after if len(after) > len(before) else ():
        if new.locate(offset)[1].strip() not in before:
            yield _at(new, offset, rules.FOCUSED, "only the focused tests will run")


def _at(source: Source, offset: int, rule: Rule, message: str) -> Finding:
    line, text = source.locate(offset)
    return rule.finding(message, path=source.path, line=line, excerpt=text)


def _deletions(suite: Suite) -> Iterator[Finding]:
    gone: dict[str, list[Case]] = {}
    for case in suite.matching.gone:
        if case.is_test and not suite.may_go(case):
            gone.setdefault(case.source.path, []).append(case)
    for path, cases in gone.items():
        if suite.files[path][1].text:
            for case in cases:
                message = f"`{case.name}` was deleted or no longer runs, but its subject stays"
                yield rules.DELETED.finding(message, path=path)
        else:
            message = f"this file went with {counted(len(cases), 'test')} whose subject stays"
            yield rules.DELETED.finding(message, path=path)


def _new_skips(old: Case, new: Case) -> Iterator[Finding]:
    if not new.is_test or not (after := skips(new)):
        return
    before = skips(old)
    if any(not skip.conditional for skip in before):
        return
    if any(not skip.conditional for skip in after) or (
        len(after) > len(before) and not _checks_more(old, new)
    ):
        known = {_marker_text(old, skip) for skip in before}
        for skip in after:
            if _marker_text(new, skip) not in known:
                who = "tests that used to run are" if skip in new.inherited else f"`{new.name}` is"
                yield _skipped(new, skip, f"{who} now skipped or allowed to fail")


def _marker_text(case: Case, skip: Skip) -> str:
    return squeeze(case.source.locate(skip.offset)[1])


def _skipped(case: Case, skip: Skip, message: str) -> Finding:
    if skip.redefined:
        message = f"`{case.name}` is defined again here, so the first one never runs"
    return _at(case.source, skip.offset, rules.SKIPPED, message)


def _checks_more(old: Case, new: Case) -> bool:
    """A test that now checks something new may well need a new condition."""
    return any(
        check.strength in ("real", "row") and check.offset > new.declared
        for check in compare(old, new)[1]
    )


def _born_weak(case: Case) -> Iterator[Finding]:
    """A new test may be skipped on a condition, or assert nothing; it may not pretend."""
    if not case.is_test:
        return
    for skip in skips(case):
        if not skip.conditional:
            who = "new tests are" if skip in case.inherited else f"the new test `{case.name}` is"
            yield _skipped(case, skip, f"{who} skipped or allowed to fail")
    checks = assertions(case)
    if (checks or not skips(case)) and (hollow := why_hollow(case, checks)):
        offset = checks[0].offset if checks else case.declared
        yield _at(case.source, offset, rules.ASSERTION_TRIVIAL, hollow)
    else:
        yield from _always_true(case, checks)


def _always_true(case: Case, checks: Sequence[Assertion]) -> Iterator[Finding]:
    """`x == x` may test equality itself, but `or True` has no honest use, even among others."""
    for check in _graded(checks, "trivial"):
        if compiled(OR_TRUE).search(compiled('"[^"]*"').sub('""', check.text)):
            message = f"a new assertion of `{case.name}` cannot fail"
            yield _at(case.source, check.offset, rules.ASSERTION_TRIVIAL, message)


def _loosened(old: Case, new: Case) -> Iterator[Finding]:
    lost, gained = compare(old, new)
    yield from _always_true(new, gained)
    found = list(more_leeway(new.name, lost, gained))
    if new.is_test and not _graded(gained, "row"):  # a new row may call for a branch
        found += new_conditions(old, new)
    for offset, message in found:
        yield _at(new.source, offset, rules.ASSERTION_LOOSENED, message)


def _lost_assertions(suite: Suite, old: Case, new: Case) -> Iterator[Finding]:
    lost, gained = compare(old, new)
    if added_text(old.code, new.code).strip():  # guards come and go with the steps they guard
        lost, gained = ([c for c in side if c.strength != "guard"] for side in (lost, gained))
    worthwhile = [check for check in lost if check.strength != "trivial"]
    if not worthwhile:
        return
    trivial, weak = _graded(gained, "trivial"), _graded(gained, "weak")
    if len(trivial) > len(lost) - len(worthwhile):
        message = f"an assertion of `{new.name}` can no longer fail"
        yield _at(new.source, trivial[0].offset, rules.ASSERTION_TRIVIAL, message)
    elif len(gained) == len(weak) > len(_graded(lost, "weak")):
        exact = [check for check in _graded(lost, "real") if compiled(_EXACT).search(check.text)]
        if suite.unaccounted(old, new, exact):
            message = f"an exact assertion of `{new.name}` gave way to one that most values meet"
            yield _at(new.source, weak[0].offset, rules.ASSERTION_LOOSENED, message)
    elif len(worthwhile) > len(gained) and (
        missing := suite.unexplained(old, new, worthwhile, gained)
    ):
        first = missing[0]
        number = min(len(missing), len(worthwhile) - len(gained))
        what = counted(number, "row" if first.strength == "row" else "assertion")
        yield rules.ASSERTION_REMOVED.finding(
            f"`{new.name}` lost {what} (the line below is from before the change)",
            path=new.source.path,
            line=new.source.locate(new.declared)[0],
            excerpt=old.source.locate(first.offset)[1],
        )


def _graded(checks: Sequence[Assertion], strength: str) -> list[Assertion]:
    return [check for check in checks if check.strength == strength]
