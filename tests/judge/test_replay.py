import pytest

from tests.scratch import Scratch, fake_token

TEST = "def test_one():\n    assert total([1]) == 1\n"


@pytest.fixture
def past(repo):
    """Four commits, two of them with junk messages and one with a skipped test."""
    repo.commit("wip", {"test_cart.py": TEST})
    repo.commit("Put the cart's test aside", {"test_cart.py": f"@pytest.mark.skip\n{TEST}"})
    repo.commit("wip", {"cart.py": "total = sum\n"})
    return repo


def replay(repo, *options):
    result = repo.p8("replay", "--format", "json", *options)
    assert result.code == 0, result.text
    return result.json


def tally(report):
    return {row["rule"]: (row["severity"], row["commits"]) for row in report["rules"]}


def test_it_counts_each_rule_and_gives_the_newest_examples(past):
    report = replay(past, "--examples", "1")

    assert (report["commits"], report["blocked"], report["warned"]) == (4, 2, 1)
    assert tally(report) == {"messages/wip": ("error", 2), "tests/skipped": ("warning", 1)}
    [example] = report["rules"][0]["examples"]
    assert example["commit"] == past.git("rev-parse", "HEAD")
    text = past.p8("replay").out
    assert "error[messages/wip]: 2 commits (50.0%)" in text
    assert "test_cart.py:1 in commit" in text


def test_an_uncommitted_law_is_the_one_that_is_tried(past):
    past.write({".p8.yaml": "version: 1\nrules: {messages/wip: off, tests/skipped: error}\n"})
    assert tally(replay(past)) == {"tests/skipped": ("error", 1)}


def test_last_head_and_only_narrow_it(past):
    assert tally(replay(past, "--last", "1")) == {"messages/wip": ("error", 1)}
    assert replay(past, "--head", "HEAD~2")["commits"] == 2
    assert list(tally(replay(past, "--only", "tests"))) == ["tests/skipped"]


def test_a_merge_does_not_count_its_branchs_faults_again(repo):
    repo.commit("Test the cart", {"test_cart.py": TEST})
    repo.git("switch", "-c", "work")
    repo.commit("Drop the cart's test", {"test_cart.py": None})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-edit", "work")

    assert tally(replay(repo)) == {"tests/deleted": ("warning", 1)}


def test_examples_are_masked(repo):
    repo.commit("Add the settings", {"settings.py": f'KEY = "{fake_token()}"\n'})
    text = repo.p8("replay").text
    assert "secrets/" in text and fake_token()[4:] not in text


def test_a_shallow_clone_says_which_commit_it_cannot_judge(past, tmp_path):
    past.git("clone", "--bare", "--depth", "2", past.path.as_uri(), tmp_path / "shallow")

    report = replay(Scratch(tmp_path / "shallow"))

    assert report["commits"] == 1
    assert "--unshallow" in report["unjudged"][0]["reason"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--last", "0"], "--last"),
        (["--head", "nowhere"], "unknown ref"),
        (["--only", "test"], "Did you mean 'tests'"),
    ],
)
def test_bad_options_name_their_cause(repo, options, cause):
    result = repo.p8("replay", *options)
    assert result.code == 2 and cause in result.err


def test_a_broken_law_or_an_empty_repository_is_an_error(repo, tmp_path):
    repo.write({".p8.yaml": "version: 1\nrulez: {}\n"})
    assert ".p8.yaml:2" in repo.p8("replay").err
    assert "no commits" in Scratch.create(tmp_path / "empty").p8("replay").err
