"""An agent with p8's hooks on, inside a loop."""

import json
import sys

from p8git.core.files import cache_folder
from tests.runs.loop.project import FIX
from tests.scratch import Scratch


def test_the_guard_lets_the_agent_write_in_its_worktree_and_nowhere_else_in_the_cache(project):
    worktree = Scratch(project.loop().json["worktree"])
    assert worktree.path.is_relative_to(cache_folder())

    def reply(path):
        call = {"tool_name": "Write", "tool_input": {"file_path": path, "content": "x = 1\n"}}
        return worktree.spawn("hook", "claude", stdin=json.dumps(call)).out

    assert reply("new.py") == ""
    for path in (".p8.yaml", "../another-loop/new.py", f"{cache_folder()}/guard/a.json"):
        assert "guard/edit-law" in reply(path)


def test_no_variable_tells_the_agent_that_it_is_in_the_users_checkout(project, monkeypatch):
    for name in ("PWD", "OLDPWD", "CLAUDE_PROJECT_DIR"):
        monkeypatch.setenv(name, str(project.repo.path))
    check = (
        f"import os; assert {str(project.repo.path)!r} not in os.environ.values(); "
        "assert os.environ['PWD'] == os.getcwd()"
    )
    project.agent.plays(FIX | {"run": [[sys.executable, "-c", check]]})
    assert project.loop("--max-rounds", "1").json["status"] == "passed"
