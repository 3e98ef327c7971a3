"""p8 beside the real hook managers, from their makers' packages."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.scratch import P8, Scratch, fake_token, run
from tests.surfaces.setup.hooked import LEAK, assert_guarded, clone, commit, failures, script

pytestmark = [
    pytest.mark.skipif(os.name == "nt" or not shutil.which("npm"), reason="needs npm and POSIX"),
    pytest.mark.xdist_group("hook managers"),
]
PACKAGES = ("husky@9.1.7", "husky8@npm:husky@8.0.3", "lefthook@2.3.3", "simple-git-hooks@2.14.0")
OWN = "echo linted >> .git-linted"
OWN_ENTRY = f"    - id: own\n      name: own\n      entry: sh -c '{OWN}'\n      language: system\n"
# Each manager's files, with one command of the team's own, and how it installs its hooks.
MANAGERS = {
    "husky": ({".husky/pre-commit": f"{OWN}\n"}, "husky/bin.js"),
    "husky 8": (
        {".husky/pre-commit": f'#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n{OWN}\n'},
        "husky8/lib/bin.js install",
    ),
    "lefthook": (
        {"lefthook.yml": f"# Ours\npre-commit:\n  commands:\n    own:\n      run: {OWN}\n"},
        "lefthook/bin/index.js install",
    ),
    "lefthook, TOML": (
        {".lefthook.toml": f'[pre-commit.commands.own]\nrun = "{OWN}"\n'},
        "lefthook/bin/index.js install",
    ),
    "simple-git-hooks": (
        {"package.json": f'{{\n\t"simple-git-hooks": {{\n\t\t"pre-commit": "{OWN}"\n\t}}\n}}\n'},
        "simple-git-hooks/cli.js",
    ),
    "pre-commit": (
        {".pre-commit-config.yaml": f"repos:\n  - repo: local\n    hooks:\n{OWN_ENTRY}"},
        None,
    ),
}
each_manager = pytest.mark.parametrize("name", MANAGERS)


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("managers")
    options = ("--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund")
    done = run("npm", "install", *options, *PACKAGES, cwd=folder)
    assert done.code == 0, done.text
    return folder / "node_modules"


@pytest.fixture
def install(packages, monkeypatch):
    """Run a manager's own installer, as `npm install` would. Teammates have p8 on PATH."""
    for name in ("INIT_CWD", "HUSKY", "LEFTHOOK"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", f"{Path(P8).parent}{os.pathsep}{os.environ['PATH']}")

    def install(repo, name, *options):
        words = (MANAGERS[name][1] or "").split()
        node = words and ("node", packages / words[0], *words[1:])
        done = repo.run(*(node or (sys.executable, "-m", "pre_commit", "install")), *options)
        assert done.code == 0, done.text

    return install


def take_up(repo, name, files=None):
    for path, text in (files or MANAGERS[name][0]).items():
        script(repo, path, text)
    repo.commit("Take up a hook manager", {".gitignore": ".git-linted\n"})


def adopt(repo):
    done = repo.p8("init", "--minimal")
    assert (done.code, "NOT" in done.out) == (0, False), done.text
    repo.commit("Adopt p8")


def linted(repo):
    """How often the team's own command has run since this was last asked."""
    log = repo.path / ".git-linted"
    count = len(log.read_text().split()) if log.exists() else 0
    log.unlink(missing_ok=True)
    return count


@each_manager
def test_p8_outlasts_a_manager_that_was_there_first_and_leaves_no_trace(repo, install, name):
    take_up(repo, name)
    start = repo.git("rev-parse", "HEAD")
    install(repo, name)
    adopt(repo)
    assert (failures(repo), linted(repo)) == ("", 0)
    assert_guarded(repo)
    assert linted(repo)

    install(repo, name)
    assert failures(repo) == ""
    assert_guarded(repo)
    assert "nothing changed" in repo.p8("init", "--minimal").out
    assert repo.git("status", "--porcelain") == ""

    repo.p8("uninstall")
    assert repo.git("diff", "--name-only", start).split() == [".p8.yaml", "leak.py"]
    linted(repo)
    unguarded = commit(repo, LEAK)
    assert (unguarded.code, linted(repo)) == (0, 1), unguarded.text
    hooks = (hook for hook in (repo.path / ".git/hooks").iterdir() if hook.suffix != ".sample")
    assert [hook.name for hook in hooks if "p8" in hook.read_text().replace("/p8git", "")] == []


@each_manager
def test_p8_outlasts_a_manager_that_runs_after_it(repo, install, name):
    take_up(repo, name)
    adopt(repo)
    assert failures(repo) == ""
    assert "secrets/github-token" in commit(repo, LEAK).err
    install(repo, name)
    assert failures(repo) == ""
    assert_guarded(repo)
    assert "secrets/" in commit(repo, {"a.py": ""}, message=f"Use {fake_token()} here").err

    repo.add_remote()
    repo.git("switch", "-c", "work")
    repo.commit(files={"a.py": LEAK["leak.py"]})
    repo.git("switch", "main")  # so that the manager sees no file to push
    assert "secrets/github-token" in repo.run("git", "push", "origin", "work").text
    repo.git("push", "origin", "main:copy")


@each_manager
def test_a_teammate_who_only_runs_the_manager_is_guarded(repo, install, name):
    take_up(repo, name)
    adopt(repo)
    mate = clone(repo)
    install(mate, name)
    assert_guarded(mate)


@pytest.mark.parametrize("name", ["husky", "lefthook", "simple-git-hooks"])
def test_a_manager_taken_up_later_is_seen_by_doctor_and_joined_by_update(repo, install, name):
    adopt(repo)
    take_up(repo, name)
    assert "does not call p8" in failures(repo)  # before any harm is done
    install(repo, name)
    assert "pre-commit hook" in failures(repo)
    assert repo.p8("update", "--check").code == 1
    repo.p8("update")
    repo.commit()
    install(repo, name)
    assert failures(repo) == ""
    assert_guarded(repo)


@pytest.mark.parametrize("name", ["lefthook", "simple-git-hooks"])
def test_a_hook_of_ones_own_still_runs_once_the_manager_has_its_event(repo, install, name):
    take_up(repo, name)
    install(repo, name)
    own = '#!/bin/sh\nprintf "\\nChange-Id: I1\\n" >> "$1"\n'
    script(repo, ".git/hooks/commit-msg", own)
    adopt(repo)
    install(repo, name)
    assert_guarded(repo)
    assert repo.git("log", "-1", "--format=%B").count("Change-Id") == 1
    repo.p8("uninstall")
    hooks = {hook.name for hook in (repo.path / ".git/hooks").iterdir() if hook.suffix != ".sample"}
    assert (hooks, repo.read(".git/hooks/commit-msg")) == ({"pre-commit", "commit-msg"}, own)


def test_the_message_hook_stands_in_when_lefthook_displaces_the_commit_hook(repo, install):
    adopt(repo)
    take_up(repo, "lefthook")
    install(repo, "lefthook")
    assert "Run 'p8 init' to join it" in commit(repo, LEAK).err
    assert_guarded(repo)


def test_lefthook_keeps_p8_when_its_config_is_edited(repo, install):
    take_up(repo, "lefthook")
    install(repo, "lefthook")
    adopt(repo)
    repo.commit(files={"lefthook.yml": repo.read("lefthook.yml") + "colors: false\n"})
    assert_guarded(repo)  # lefthook has now written its hooks anew
    assert_guarded(repo)
    assert repo.git("status", "--porcelain") == ""


def test_doctor_sees_that_lefthook_is_told_to_skip_p8(repo, install):
    take_up(repo, "lefthook")
    adopt(repo)
    install(repo, "lefthook")
    repo.write({"lefthook-local.yml": "pre-push:\n  skip: true\n"})
    assert failures(repo).startswith("FAIL  pre-push hook")


def test_new_and_old_worktrees_are_guarded_before_husky_runs_there(repo, install, tmp_path):
    take_up(repo, "husky")
    install(repo, "husky")
    repo.git("worktree", "add", tmp_path / "old")
    adopt(repo)
    repo.git("worktree", "add", tmp_path / "new")
    new = Scratch(tmp_path / "new")
    new.git("worktree", "add", tmp_path / "nested")
    for linked in (Scratch(tmp_path / "old"), new, Scratch(tmp_path / "nested")):
        assert linked.git("status", "--porcelain") == ""
        assert_guarded(linked)
    install(new, "husky")
    assert_guarded(new)
    assert linted(new)

    repo.p8("uninstall")
    assert not (tmp_path / "old/.husky/_").exists()


def test_the_frameworks_forced_install_keeps_p8(repo, install):
    take_up(repo, "pre-commit")
    adopt(repo)
    install(repo, "pre-commit", "--overwrite", "-t", "pre-commit", "-t", "commit-msg")
    assert not list(repo.path.glob(".git/hooks/*.legacy"))
    assert failures(repo) == ""
    assert_guarded(repo)
    assert "secrets/" in commit(repo, {"a.py": ""}, message=f"Use {fake_token()} here").err


def test_the_frameworks_lint_run_passes_as_before_and_a_commit_needs_p8(repo, install):
    repo.commit(files=LEAK)
    take_up(repo, "pre-commit")
    adopt(repo)
    mate = clone(repo)
    install(mate, "pre-commit")
    lint = (sys.executable, "-m", "pre_commit", "run", "--all-files")
    assert mate.run(*lint).code == 0
    without_p8 = {"PATH": f"{Path(shutil.which('git')).parent}:/usr/bin:/bin"}
    linting = mate.run(*lint, env=without_p8)
    assert (linting.code, "nothing was checked" in linting.out) == (0, True)
    assert "not installed or has moved" in commit(mate, {"a.py": ""}, without_p8).err


def test_a_config_that_is_code_is_left_with_the_lines_to_add(repo, install):
    config = ".simple-git-hooks.cjs"
    take_up(repo, "simple-git-hooks", {config: "module.exports = {}\n", "package.json": "{}"})
    said = repo.p8("init", "--minimal").out
    assert "does not call p8" in failures(repo)
    lines = json.loads(said.partition("these lines: ")[2].splitlines()[0])
    repo.commit(files={config: f"module.exports = {json.dumps(lines)}\n"})
    install(repo, "simple-git-hooks")
    assert failures(repo) == ""
    assert_guarded(repo)


def test_a_sparse_checkout_gets_the_scripts_that_the_manager_calls(repo, install):
    take_up(repo, "lefthook")
    adopt(repo)
    mate = clone(repo)
    mate.git("sparse-checkout", "set", "src")
    install(mate, "lefthook")
    assert failures(mate)
    mate.p8("init", "--minimal")
    assert (failures(mate), mate.git("status", "--porcelain")) == ("", "")
    assert_guarded(mate)
