import json
import os
import sys

import pytest

from p8git import api
from tests.scratch import P8, PROJECT, Scratch, fake_token


def test_check_gives_what_the_command_gives(governed, monkeypatch):
    governed.stage({"app.py": fake_token()})
    expected = governed.check("--staged").json
    monkeypatch.setenv("GIT_DIR", "/another/repository")  # as inside a hook
    verdict = api.check(governed.path, staged=True)
    assert (verdict.blocked, verdict.findings[0].path) == (True, "app.py")
    assert json.loads(api.render(verdict, "json")) == expected


def test_a_message_and_a_report_are_text(governed):
    verdict = api.check(governed.path, message="wip", report="")
    assert [finding.rule for finding in verdict.findings] == ["messages/wip"]
    assert all(check.ran for check in verdict.checks)


@pytest.mark.parametrize(
    "options", [{"base": "nowhere"}, {"staged": True, "history": True}, {"report": "x" * 2_000_000}]
)
def test_what_cannot_be_judged_raises(governed, options):
    with pytest.raises(api.CannotJudge):
        api.check(governed.path, **options)


def test_the_demo_runs(repo):
    path = os.pathsep.join([os.path.dirname(P8), os.environ["PATH"]])
    result = repo.run(sys.executable, PROJECT / "docs/demo.py", env={"PATH": path})
    assert result.code == 0, result.text
    assert all(rule in result.err for rule in ("secrets/stripe", "law/weakened", "messages/wip"))


@pytest.mark.parametrize("how", [["-a"], ["app.py"]])
def test_a_hook_sees_what_is_being_committed(governed, tmp_path, how):
    other = Scratch.create(tmp_path / "other")
    other.commit(files={"notes.txt": "Nothing is staged here.\n"})
    governed.commit(files={"app.py": "total = 1\n"})
    hook = governed.path / ".git/hooks/pre-commit"
    hook.write_text(
        f"#!/bin/sh\nexec '{sys.executable}' - <<'END'\nfrom p8git import api\n"
        f"assert not api.check({str(other.path)!r}, staged=True).findings\n"
        "verdict = api.check(staged=True)\nprint(api.render(verdict))\n"
        "raise SystemExit(verdict.blocked)\nEND\n"
    )
    hook.chmod(0o755)
    governed.write({"app.py": fake_token()})
    refused = governed.run("git", "commit", "-m", "Add the client", *how)
    assert (refused.code, "app.py:1" in refused.text) == (1, True)
    governed.write({"app.py": "total = 2\n"})
    governed.git("commit", "-m", "Raise the total", *how)
