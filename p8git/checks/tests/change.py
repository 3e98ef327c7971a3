"""Reading the files of a change, and handing each to the part that knows its kind."""

import re
from collections.abc import Callable, Iterator, Sequence

from p8git.checks.tests.paths import holds_settings, may_hold_tests
from p8git.checks.tests.source import Edit, Source
from p8git.core.findings import Finding, Outcome, Skipped
from p8git.core.git.change import Change, FileChange
from p8git.core.git.snapshot import SYMLINK, Blob
from p8git.core.kinds import is_pipeline, is_test
from p8git.core.lines import added_text

MAX_FILE_BYTES = 2 << 20
_PROSE = (".md", ".rst", ".adoc", ".lock", "-lock.json", "-lock.yaml", ".sum")


def examine(
    change: Change, files: Sequence[FileChange], excluded: Callable[[str], bool]
) -> Outcome:
    """Judge `files`, which are those of the change that bear on tests."""
    reader = _Reader()
    if change.mode == "all":
        findings = list(_focused([file for file in files if not excluded(file.path)], reader))
    else:
        findings = _against(0, change, files, reader)
        # A merge answers only for what is a loss against every parent.
        for parent in range(1, max(len(file.merged) for file in files) + 1):
            confirmed = set(map(_identity, _against(parent, change, files, reader)))
            findings = [finding for finding in findings if _identity(finding) in confirmed]
    return Outcome(
        [finding for finding in findings if not excluded(finding.path or "")],
        [
            Skipped(file.path, reader.unread[file.path])
            for file in files
            if file.path in reader.unread and not excluded(file.path)
        ],
    )


class _Reader:
    def __init__(self) -> None:
        self.unread: dict[str, str] = {}  # why, by path

    def edit(self, path: str, old: Blob | None, new: Blob | None) -> Edit:
        """Both versions as text. If either is too large, both are empty."""
        before, after = (
            blob.text(MAX_FILE_BYTES) if blob and blob.mode != SYMLINK else ""
            for blob in (old, new)
        )
        if before is None or after is None:
            self.unread[path] = "over the tests check's limit of 2 MB"
            return Edit(path, "", "")
        return Edit(path, before, after)

    def parses(self, edit: Edit) -> bool:
        from p8git.core.settings import fault_in

        if fault := fault_in(edit.path, edit.new) or fault_in(edit.path, edit.old):
            self.unread[edit.path] = fault
        return not fault

    def edits(self, files: Sequence[FileChange], parent: int) -> Iterator[Edit]:
        for file in files:
            old = file.merged[parent - 1] if 0 < parent <= len(file.merged) else file.old
            yield self.edit(file.path, old, file.new)


def _against(
    parent: int, change: Change, files: Sequence[FileChange], reader: _Reader
) -> list[Finding]:
    edits = [edit for edit in reader.edits(files, parent) if edit.old != edit.new]
    findings: list[Finding] = []

    if tests := [edit for edit in edits if _has_tests(edit)]:
        from p8git.checks.tests.suite import weakened_tests

        known = {edit.path for edit in tests}
        rest = [f for f in change.files if f.path not in known and not f.path.endswith(_PROSE)]
        findings += weakened_tests(tests, lambda: reader.edits(rest, parent))

    if settings := [e for e in edits if holds_settings(e.path) and reader.parses(e)]:
        from p8git.checks.tests.pipelines import weakened_pipelines
        from p8git.checks.tests.runner_settings import weakened_settings

        findings += weakened_settings(settings)
        pipelines = [edit for edit in settings if is_pipeline(edit.path)]
        if any(edit.old for edit in pipelines):
            findings += weakened_pipelines(pipelines, change)
    return findings


def _has_tests(edit: Edit) -> bool:
    return may_hold_tests(edit.path) and (is_test(edit.path) or _reaches_inline_tests(edit))


def _reaches_inline_tests(edit: Edit) -> bool:
    """Most edits to a Rust source file lie above its tests, and are not worth parsing."""
    old, new = (
        text[text.rfind("\n\n", 0, first.start()) + 1 :]
        if (first := re.search(r"test[])(]", text))
        else ""
        for text in (edit.old, edit.new)
    )
    if old != new or not new:
        return old != new
    above = added_text(edit.old, edit.new) + added_text(edit.new, edit.old)
    return any(mark in above for mark in ("cfg(", "/*", "assert"))


def _focused(files: Sequence[FileChange], reader: _Reader) -> Iterator[Finding]:
    """With no earlier version, nothing was lost. Only a forgotten focus is a fault in itself."""
    from p8git.checks.tests.suite import new_focus

    marks = [".only", "only:", "fit(", "fit.", "fdescribe", "FIt(", "FDescribe(", "FContext("]
    marks += ["fit ", "fcontext", ":focus", "focus:", "->only("]
    unfocused = (".py", ".rs", ".java", ".kt", ".cs")
    wanted = [f for f in files if may_hold_tests(f.path) and not f.path.endswith(unfocused)]
    for path, _, text in reader.edits(wanted, 0):
        if any(mark in text for mark in marks):
            yield from new_focus(Source(path, ""), Source(path, text))


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.path, finding.line or finding.message
