import os
import sys

import pytest

from tests.scratch import P8, fake_token

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a shell hook")


@pytest.fixture
def hooked(governed):
    hook = governed.path / ".git/hooks/commit-msg"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f'#!/bin/sh\nexec "{P8}" hook commit-msg "$1"\n')
    hook.chmod(0o755)
    governed.stage({"maths.py": "def round_up(): ...\n"})
    governed.git("commit", "--no-verify", "--date=2020-01-01", "-m", "Round up")
    governed.stage({"pager.py": "LIMIT = 20\n"})
    return governed


def test_each_commit_answers_for_its_own_diff_until_it_is_reworded(governed):
    governed.commit("Add maths.py", {"maths.py": "x = 1\n"})
    liar = governed.commit("Page the rows\n\nUpdated maths.py.", {"pager.py": "x = 2\n"})
    result = governed.check("--base", "main")
    assert result.code == 0
    assert [(f["rule"], f["commit"]) for f in result.findings()] == [("report/claim-file", liar)]

    governed.git("commit", "--amend", "-m", "Page the rows\n\nAdded pager.py.")
    assert governed.check("--base", "main").rules() == []


def test_a_revert_does_not_claim_what_it_undoes(governed):
    governed.commit("Add maths.py", {"maths.py": "x = 1\n"})
    governed.git("revert", "--no-edit", "HEAD")
    assert governed.check("--base", "main").rules() == []


@pytest.mark.parametrize("number", ["#12", "acme/core#12"])
def test_a_squashed_branchs_list_of_commits_makes_no_claims(governed, number):
    message = f"Add pager.py ({number})\n\n* Add pager.py\n\n* Add draft.py\n\n* Remove draft.py"
    governed.commit(message, {"pager.py": "x = 1\n"})
    assert governed.check("--base", "main").rules() == []


@posix_only
def test_the_hook_warns_of_a_false_claim_and_lets_the_commit_through(hooked):
    result = hooked.run("git", "commit", "-m", "Add maths.py and pager.py")
    assert result.code == 0
    assert "maths.py is said to be added" in result.text


@posix_only
def test_an_amended_commit_may_claim_what_it_already_held(hooked):
    result = hooked.run("git", "commit", "--amend", "-m", "Add maths.py and pager.py")
    assert "report/claim" not in result.text
    result = hooked.run("git", "commit", "--amend", "--reset-author", "-m", "Add maths.py")
    assert "report/claim" not in result.text
    result = hooked.run("git", "commit", "--amend", "-m", "Add maths.py and cache.py")
    assert "cache.py is said to be added" in result.text
    assert "maths.py is said" not in result.text


@pytest.mark.parametrize(
    ("message", "unwanted"),
    [
        ("Add `a.py` and update `b.py`", "markdown_it"),
        ("Page the rows", "p8git.core.prose.sentences"),
    ],
)
def test_the_hook_imports_only_what_the_message_needs(governed, message, unwanted):
    governed.stage({"a.py": "x = 1\n"})
    governed.write({".git/COMMIT_EDITMSG": message})
    command = (sys.executable, "-X", "importtime", "-m", "p8git", "hook", "commit-msg")
    imported = governed.run(*command, ".git/COMMIT_EDITMSG").err
    assert "p8git.checks.messages.junk" in imported
    assert unwanted not in imported


def test_a_report_is_judged_through_the_command_and_its_secrets_stay_hidden(governed):
    governed.commit("Page the rows", {"pager.py": "x = 1\n"})
    report = governed.path.parent / "report.md"
    report.write_bytes(f"\ufeff## Summary\r\n\r\nAdded `a.py` for {fake_token()}.\r\n".encode())
    result = governed.check("--base", "main", "--report", report)
    assert result.rules("report/") == ["report/claim-file"]
    assert "Added `a.py` for" in result.out
    assert fake_token() not in result.text


def test_a_long_report_gives_a_bounded_number_of_findings(judge):
    report = "\n".join(f"- Added `src/module_{number}.py`" for number in range(2000))
    assert len(judge(report)) == 50
