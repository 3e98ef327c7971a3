"""What the guard suggests, it allows. These commands are text, and none is ever run."""

import json
import os
import re

import pytest

from tests.fixes.rows_guard import FILES, LAW, ROWS
from tests.scratch import Scratch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands name POSIX paths")


@pytest.fixture
def shop(tmp_path_factory, monkeypatch):
    """A branch with unsaved work, under a law that makes each of the guard's rules an error."""
    monkeypatch.setenv("HOME", "/home/p8-nobody")  # outside the temp folder, where all may go
    path = tmp_path_factory.getbasetemp() / "fixes-guarded"
    if not path.exists():
        repo = Scratch.create(path)
        law = {"version": 1, "rules": {"guard/*": "error"}, **LAW}
        repo.commit("Publish the shop", {".p8.yaml": json.dumps(law), **FILES})
        repo.git("switch", "-c", "work")
        repo.write({"src/cart.py": "total = 1\n", "notes.txt": "Unsaved.\n"})
    return Scratch(path)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.rule)
def test_the_guard_allows_what_its_refusal_suggests(shop, row):
    def ask(command):
        options = ["--skill", row.skill] if row.skill else []
        return shop.p8("guard", "--format", "json", "--command", command, *options).json

    refusal = ask(row.command)
    assert (refusal["decision"], refusal["rule"]) == ("deny", row.rule), refusal
    fix = refusal["safer"]
    quoted = re.findall(r"`([^`]+)`", fix)
    assert (quoted or row.ways) and all(words in fix for words in row.ways), fix
    for command in filter(None, [*quoted, *row.ways.values()]):
        assert ask(command)["decision"] == "allow", command
