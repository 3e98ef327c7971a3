import os
import shutil

import pytest

from benchmarks import release
from tests.released.usage import Home


@pytest.fixture(scope="session")
def released(pytestconfig):
    """The folder of the released p8's programs."""
    if not release.is_at_hand():
        why = f"COMPATIBILITY IS NOT TESTED: this clone cannot get the release, {release.COMMIT}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    return release.install(pytestconfig.cache.mkdir("release"))


@pytest.fixture
def home(released, tmp_path_factory, monkeypatch):
    """A repository that the release set up and used, with p8 since upgraded in place.

    It is made once and put back for each test, always at one path, which the stored files name.
    """
    home = Home(tmp_path_factory.getbasetemp() / "released")
    kept = home.path.with_suffix(".kept")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home.path / "cache"))
    monkeypatch.setenv("PATH", str(home.launcher.parent), prepend=os.pathsep)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    if home.path.exists():
        home.path.rename(tmp_path_factory.mktemp("used") / "home")
    if kept.exists():
        shutil.copytree(kept, home.path, symlinks=True)
    else:
        home.use(released)
        shutil.copytree(home.path, kept, symlinks=True)
    home.upgrade()
    return home
