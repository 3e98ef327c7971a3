import os
import signal

import pytest

from tests.scratch import Scratch

# A shell's background job ignores Ctrl-C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """Keep the developer's git settings, hooks and CI variables out of every test."""
    base = tmp_path_factory.getbasetemp()
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT", "P8_")) or name in (
            "SKIP",
            "NO_COLOR",
        ):
            monkeypatch.delenv(name)
    settings = base / "gitconfig"
    settings.write_text(
        "[user]\nname = Test\nemail = test@example.com\n"
        "[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[core]\nfsync = none\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(base))
    monkeypatch.setenv("XDG_CACHE_HOME", str(base / "cache"))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(base / "pre-commit"))


@pytest.fixture
def repo(tmp_path):
    """A repository on `main` with one commit and no p8 set-up."""
    scratch = Scratch.create(tmp_path / "repo")
    scratch.commit("Add the README", {"README.md": "# Demo\n"})
    return scratch


@pytest.fixture
def governed(repo):
    """A repository whose `main` has a plain `.p8.yaml`, now on the branch `work`."""
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\n"})
    repo.git("switch", "-c", "work")
    return repo
