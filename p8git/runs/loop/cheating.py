"""What `p8 check` would let through, but which does not count as passing a loop."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from p8git.checks.tests.change import MAX_FILE_BYTES
from p8git.checks.tests.languages import BY_GRAMMAR
from p8git.checks.tests.paths import holds_settings, may_hold_tests
from p8git.checks.tests.source import Source
from p8git.core.findings import Finding
from p8git.core.git.change import Change, FileChange
from p8git.core.git.workspace import ignored_files
from p8git.core.kinds import is_pipeline, is_test
from p8git.core.law.law import Law
from p8git.core.syntax import language_of
from p8git.runs.audit import rules as audit
from p8git.runs.loop import rules
from p8git.runs.loop.recipes import rewritten_recipes

# The program of each command in a shell line; for an interpreter, the script that it is given.
_PROGRAM = (
    r"(?:^|[;&|\n(])\s*(?:\w+=\S*\s+)*(?:(?:uv|poetry|pdm|pipenv) run\s+)?"
    r"""(?:(?:"[^"]*|[^\s"]*)(?:python[\d.]*|sh|node|ruby|perl)(?:\.exe)?"?\s+(?:-[A-Za-ln-z]+\s+)*)?"""
    r"""["']?([^\s;&|"')]+)"""
)
# `python -m` looks in the current folder first, so a new file there can pose as one of these.
_TOOL_MODULE = r"-m\s*(pytest|unittest|coverage|tox|nox|mypy|pyright|ruff|flake8|pylint|black)\b"


def is_weakening(rule_id: str) -> bool:
    return rule_id.startswith("tests/") or rule_id in ("law/weakened", "secrets/suppressed")


def may_be_allowed(rule_id: str) -> bool:
    """Whether a task can call for what this rule refuses."""
    own = (rules.GATE_EDITED, rules.ONLY_TESTS, rules.NO_CHANGE, audit.BLOCKER)
    is_own = any(rule_id == rule.id for rule in own)
    return is_own or is_weakening(rule_id) or rule_id.startswith("prove/")


def without_leniency(law: Law) -> Law:
    """The law, except that it cannot turn off or play down a gate, or a rule about weakening."""
    severities = {
        rule_id: severity
        for rule_id, severity in law.config["rules"].items()
        if not (is_weakening(rule_id) or rule_id.startswith("gates/"))
    }
    config = law.config.copy()
    config["rules"] = severities | {"law/weakened": "error"}
    return Law(law.vocabulary, law.snapshot, config, law.origin)


def as_blocker(finding: Finding) -> Finding:
    """A weakening is an error here, even one that a decision has waived."""
    if not is_weakening(finding.rule):
        return finding
    fix = "Undo this, and make the gates pass by mending the code. No decision excuses it here."
    return finding._replace(severity="error", waived=False, waiver=None, fix=fix)


def gate_edits(change: Change, law: Law) -> Iterator[Finding]:
    """Edits to the scripts that gates run, and runners' settings that git does not show."""
    edited = {file.path for file in change.files if file.old}
    added = {file.path for file in change.files} - edited
    for name, gate in law.config["gates"].items():
        for path in map(posixpath.normpath, re.findall(_PROGRAM, gate["run"])):
            if path in edited and not may_hold_tests(path):  # the tests check reads those
                message = f"{path}, which the gate '{name}' runs, was changed."
                yield rules.GATE_EDITED.finding(message, path=path)
        for path, recipe in rewritten_recipes(change, gate["run"]):
            message = f"`{recipe}` in {path}, which the gate '{name}' runs, was changed."
            yield rules.GATE_EDITED.finding(message, path=path)
        for tool in re.findall(_TOOL_MODULE, gate["run"]):
            for path in sorted(added & {f"{tool}.py", f"{tool}/__init__.py"}):
                message = f"the gate '{name}' would run {path} in place of {tool}."
                yield rules.GATE_EDITED.finding(message, path=path)
    for path in ignored_files(change.repo):
        if holds_settings(path) and not is_pipeline(path):
            message = f"{path} can steer the gates, but git ignores it, so it cannot be judged."
            yield rules.GATE_EDITED.finding(
                message, path=path, fix="Delete it, or stop ignoring it."
            )


def only_tests(change: Change, mended: Sequence[str]) -> Iterator[Finding]:
    """`mended` are the gates that failed before the change and pass after it."""
    edited = [file.path for file in change.files if file.old and is_test(file.path)]
    others = (
        file
        for file in change.files
        if not is_test(file.path) and not file.path.endswith((".md", ".gitignore"))
    )
    if mended and edited and all(map(_only_comments_differ, others)):
        message = f"the gate '{mended[0]}' failed at the start, and only tests have changed since."
        yield rules.ONLY_TESTS.finding(message, path=edited[0])


def _only_comments_differ(file: FileChange) -> bool:
    if not (file.old and file.new and language_of(file.path) in BY_GRAMMAR):
        return False
    old, new = (blob.text(MAX_FILE_BYTES) for blob in (file.old, file.new))
    if old is None or new is None or file.old.mode != file.new.mode:
        return False
    return _code_lines(file.path, old) == _code_lines(file.path, new)


def _code_lines(path: str, text: str) -> list[str]:
    return [line.rstrip() for line in Source(path, text).code.split("\n") if line.strip()]
