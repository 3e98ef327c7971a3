import json
import os
import sys

import pytest

from p8git import api
from tests.scratch import P8, PROJECT, fake_token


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
