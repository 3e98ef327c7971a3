import time
from types import SimpleNamespace

import pytest

from p8git.surfaces.github import api
from tests.scratch import fake_token
from tests.surfaces.github.fake import FakeGitHub
from tests.surfaces.github.runner import Runner


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with FakeGitHub(fake_token(99).replace("ghp_", "ghs_")) as server:
        yield server


@pytest.fixture
def runner(governed, hub):
    return Runner(governed, hub)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, noted instead of slept."""
    noted = []
    monkeypatch.setattr(api, "time", SimpleNamespace(sleep=noted.append, time=time.time))
    return noted
