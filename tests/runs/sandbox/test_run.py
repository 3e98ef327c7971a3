"""Each fence of `p8 run`, with real bubblewrap. Scripts in files get past the guard unseen."""

import os
import shutil
import socket
import sys
import time
from pathlib import Path

import pytest

from tests.scratch import Scratch, fake_token
from tests.skillfiles import GUIDELINES, MAIN, SKILL

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
CONNECT = "import socket, sys\ns = socket.socket({})\nsys.exit(s.connect_ex({!r}) and 9)\n"


@pytest.fixture
def project(repo, tmp_path, monkeypatch):
    """A governed repository, and a home folder beside it that the sandbox can see."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Scratch(tmp_path).write({"home/notes.txt": "mine", "home/.ssh/id_rsa": "private-words"})
    repo.write(SKILL | {"vault/tracked.txt": "private-words"})
    repo.p8("init")
    repo.commit("Adopt p8")
    repo.write({".git/info/exclude": "try.sh\ntry.py\n", "vault/untracked.txt": "private-words"})
    return repo


def inside(repo, script, *options):
    repo.write({"try.sh": script})
    return repo.spawn("run", *options, "--", "sh", "try.sh")


def with_sandbox(repo, settings):
    repo.write({".p8.yaml": f"version: 1\nsandbox: {settings}\n"})
    repo.git("commit", "--no-verify", "-am", "Set the sandbox up")


@needs_bubblewrap
def test_only_the_project_and_a_private_temp_folder_can_be_written(project, tmp_path):
    script = "echo a > made.txt; mktemp; cat ~/notes.txt; echo b > ~/notes.txt"
    result = inside(project, f"{script}; echo c > ../beside.txt; exit 7")
    temporary, notes = result.out.split()
    assert (result.code, project.read("made.txt"), notes) == (7, "a\n", "mine")
    assert (tmp_path / "home/notes.txt").read_text() == "mine"
    assert not Path(temporary).exists()
    assert not (tmp_path / "beside.txt").exists()


@needs_bubblewrap
def test_the_law_and_the_hooks_cannot_be_changed(project):
    targets = (".p8.yaml", MAIN, ".git/hooks/pre-commit", ".git/config", ".git/p8/receipt")
    attempts = [f"echo x >> {path}" for path in targets]
    attempts += ["rm .p8.yaml", "mv .git moved", "mv skills moved", "umount .p8.yaml"]
    result = inside(project, "\n".join(f"({line}) && echo {line!r}" for line in attempts))
    assert (result.out, "Read-only file system" in result.err) == ("", True)
    assert project.git("status", "--porcelain", "-uno") == ""


@needs_bubblewrap
def test_denied_paths_and_hidden_rules_cannot_be_read(project):
    result = inside(
        project, f"cat ~/.ssh/id_rsa vault/* {GUIDELINES} {MAIN}; grep -r private-words vault ~"
    )
    assert "Sort a bug report" in result.out
    assert "private-words" not in result.out
    assert "because" not in result.out


@needs_bubblewrap
@pytest.mark.parametrize("linked", [False, True])
def test_git_and_its_hooks_work_inside_and_hidden_files_stay_whole(project, tmp_path, linked):
    if linked:
        project.git("worktree", "add", "-b", "work", tmp_path / "linked")
        project = Scratch(tmp_path / "linked")
    commit = "git add -A && git commit -qm 'Add the application'"
    assert inside(project, "git status --porcelain")[:2] == (0, "")
    assert inside(project, f"echo 'x = 1' > app.py && {commit}").code == 0
    assert project.git("show", "--name-only", "--format=") == "app.py"
    assert (
        "secrets/github-token" in inside(project, f"echo {fake_token()} > app.py && {commit}").err
    )


@needs_bubblewrap
def test_the_network_is_closed_unless_the_law_at_head_opens_it(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        project.write({"try.py": CONNECT.format("", server.getsockname())})
        project.write({".p8.yaml": "version: 1\nsandbox: {network: true}\n"})
        assert project.spawn("run", "--", sys.executable, "try.py").code == 9
        with_sandbox(project, "{network: true}")
        assert project.spawn("run", "--", sys.executable, "try.py").code == 0


@needs_bubblewrap
def test_a_socket_outside_cannot_be_reached(project, tmp_path):
    path = str(tmp_path / "home/s")
    with socket.create_server(path, family=socket.AF_UNIX):
        project.write({"try.py": CONNECT.format("socket.AF_UNIX", path)})
        assert project.run(sys.executable, "try.py").code == 0
        assert project.spawn("run", "--", sys.executable, "try.py").code == 9


@needs_bubblewrap
def test_the_law_can_open_another_folder(project, tmp_path):
    (tmp_path / "home/cache").mkdir()
    with_sandbox(project, "{writable: [~/cache]}")
    assert inside(project, "echo a > ~/cache/entry").code == 0
    assert (tmp_path / "home/cache/entry").exists()


@needs_bubblewrap
def test_a_time_out_ends_every_descendant(project):
    daemon = "setsid sh -c 'for i in $(seq 200); do echo $i >> beats; sleep 0.05; done' &"
    result = inside(project, f"{daemon}\nsleep 30", "--timeout", "2")
    time.sleep(0.2)
    beats = project.read("beats")
    time.sleep(0.3)
    assert (result.code, project.read("beats")) == (124, beats)


def test_what_the_guard_stops_is_logged_and_not_run(project):
    result = project.spawn("run", "--", "mv", ".p8.yaml", "moved")
    assert (result.code, (project.path / ".p8.yaml").exists()) == (1, True)
    assert "mv .p8.yaml" in project.read(".git/p8/guard.log")


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize(
    ("settings", "engine"),
    [("{engine: bubblewrap}", "bubblewrap"), ("{domains: [example.com]}", "sandbox-runtime")],
)
def test_without_an_engine_nothing_is_run(project, tmp_path, settings, engine):
    with_sandbox(project, settings)
    (tmp_path / "bin").mkdir()
    for name in ("git", "touch"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    result = project.spawn("run", "--", "touch", "made", env={"PATH": str(tmp_path / "bin")})
    assert (result.code, (project.path / "made").exists()) == (2, False)
    assert f"needs {engine}" in result.err


def test_a_switch_is_made_whole_or_not_at_all(project):
    law = project.read(".p8.yaml")
    project.git("branch", "same")
    project.git("switch", "-c", "other")
    project.write({".p8.yaml": f"{law}# other\n", "b.txt": "b\n"})
    project.git("add", ".p8.yaml", "b.txt")
    project.git("commit", "--no-verify", "-m", "Note the branch")
    project.git("switch", "main")
    for words in ("switch other", "checkout -", "switch -c new other", "merge other"):
        refused = project.spawn("run", "--", "git", *words.split())
        assert (refused.code, project.git("branch", "--show-current").strip()) == (1, "main")
        assert ".p8.yaml" in refused.err
    assert project.spawn("run", "--", "git", "switch", "same").code == 0

    hidden = inside(project, "git switch other; true")
    assert hidden.code == 1
    project.run(*hidden.err.split("`")[-2].split())
    assert project.read(".p8.yaml") == f"{law}# other\n"
