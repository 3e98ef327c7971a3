"""One rule gives one answer everywhere."""

import json
import sys

import pytest
import yaml

from tests.scratch import P8, PROJECT

RULES = {"no-print": {"forbid": {"code": "print($$$A)", "language": "python"}}}
BAD = {"a.py": "print(1)\n"}
WAIVED = {"a.py": "print(1)  # p8-waive team/no-print: it is the progress bar\n"}


def turn(repo, name):
    event = {"hook_event_name": name, "cwd": str(repo.path), "session_id": "s", "prompt": "Go"}
    return json.loads(repo.spawn("hook", "claude", stdin=json.dumps(event)).out or "{}")


@pytest.mark.parametrize(("files", "code"), [(BAD, 1), (WAIVED, 0)], ids=["broken", "waived"])
def test_the_hooks_and_a_replay_agree_with_check(under, files, code):
    repo = under(RULES)
    origin = repo.add_remote()
    for where, hook in ((repo.path / ".git", "pre-push"), (origin.path, "pre-receive")):
        (where / "hooks" / hook).write_text(f'#!/bin/sh\nexec "{P8}" hook {hook} "$@"\n')
        (where / "hooks" / hook).chmod(0o755)
    repo.stage(files)
    results = [repo.spawn("hook", "pre-commit"), repo.p8("check")]
    hooks = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    [entry] = [hook["entry"] for hook in hooks if hook["id"] == "p8-team"]
    results += [repo.spawn(*entry.split()[1:], "a.py")]
    repo.commit("Show the progress")
    results += [repo.run("git", "push", "--dry-run", "origin", "work")]
    results += [repo.run("git", "push", "--no-verify", "origin", "work")]
    label = "error[team/no-print]" if code else "note[team/no-print]"
    assert [(result.code, label in result.text) for result in results] == [(code, True)] * 5
    assert label in repo.p8("replay", "--last", "1").out


def test_the_agent_is_sent_back_and_its_waiver_is_shown_to_the_user(under):
    repo = under(RULES)
    turn(repo, "UserPromptSubmit")
    repo.write(BAD)
    assert "team/no-print" in turn(repo, "Stop")["reason"]
    repo.write(WAIVED)
    reply = turn(repo, "Stop")
    assert ("reason" in reply, "it is the progress bar" in reply["systemMessage"]) == (False, True)


def test_a_waiver_file_that_the_agent_plants_is_shown_to_the_user(under):
    repo = under(RULES)
    turn(repo, "UserPromptSubmit")
    repo.p8("waive", "team/no-print", "--reason", "in case of need")
    assert "in case of need" in turn(repo, "Stop")["systemMessage"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, set()),
        ({"elsewhere": RULES["no-print"], "text": {"forbid": {"text": "^.{99,}"}}}, {"engine"}),
    ],
    ids=["no rules", "rules that cannot match"],
)
def test_a_commit_loads_only_what_its_rules_need(under, rules, expected):
    repo = under(rules)
    repo.stage({"src/a.py": "total = 1\n"})
    code = "import sys; from p8git.cli import main; print(main(), *sys.modules)"
    for _ in range(2):  # the first run validates the law
        out = repo.run(sys.executable, "-c", code, "hook", "pre-commit").out
    status, *modules = out.splitlines()[-1].split()
    loaded = {"engine" for name in modules if name.startswith("p8git.checks.team.")}
    loaded |= {"ast_grep_py", "regex", "yaml", "p8git.judge.waivers"}.intersection(modules)
    assert (status, loaded) == ("0", expected)
