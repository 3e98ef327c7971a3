import pytest

from benchmarks.guard_accuracy import make_project
from p8git.core.git.repo import Repo
from p8git.guard.context import live_context


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A project with the built-in skills, in a home folder that lies under the temp folder."""
    return make_project(tmp_path_factory.mktemp("guard").resolve() / "dev")


@pytest.fixture
def guard(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project.parent))
    with Repo(str(project)) as repo:
        yield live_context(repo)
