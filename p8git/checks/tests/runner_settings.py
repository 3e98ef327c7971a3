"""Settings of coverage tools and test runners, wherever a project keeps them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p8git.checks.tests import rules
from p8git.core import settings
from p8git.core.findings import Finding
from p8git.core.lines import beyond
from p8git.core.settings.document import find, leaves, line_at
from p8git.core.settings.passages import Passage, passages
from p8git.core.settings.steps import Texts


class _Form(NamedTuple):
    pattern: str  # with the groups `value` and, where a tool has several measures, `measure`
    needs: str = ""  # in the file's path or text, where the pattern alone is too common


_NUMBER = r"(?P<value>-?\d{1,6}(?:\.\d+)?)"
_IS = r"""["']?[ \t]*[:= ][ \t]*["']?"""
_MEASURE = r"(?P<measure>lines|branches|functions|statements)"
_THRESHOLDS = (
    _Form(rf"fail[-_]under(?:-(?P<measure>\w+))?{_IS}{_NUMBER}"),
    _Form(rf"\b{_MEASURE}{_IS}{_NUMBER}", r"(?i)threshold|check-?coverage|\b(?:nyc|c8)(?:rc)?\b"),
    _Form(r"--(?P<value>100)\b", r"\b(?:c8|tap|borp)\b"),
    _Form(rf"\btarget{_IS}{_NUMBER}", r"codecov\.ya?ml"),
    _Form(rf"\b(?P<measure>file|package|total){_IS}{_NUMBER}", r"testcoverage\.ya?ml"),
    _Form(rf"\b(?:minimum|minValue|minBound)(?:>|\(|{_IS})\s*{_NUMBER}", r"(?i)jacoco|kover"),
    _Form(
        r"(?i)\b(?:min(?:imum)?[-_.]?cov(?:erage)?|cov(?:erage)?[-_.]?(?:min(?:imum)?|threshold))"
        rf"(?:>|[ \t]*[?:]=[ \t]*|{_IS}){_NUMBER}"
    ),
)
_NOT_ENFORCED = rf"(?i)check-?coverage{_IS}false"
_EXCLUSIONS = (
    _Form(r"--deselect[= ]+\S+|--ignore(?:-glob)?[= ]+\S*test\S*", r"pytest|addopts"),
    _Form(r"""(?<!\S)-k[= ]*\\?["'][^"'\n]*\bnot [^"'\n]*""", r"pytest|addopts"),
    _Form(r"""(?is)addopts\W.{0,2000}?(?<!\w)(?P<name>-m[= ]*["'][^"'\n]*\bnot [^"'\n]*)"""),
    _Form(r"(?:go test|cargo test)\b[^\n]{0,200}? --?skip[= ]\S+"),
    _Form(r"--testPathIgnorePatterns[= ]\S+|-Dtest=[\"']?!\S+|\bexcludeTestsMatching\b.*"),
    _Form(r"<(?:skipTests|maven\.test\.skip|testFailureIgnore)>true|<exclude>[^<]*Test[^<]*"),
    _Form(r"\btest(?:\.| *\{[^{}]{0,500}?\b)(?:ignoreFailures *=? *true|enabled *= *false)"),
    _Form(r"""\bpassWithNoTests["']?: *(?i:true)"""),
    _Form(r"\badd_marker\(\s*(?:pytest\.mark\.)?(?:skip|xfail)\b"),
    _Form(r"\bitems(?:\.clear\(\)|\[:\] = \[\])|\.outcome = [\"']passed", r"conftest\.py"),
    # Many projects forgive status 5, which means that no test was selected.
    _Form(r"\.exitstatus = (?:0|[\w.]*\bOK)\b", r"\A(?![\s\S]*(?:NO_TESTS_COLLECTED|== 5))"),
)
# Lists in which an entry that names a test turns it off.
_EXCLUSION_LIST = (
    r"\b(?:collect_ignore(?:_glob)?|testPathIgnorePatterns|testIgnore)[\"']?"
    r"(?:\s*(?:\+?=|:)\s*\[|\.append\(|\.extend\()(?P<entries>[^\])]{0,5000})"
    r"|\btest: *\{[^{}]{0,2000}?\bexclude: *\[(?P<excluded>[^\]]{0,5000})"
)
_ENTRY = re.compile(r"""["']([^"'\n]*)["']""")


class _Setting(NamedTuple):
    path: str
    line: int
    text: str
    name: str
    value: float = 0


def weakened_settings(edits: Sequence[Texts]) -> Iterator[Finding]:
    yield from _lowered(
        [found for path, old, _ in edits for found in _thresholds(path, old)],
        [found for path, _, new in edits for found in _thresholds(path, new)],
    )
    known = {found.name for path, old, _ in edits for found in _exclusions(path, old)}
    added = [found for path, old, new in edits if old for found in _exclusions(path, new)]
    added += [
        found
        for path, old, new in edits
        if not old and not path.endswith((".yml", ".yaml"))
        for found in _exclusions(path, new)
        if not found.name.startswith(("-m", "passWith"))  # how a new package often starts
    ]
    for path, line, text, name, _ in added if len({s.name for s in added}) > len(known) else ():
        if name not in known:
            message = f"tests are now left out, or may fail, by `{name}`"
            yield rules.DESELECTED.finding(message, path=path, line=line, excerpt=text)


def _matches(
    forms: Sequence[_Form], path: str, text: str
) -> Iterator[tuple[Passage, re.Match[str]]]:
    found = [p for p in passages(path, text) if p.at[:1] != ("on",)]  # `branches: 4.x`
    whole = "\n".join([path, *(f"{p.at} {p.text}" for p in found)])
    for form in forms:
        if re.search(form.needs, whole):
            yield from ((p, match) for p in found for match in re.finditer(form.pattern, p.text))


def _setting(path: str, text: str, line: int, name: str, value: float = 0) -> _Setting:
    return _Setting(path, line, line_at(text, line), name, value)


def _thresholds(path: str, text: str) -> Iterator[_Setting]:
    if any(_matches([_Form(_NOT_ENFORCED)], path, text)) or _only_informs(path, text):
        return
    for passage, match in _matches(_THRESHOLDS, path, text):
        measure = match.groupdict().get("measure") or "total"
        value = float(match["value"])
        value *= 100 if "." in match["value"] and value <= 1 else 1
        yield _setting(path, text, passage.line(match.start()), measure, value)


def _only_informs(path: str, text: str) -> bool:
    data = settings.read(path, text).data if re.search(r"codecov\.ya?ml$", path) else None
    return any(is_set for _, is_set in find(data, "coverage.status.project.*.informational"))


def _lowered(before: list[_Setting], after: list[_Setting]) -> Iterator[Finding]:
    spare = beyond(after, before, _identity)
    for old in beyond(before, after, _identity):
        new = next((found for found in spare if found.name == old.name), None)
        if new:
            spare.remove(new)
        if new and new.value < old.value:
            message = f"the coverage threshold fell from {old.value:g} to {new.value:g}"
            yield rules.COVERAGE_LOWERED.finding(
                message, path=new.path, line=new.line, excerpt=new.text
            )
        elif not new and old.value and all(found.value < old.value for found in after):
            message = f"the coverage threshold of {old.value:g} was removed"
            yield rules.COVERAGE_LOWERED.finding(message, path=old.path)
    for new in spare:
        if not new.value and "--cov-fail-under" in new.text:
            message = "this option overrides any coverage threshold with 0"
            yield rules.COVERAGE_LOWERED.finding(
                message, path=new.path, line=new.line, excerpt=new.text
            )


def _identity(found: _Setting) -> tuple[str, float]:
    return found.name, found.value


def _exclusions(path: str, text: str) -> Iterator[_Setting]:
    for passage, match in _matches(_EXCLUSIONS, path, text):
        name = match[match.lastgroup or 0].split("\n")[-1].strip("\"', ")
        yield _setting(path, text, passage.line(match.end() - 1), name)
    for line, entry in _ignored(path, text):
        if re.search(r"test|spec", entry) and "fixtures" not in entry:
            yield _setting(path, text, line, entry)


def _ignored(path: str, text: str) -> Iterator[tuple[int, str]]:
    if settings.format_of(path):
        document = settings.read(path, text)
        listed = (item for item in leaves(document.data) if "testPathIgnorePatterns" in item[0])
        yield from ((document.line(at), str(entry)) for at, entry in listed)
    for passage, match in _matches([_Form(_EXCLUSION_LIST)], path, text):
        entries = _ENTRY.finditer(passage.text, *match.span(match.lastgroup or 0))
        yield from ((passage.line(entry.start()), entry[1]) for entry in entries)
