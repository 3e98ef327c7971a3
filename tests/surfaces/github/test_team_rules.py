"""Team rules and waivers on a pull request, where approvals are known."""

import pytest

LAW = """\
version: 1
law: {approvers: [lead]}
team:
  no-print: {why: Libraries log., forbid: {text: 'print\\('}}
"""
OWNED = """\
version: 1
team:
  owned: {why: It moves money., forbid: {change: add}, unless: {approved: ["@Ana"]}}
"""
WAIVER = "# p8-waive team/no-print: it is the progress bar\n"


def errors(runner, event=None):
    return runner.run(event or runner.pull_request()).rules(severity="error")


def start(runner, files):
    runner.land(files)
    runner.dev.git("merge", "main")


@pytest.mark.parametrize("code", ["print(1)\n", "pass\n"], ids=["in use", "planted"])
def test_a_new_waiver_needs_an_approver(runner, code):
    start(runner, {".p8.yaml": LAW})
    head = runner.dev.commit("Show the progress", {"a.py": WAIVER + code})
    assert errors(runner) == ["law/unapproved"]
    runner.hub.review("lead", "APPROVED", head)
    assert errors(runner) == []


def test_a_standing_waiver_needs_none_unless_it_is_stretched_over_another_line(runner):
    start(runner, {".p8.yaml": LAW, "a.py": f"{WAIVER}pass\nprint(1)  {WAIVER}"})
    runner.dev.commit("Show the progress", {"a.py": f"{WAIVER}print(2)\nprint(1)  {WAIVER}"})
    assert errors(runner) == []
    runner.dev.commit("Show more", {"a.py": f"{WAIVER}print(2)\nprint(1)  {WAIVER}print(3)\n"})
    assert errors(runner) == ["law/unapproved"]


def test_an_approval_excuses_a_folders_rule_and_the_merge_queue_does_not_ask_again(runner):
    start(runner, {"pay/.p8.yaml": OWNED})
    head = runner.dev.commit("Add the refunds", {"pay/refund.py": "pass\n"})
    runner.hub.review("bob", "APPROVED", head)
    assert errors(runner) == ["team/owned"]
    runner.hub.review("ana", "APPROVED", head)
    assert errors(runner) == errors(runner, runner.merge_group()) == []


def test_an_excuse_in_the_description_is_not_asked_for_again_once_merged(runner):
    rule = "{why: Say why., forbid: {change: add}, unless: {message: '^Reason: '}}"
    start(runner, {".p8.yaml": f"version: 1\nteam: {{explained: {rule}}}\n"})
    runner.dev.commit("Add the refunds (#7)", {"refund.py": "pass\n"})
    assert errors(runner) == ["team/explained"]
    assert errors(runner, runner.pull_request(body="Reason: customers ask.")) == []
    assert errors(runner, runner.merge_group()) == []
    assert errors(runner, runner.push("refs/heads/main")) == []
    runner.dev.commit("Add the credits", {"credit.py": "pass\n"})
    assert errors(runner, runner.push("refs/heads/main")) == ["team/explained"]
