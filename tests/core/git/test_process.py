"""Git is started in two ways, which must not differ."""

import os

import pytest

from p8git.core.errors import CannotJudge
from p8git.core.git import process
from p8git.core.git.repo import Repo


@pytest.fixture(autouse=True, params=["spawn", "subprocess"])
def way(request, monkeypatch):
    monkeypatch.setattr(process, "CAN_SPAWN", process.CAN_SPAWN and request.param == "spawn")


def test_much_output_on_both_streams_arrives_whole(repo):
    noisy = "alias.noisy=!yes e | head -c 300000 >&2; yes o | head -c 300000; exit 3"
    done = process.run(("-c", noisy, "noisy"), str(repo.path), os.environ)
    assert done == (3, b"o\n" * 150_000, b"e\n" * 150_000)


def test_git_gets_no_input_unless_it_is_given_some(repo):
    with Repo(str(repo.path)) as opened:
        empty, full = (opened.lines("hash-object", "--stdin", stdin=data) for data in (b"", b"x"))
    assert empty == ["e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"] != full


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs /proc")
def test_nothing_stays_open(repo):
    before = set(os.listdir("/proc/self/fd"))
    with Repo(str(repo.path)) as opened:
        assert opened.read_object("HEAD:README.md").data == b"# Demo\n"
    assert set(os.listdir("/proc/self/fd")) <= before


def test_a_missing_git_is_named(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CannotJudge, match="Is it on PATH"):
        Repo(str(repo.path))


@pytest.mark.parametrize("folder", [".", "src"])
def test_a_command_started_ahead_answers_as_any_other(repo, folder):
    repo.commit(files={"src/app.py": "total = 0\n"})
    listing, unused = ("ls-files",), ("log",)
    with Repo(str(repo.path / folder), ahead=[listing, unused]) as opened:
        assert opened.lines(*listing) == opened.lines(*listing) == ["README.md", "src/app.py"]
        assert opened.head == repo.git("rev-parse", "HEAD")
