from textwrap import dedent

import pytest

from p8git.checks.tests import run
from p8git.core.findings import Evidence
from p8git.core.git.change import Change, FileChange
from p8git.core.git.snapshot import Disk
from p8git.judge.force import default_law


@pytest.fixture
def examine(tmp_path):
    """The check's findings on two sets of files; in the second, None deletes one."""

    def save(folder, files):
        for name, text in files.items():
            if text is not None:
                (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / folder / name).write_text(dedent(text), encoding="utf-8")
        return Disk(str(tmp_path / folder))

    def findings(before, edits):
        base, head = save("old", before), save("new", before | edits)
        files = [FileChange(name, base.blob(name), head.blob(name)) for name in edits]
        change = Change(None, "range", "", base, head, base, lambda: base, files, list)
        return run(change, default_law(base), Evidence()).findings

    return findings


@pytest.fixture
def fired(examine):
    """The short names of the rules that fire."""
    return lambda *sides: sorted({f.rule.removeprefix("tests/") for f in examine(*sides)})
