import pytest

from tests.runs.loop.project import Project


@pytest.fixture
def project(repo, tmp_path):
    return Project(repo, tmp_path)
