"""Real git commands, through the hooks that `p8 init` installs."""

import sys

import pytest

from tests.bad_commits import GOOD_MESSAGE, adopt, assert_only_the_good_commit_passes
from tests.scratch import Scratch, fake_token

LEAK = f'TOKEN = "{fake_token()}"\n'
HEAVY = {"click", "git", "jsonschema", "detect_secrets", "markdown_it", "rich", "yaml", "regex"}


@pytest.fixture
def hooked(repo):
    adopt(repo)
    return repo


def commit(repo, *args):
    return repo.run("git", "commit", "-m", GOOD_MESSAGE, *args)


def test_each_kind_of_bad_commit_is_blocked(hooked):
    assert_only_the_good_commit_passes(hooked)


def test_a_good_commit_prints_one_line(hooked):
    hooked.stage({"app.py": "x = 1\n"})
    (line,) = commit(hooked).err.splitlines()
    assert line.startswith("p8: passed")


def test_commit_dash_a_and_commit_with_paths_are_read_from_their_own_index(hooked):
    hooked.commit(files={"sub/a.py": "x = 1\n", "b.py": "y = 1\n"})
    hooked.write({"sub/a.py": LEAK})
    assert commit(hooked, "-a").code == 1
    assert commit(Scratch(hooked.path / "sub"), "--", "a.py").code == 1
    hooked.stage()
    hooked.write({"b.py": "y = 2\n"})
    assert commit(hooked, "--", "b.py").code == 0


def test_an_unpublished_commit_can_be_amended_but_not_with_a_secret(hooked):
    hooked.git("switch", "-c", "work")
    hooked.commit(files={".p8.yaml": "version: 1\nrules: {tests/*: error}\n"})
    hooked.stage({".p8.yaml": "version: 1\n"})
    assert commit(hooked, "--amend").code == 0
    hooked.stage({"a.py": LEAK})
    assert commit(hooked, "--amend").code == 1


def test_a_clean_merge_passes_with_what_the_other_branch_brings(hooked):
    hooked.git("branch", "work")
    hooked.commit(files={"skills/prd/references/guidelines.yaml": None, "old.py": LEAK})
    hooked.git("switch", "work")
    hooked.commit(files={"a.py": "x = 1\n"})
    merged = hooked.run("git", "merge", "--no-edit", "main")
    assert merged.code == 0, merged.text
    assert "p8: passed (staged merge" in merged.err


def test_a_secret_in_the_message_is_blocked(hooked):
    result = commit(hooked, "--allow-empty", "-m", f"Log in with {fake_token()}")
    assert (result.code, fake_token() in result.text) == (1, False)


def test_every_pushed_ref_is_judged(hooked):
    hooked.add_remote()
    hooked.git("switch", "-c", "a-good")
    hooked.commit(files={"a.py": "x = 1\n"})
    hooked.git("switch", "-c", "z-bad", "main")
    hooked.commit(files={"a.py": LEAK})
    hooked.commit(files={"a.py": None})
    refused = hooked.run("git", "push", "origin", "a-good", "z-bad")
    assert (refused.code, "secrets/github-token" in refused.text) == (1, True)
    hooked.git("push", "origin", "a-good")
    hooked.git("push", "origin", "--delete", "a-good")


def test_a_first_push_does_not_answer_for_messages_from_before_p8(repo, tmp_path):
    repo.commit("wip")
    adopt(repo)
    origin = Scratch.create(tmp_path / "origin.git", "--bare")
    repo.git("remote", "add", "origin", origin.path)
    repo.git("push", "origin", "main")
    repo.commit("wip")
    assert "messages/wip" in repo.run("git", "push", "origin", "main").text


@pytest.mark.parametrize("args", [["pre-commit"], ["commit-msg", "message"]])
def test_a_clean_commit_loads_no_heavy_library(hooked, args):
    hooked.stage({"app.py": "def add(a, b):\n    return a + b\n"})
    hooked.write({"message": "Add the sum\n\nIt adds `add` to `app.py`.\n"})
    code = "import sys; from p8git.cli import main; print(main(), *sys.modules)"
    status, *modules = (
        hooked.run(sys.executable, "-c", code, "hook", *args).out.splitlines()[-1].split()
    )
    assert (status, HEAVY & set(modules)) == ("0", set())


@pytest.mark.parametrize(
    ("args", "stdin"),
    [
        (["pre-comit"], ""),
        (["pre-commit", "--fast"], ""),
        (["pre-push", "origin"], "nonsense\n"),
        (["commit-msg", "gone"], ""),
    ],
)
def test_a_bad_call_is_status_2(repo, args, stdin):
    result = repo.spawn("hook", *args, stdin=stdin)
    assert (result.code, result.err[:10], "internal" in result.err) == (2, "p8: error:", False)
