"""The README's first screen, word for word."""

import os
import re
import sys

import pytest

from tests.scratch import P8, PROJECT


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are POSIX shell")
def test_a_newcomer_gets_from_init_to_a_blocked_commit(repo):
    page = (PROJECT / "README.md").read_text("utf-8")
    commands, shown = re.search(r"(?s)```sh\n(p8 init.*?)```\s*```text\n(.*?)```", page).groups()
    path = os.pathsep.join([os.path.dirname(P8), os.environ["PATH"]])
    result = repo.run("sh", "-e", "-c", commands, env={"PATH": path})
    assert result.code == 1
    assert shown in result.text
    assert repo.git("log", "-1", "--format=%s") == "Adopt p8"
