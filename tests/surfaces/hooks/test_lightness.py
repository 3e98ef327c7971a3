"""Start-up is most of a hook's time, so what clean work loads, compiles and starts has a budget.

If a budget is met no longer, import the new code where it is first needed. docs/speed.md says more.
"""

import json
import os
import sys

import pytest

HEAVY = {
    *("click", "git", "jsonschema", "detect_secrets", "markdown_it", "rich", "yaml", "regex"),
    *("pathspec", "ast_grep_py", "hyperscan", "identify.identify", "dataclasses", "difflib"),
    *("hashlib", "pathlib", "tempfile", "datetime", "shutil", "logging", "inspect", "tomllib"),
}
if hasattr(os, "posix_spawnp"):
    HEAVY |= {"subprocess", "threading"}

WATCH = """
import json, re, sys
before, compiled, afresh = set(sys.modules), [], re._compiler.compile
re._compiler.compile = lambda pattern, flags: compiled.append(pattern) or afresh(pattern, flags)
from p8git.cli import main
status = main()
print(json.dumps([status, list(set(sys.modules) - before), sum(map(len, compiled))]))
"""
SOURCE = "def show(cart, key):\n    print(cart.totals[key])  # the existing total\n"


def tool(name, **arguments):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}


# Each with the most modules of p8, and git processes, that it may take.
CALLS = {
    "pre-commit": (["pre-commit"], None, 84, 3),
    "a plain message": (["commit-msg", "plain"], None, 76, 4),
    "a message with claims": (["commit-msg", "claims"], None, 106, 4),
    "a command": (["claude"], tool("Bash", command="git status && pytest -q | tail -5"), 94, 3),
    "a read": (["claude"], tool("Read", file_path="src/cart.py"), 68, 3),
    "a write": (["claude"], tool("Write", file_path="src/cart.py", content=SOURCE), 88, 3),
}


@pytest.mark.parametrize(("args", "payload", "modules", "processes"), CALLS.values(), ids=CALLS)
def test_clean_work_stays_within_its_budget(repo, tmp_path, args, payload, modules, processes):
    repo.p8("init")
    repo.commit("Adopt p8", {"src/cart.py": "total = 0\n"})
    repo.stage({"src/cart.py": SOURCE})
    repo.write({"plain": "Show the total\n", "claims": "Add `show` to src/cart.py\n"})
    trace = tmp_path / "trace"
    for env in ({}, {"GIT_TRACE": str(trace)}):  # the first run fills the caches
        command = (sys.executable, "-c", WATCH, "hook", *args)
        result = repo.run(*command, stdin=json.dumps(payload), env=env)
    status, loaded, compiled_characters = json.loads(result.out.splitlines()[-1])

    assert (status, "deny" in result.out, HEAVY & set(loaded)) == (0, False, set())
    assert sum(name.startswith("p8git") for name in loaded) <= modules
    assert compiled_characters < 1000, "use core.regexes.compiled for a long pattern"
    assert trace.read_text("utf-8").count("built-in: git") <= processes
