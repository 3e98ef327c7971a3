"""The worked example of CONTRIBUTING.md is all that a new check needs."""

import re
import shutil
import sys

from tests.scratch import PROJECT, run


def test_the_example_check_works_as_written(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(PROJECT / "p8git", copy / "p8git")
    (copy / "tests").mkdir()
    for name in ("pyproject.toml", "tests/conftest.py", "tests/scratch.py"):
        shutil.copy(PROJECT / name, copy / name)
    page = (PROJECT / "CONTRIBUTING.md").read_text("utf-8")
    files = re.findall(r"(?ms)^`(\S+\.\w+)` [^\n]*\n\n```\w+\n(.*?)^```", page)
    assert len(files) == 4
    for name, text in files:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text, "utf-8")

    def tested():
        options = {"PYTEST_ADDOPTS": f"-q --basetemp={tmp_path / 'inner'}"}
        return run(sys.executable, "-m", "pytest", cwd=copy, env=options)

    assert "1 failed" in tested().out
    item, listing, name = re.search(r"Add `(.*?)` to `(\w+)` in `(.*?)`", page).groups()
    source = (copy / name).read_text("utf-8")
    (copy / name).write_text(source.replace(f"{listing} = (", f"{listing} = ({item},"), "utf-8")
    assert "1 passed" in tested().out
