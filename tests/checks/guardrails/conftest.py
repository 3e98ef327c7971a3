import json
from textwrap import dedent

import pytest

from p8git.checks.guardrails import run
from p8git.core.findings import Evidence
from p8git.core.git.change import Change, FileChange
from p8git.core.git.snapshot import Disk
from p8git.judge.force import default_law


@pytest.fixture
def said(tmp_path_factory):
    """What the check says of a change to some files. None deletes one, and a dict is JSON."""

    def save(files):
        folder = tmp_path_factory.mktemp("side")
        for name, text in files.items():
            if text is not None:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                text = json.dumps(text, indent=1) if isinstance(text, dict) else dedent(text)
                (folder / name).write_text(text, encoding="utf-8")
        return Disk(str(folder))

    def messages(before, edits):
        base, head = save(before), save(before | edits)
        files = [FileChange(name, base.blob(name), head.blob(name)) for name in edits]
        change = Change(None, "range", "", base, head, base, lambda: base, files, list)
        outcome = run(change, default_law(base), Evidence())
        assert not outcome.skipped
        return [finding.message for finding in outcome.findings]

    return messages


@pytest.fixture
def one_way(said):
    """Assert that an edit draws one finding, with these words, and that undoing it draws none."""

    def check(path, strict, loose, words):
        [message] = said({path: strict}, {path: loose})
        assert words in message
        assert said({path: loose}, {path: strict}) == []

    return check
