"""The limit is on the message, not on what git shows below it."""

import pytest

from tests.scratch import fake_token

SCISSORS = f"# {'-' * 24} >8 {'-' * 24}\n"
NOTICE = "# Do not modify or remove the line above.\n"
LINES = "a line of the data set, long enough to make a large diff\n" * 32_000


@pytest.mark.parametrize(("subject", "code"), [("Add the data set", 0), ("wip", 1)])
def test_commit_v_with_a_large_diff_is_judged_by_its_message(governed, subject, code):
    governed.p8("init", "--minimal")
    governed.stage({"data.txt": LINES})
    result = governed.run("git", "commit", "-v", "-e", "-m", subject, env={"GIT_EDITOR": "true"})
    assert (governed.path / ".git/COMMIT_EDITMSG").stat().st_size > 1_700_000
    assert (result.code, "messages/wip" in result.text) == (code, bool(code))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"Add the data\n{SCISSORS}{NOTICE}{LINES * 10}", 0),
        (f"Add the data\n\n{LINES}{SCISSORS}{NOTICE}", 2),
        # With no notice, git may store what lies below.
        (f"Add the data\n{SCISSORS}{LINES}{fake_token()}\n", 1),
        (f"Add the data\n{SCISSORS}{LINES * 10}{fake_token()}\n", 2),
    ],
    ids=["huge diff", "long message", "leak below", "too much below"],
)
def test_all_that_git_might_store_is_read_or_refused(governed, tmp_path, text, code):
    (tmp_path / "message").write_text(text)
    assert governed.check("--staged", "--message-file", tmp_path / "message").code == code
