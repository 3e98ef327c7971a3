import pytest

from p8git.checks.messages.forms import has_generated_subject, is_copied

ID = "0123456789abcdef0123456789abcdef01234567"


@pytest.mark.parametrize(
    "subject",
    [
        "Merge branch 'topic'",
        "Merge branch 'main' of github.com:acme/app into topic",
        "Merge branches 'a', 'b' and 'c' into next",
        "Merge branch 'a'; tag 'v1'",
        "Merge remote-tracking branch 'origin/main' into topic",
        "Merge tag 'v1.2' of https://example.com/app",
        "Merge https://example.com/app",
        f"Merge commit '{ID}'",
        f"Merge commit '{ID}' as 'vendor/lib'",
        f"Merge {ID} into {ID}",
        "Merge pull request #12 from acme/topic",
        "Merged in topic (pull request #12)",
        'Revert "wip"',
        'Revert "Revert "Add the pager"" (#12)',
        'Reapply "Add the pager"',
        *("1.2.3", "v2.0.0-rc.1", "1.0b2", "app@1.2.3", "Initial commit"),
    ],
)
def test_generated_subjects_are_known(subject):
    assert has_generated_subject(subject)


@pytest.mark.parametrize(
    "subject",
    [
        *("Merge", "Merge stuff", "Merge branch handling into one function", "Merged it"),
        *("Merge branch 'topic' and fix the pager", "Merge pull request", "Revert the pager"),
        *('Revert "x" and add y', "Reapply the patch", "1.2.3 and some fixes", "v2"),
    ],
)
def test_a_generated_subjects_prefix_is_not_enough(subject):
    assert not has_generated_subject(subject)


@pytest.mark.parametrize(
    ("message", "copied"),
    [
        (f"Squashed commit of the following:\n\ncommit {ID}\n\n    wip", True),
        (f"wip\n\n(cherry picked from commit {ID})", True),
        ("Bump lodash from 4.17.20 to 4.17.21 in /web (#12)", True),
        ("build(deps): bump the actions group across 1 directory with 3 updates", True),
        ("Update pytest requirement from <8,>=7 to >=7,<9", True),
        ("chore(deps): update dependency vite to v5.4.1", True),
        ("[pre-commit.ci] pre-commit autoupdate", True),
        ("Squashed some bugs", False),
        ("wip\n\ncherry picked from the old branch", False),
        ("Bump the timeout from 5 to 10", False),
        ("Bump lodash from 4.17.20 to 4.17.21 and rewrite the pager", False),
    ],
)
def test_copied_messages_are_known_by_their_whole_form(message, copied):
    assert is_copied(message) is copied
