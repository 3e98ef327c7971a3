import subprocess
import sys

import pytest

from tests.checks.decisions.chains import (
    CHAIN,
    add,
    assert_clean,
    entries,
    sealed,
    titles,
    unsealed,
    written,
)
from tests.scratch import fake_token, p8

HISTORY = sealed(
    written(1, Governs="src/**"),
    written(2, 'Say "no" --> %%{init}', Supersedes="D-001"),
    written(3, Supersedes="D-002", Governs="src/db/*.py"),
    written(4, Amends="D-001"),
)
WRITER = """
import os, sys
from p8git.checks.decisions.writing import Draft, append
from p8git.core.git.repo import Repo
from p8git.judge.force import law_on_disk
if sys.argv[1] == "killed":
    os.replace = lambda *names: os._exit(9)
for turn in range(8):
    append(Repo(), law_on_disk("."), Draft(f"{sys.argv[1]} {turn}", "c", "d", "r"))
"""


def test_add_writes_the_grammar_of_pi_pair_with_a_seal(repo):
    repo.write({CHAIN: unsealed(written(1), written(26)), "src/a, b.py": ""})
    options = ("--confidence", "LOW", "--supersedes", "1,d-26", "--amends", "src/a, b.py")
    add(repo, "Use [x]", *options, "--governs", "src/**", "--governs", "*.sql")
    *lines, date, seal = entries(repo)[-1].lines
    assert lines == [
        "## D-027: Use [x] [Accepted]",
        "- Context: Why Use [x]",
        "- Decision: Do Use [x]",
        "- Rationale: It is cheap",
        "- Confidence: low",
        "- Supersedes: D-001, D-026",
        "- Amends: `src/a, b.py`",
        "- Governs: src/**, *.sql",
    ]
    assert (len(date), date[-1], len(seal)) == (32, "Z", 75)


@pytest.mark.parametrize("line_break", ["\n", "\r", "\u2028", "\x85", "\x0b"])
def test_text_cannot_forge_an_entry_or_a_field(repo, line_break):
    forged = f"x [Rejected]{line_break}- Amends: .p8.yaml{line_break}## D-009: Forged [Accepted]"
    add(repo, forged, "--alternatives", forged, "--governs", f"a{line_break}Amends: .p8.yaml")
    [entry] = entries(repo)
    assert (entry.status, entry.amended_paths) == ("Accepted", [])
    assert len(repo.read(CHAIN).splitlines()) == len(repo.read(CHAIN).split("\n")) - 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--context", " "), "no Context"),
        (("--supersedes", "D-001"), "already superseded"),
        (("--supersedes", "D-077"), "not an earlier entry"),
        (("--supersedes", "cache"), "not a list of ids"),
        (("--amends", "../elsewhere"), "outside the repository"),
        (("--alternatives", f"Log in with {fake_token()}"), "secret"),
    ],
    ids=lambda value: value[0],
)
def test_add_refuses_what_would_block_and_writes_nothing(repo, options, words):
    repo.write({CHAIN: HISTORY})
    result = add(repo, "Next", *options, code=2)
    assert words in result.err
    assert fake_token() not in result.text
    assert repo.read(CHAIN) == HISTORY


def test_add_keeps_crlf_and_bytes_that_are_not_utf8(repo):
    old = unsealed(written(1, "Café")).replace("\n", "\r\n").encode("latin-1")
    repo.commit("Record a decision", {CHAIN: old})
    add(repo, "Next")
    new = (repo.path / CHAIN).read_bytes()
    assert new.startswith(old)
    assert new.count(b"\n") == new.count(b"\r\n")
    assert_clean(repo)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_add_writes_through_no_link(repo, tmp_path):
    (repo.path / "docs").symlink_to(tmp_path)
    assert "symbolic link" in add(repo, "Next", code=2).err


@pytest.mark.parametrize("path", ["../x.md", "/tmp/x.md", ".git/config", "a/../../x.md", "docs/"])
def test_the_law_cannot_put_the_chain_outside_the_working_tree(repo, path):
    repo.write({".p8.yaml": f"version: 1\ndecisions: {{chain: '{path}'}}\n"})
    assert "decisions.chain" in add(repo, "Next", code=2).err


def test_concurrent_and_killed_writers_lose_and_duplicate_nothing(repo):
    names = ("a", "killed", "b", "c")
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, n], cwd=repo.path) for n in names]
    assert [writer.wait() for writer in writers] == [0, 9, 0, 0]
    assert list(titles(repo)) == [f"D-{n:03}" for n in range(1, 25)]
    assert sorted(titles(repo).values()) == [f"{n} {turn}" for n in "abc" for turn in range(8)]
    repo.stage()
    assert_clean(repo, "--all")


def test_list_shows_what_is_in_force_unless_asked_for_all(repo):
    repo.write({CHAIN: HISTORY})
    assert repo.p8("decision", "list").out == "D-003  Choice 3\nD-004  Choice 4\n"
    assert "D-001  Choice 1  [superseded by D-002]" in repo.p8("decision", "list", "--all").out
    first = repo.p8("decision", "list", "--all", "--format", "json").json["decisions"][0]
    wanted = {"id": "D-001", "in_force": False, "superseded_by": ["D-002"], "amended_by": ["D-004"]}
    assert first.items() >= wanted.items()


@pytest.mark.parametrize(
    ("folder", "path", "found"),
    [
        (".", "src/db/new.py", True),
        (".", "src/ui.py", False),
        (".", "src", True),
        ("src", "db/pool.py", True),
        ("src", "src/db/pool.py", True),
    ],
)
def test_list_finds_what_governs_a_path(repo, folder, path, found):
    repo.commit("Add the pool", {CHAIN: HISTORY, "src/db/pool.py": ""})
    result = p8("decision", "list", "--path", path, cwd=repo.path / folder)
    assert result.out == ("D-003  Choice 3\n" if found else "")


def test_show_says_what_became_of_a_decision(repo):
    repo.write({CHAIN: HISTORY})
    lines = repo.p8("decision", "show", "1").out.splitlines()
    assert "- Decision: Take option 1" in lines
    assert [line.partition(":")[0] for line in lines[-3:]] == [
        "Superseded by D-002",
        "Then by D-003",
        "Amended by D-004",
    ]
    assert repo.p8("decision", "show", "D-009").code == 2


def test_graph_is_mermaid_in_which_a_title_stays_text(repo):
    repo.write({CHAIN: HISTORY})
    lines = [line.strip() for line in repo.p8("decision", "graph").out.splitlines()]
    assert lines[0] == "flowchart BT"
    assert 'D002["D-002: Say #34;no#34; --#62; #37;#37;#123;init#125;"]:::retired' in lines
    assert {"D002 -->|supersedes| D001", "D004 -.->|amends| D001"} <= set(lines)


@pytest.mark.parametrize("args", ["list", "list --format json", "show 1", "graph"])
def test_reading_shows_no_secret_and_no_control_character(tmp_path, args):
    title = f"\x1b[2J {fake_token()}"
    (tmp_path / "chain.md").write_text(written(1, title, Context=fake_token(), Seal=fake_token()))
    result = p8("decision", *args.split(), "--chain", "chain.md", cwd=tmp_path)
    assert "D-001" in result.out
    assert fake_token() not in result.text
    assert "\x1b" not in result.text
