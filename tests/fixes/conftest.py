import shutil

import pytest

from tests.fixes.following import Work


@pytest.fixture
def new_work(tmp_path_factory):
    """Makes repositories, each alone in a folder that also takes its reports and stand-ins."""
    template = tmp_path_factory.getbasetemp() / "fixes-template"
    if not template.exists():
        first = Work.create(template, "--template=")
        first.git("config", "maintenance.auto", "false")  # or each commit starts one more process
        first.commit("Add the README", {"README.md": "# Shop\n"})
    return lambda: Work(shutil.copytree(template, tmp_path_factory.mktemp("fix") / "desk/repo"))
