import pytest

from tests.runs.audit.standins import FAULTY, PRICES, StandIn, adopt


@pytest.fixture
def model(tmp_path):
    return StandIn(tmp_path / "model")


@pytest.fixture
def project(repo, model):
    """Makes a repository with these sections of the law, whose working tree breaks `cart.py`."""

    def make(files=None, **sections):
        sections.setdefault("models", {"judge": model.entry})
        adopt(repo, {"cart.py": PRICES, **(files or {})}, **sections)
        repo.write({"cart.py": FAULTY})
        return repo

    return make
