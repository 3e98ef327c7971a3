"""p8 as users get it: from a wheel, from a git URL, and through the pre-commit framework."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.bad_commits import GOOD_MESSAGE, adopt, assert_only_the_good_commit_passes
from tests.scratch import PROJECT, Scratch, fake_token, run

pytestmark = pytest.mark.xdist_group("installed")
LEAK = f'TOKEN = "{fake_token()}"\n'


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the project, edits included. It is committed on first use."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("p8git", "hooks", "skills", "skills-zh"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, folder)
    return folder


@pytest.fixture
def published(source):
    scratch = Scratch(source)
    if not (source / ".git").exists():
        scratch.git("init")
        scratch.commit()
    return scratch


def pre_commit(repo, *args):
    return repo.run(sys.executable, "-m", "pre_commit", *args)


def use_framework(repo, published, *ids):
    hooks = ", ".join(f"{{id: {name}}}" for name in ids)
    config = (
        "default_install_hook_types: [pre-commit, commit-msg, pre-push]\nrepos:\n"
        f"  - repo: {published.path.as_uri()}\n    rev: {published.git('rev-parse', 'HEAD')}\n"
        f"    hooks: [{hooks}]\n"
    )
    repo.commit("Run p8 through pre-commit", {".pre-commit-config.yaml": config})
    assert pre_commit(repo, "install").code == 0


def test_a_wheel_in_a_new_environment_blocks_each_bad_commit(published, repo, tmp_path):
    def python(*args, program=sys.executable):
        result = run(program, "-m", *args, cwd=tmp_path)
        assert result.code == 0, result.text

    python("pip", "wheel", "--no-deps", f"git+{published.path.as_uri()}")
    python("venv", "environment")
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    python("pip", "install", "--no-compile", *tmp_path.glob("*.whl"), program=scripts / "python")

    assert repo.run(scripts / "p8", "init", "--lang", "zh").code == 0
    adopt(repo)
    repo.run(scripts / "p8", "init")
    assert Path(repo.git("config", "p8.command")).parent == scripts
    assert_only_the_good_commit_passes(repo)

    without_extra = repo.run(scripts / "p8", "serve")
    (line,) = without_extra.err.splitlines()
    assert (without_extra.code, "[mcp]" in line) == (2, True)


def test_the_manifest_is_valid(repo):
    assert pre_commit(repo, "validate-manifest", PROJECT / ".pre-commit-hooks.yaml").code == 0


def test_the_framework_blocks_each_bad_commit_and_push(published, repo):
    adopt(repo)
    repo.p8("uninstall")
    use_framework(repo, published, "p8", "p8-commit-msg", "p8-pre-push")
    assert_only_the_good_commit_passes(repo)

    repo.add_remote()
    repo.git("switch", "-c", "work")
    repo.commit(files={"a.py": "x = 1\n"})
    repo.git("push", "origin", "work")
    repo.commit(files={"a.py": LEAK})
    assert "secrets/github-token" in repo.run("git", "push", "origin", "work").text

    repo.p8("init")
    assert repo.p8("doctor").code == 0
    repo.stage({"b.py": "y = 1\n"})
    assert repo.run("git", "commit", "-m", GOOD_MESSAGE).text.count("p8: passed") == 1


def test_runs_by_hand_really_check(published, repo):
    adopt(repo)
    repo.p8("uninstall")
    use_framework(repo, published, "p8", "p8-skills", "p8-secrets", "p8-decisions")
    repo.commit(files={"old.py": LEAK})
    repo.commit(files={"new.py": "x = 1\n"})

    def status(*args):
        return pre_commit(repo, "run", *args).code

    assert [status(name, "--all-files") for name in ("p8", "p8-secrets", "p8-skills")] == [1, 1, 0]
    assert [
        status("p8", "--from-ref", ref, "--to-ref", "HEAD") for ref in ("HEAD~2", "HEAD~1")
    ] == [1, 0]
    repo.stage({"old.py": LEAK + "y = 2\n", "--only=skills": ""})
    assert status("p8") == 0
    repo.stage({"docs/decisions/chain.md": None})
    assert [status("p8-decisions"), status("p8-decisions", "--all-files"), status("p8")] == [
        1,
        1,
        1,
    ]


@pytest.mark.parametrize("p8_first", [True, False])
def test_init_works_beside_the_framework_in_either_order(repo, p8_first):
    own = "{id: own, name: own, entry: git tag -f linted, language: system, pass_filenames: false}"
    repo.commit(files={".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{own}]}}]\n"})
    steps = [lambda: repo.p8("init"), lambda: pre_commit(repo, "install")]
    assert [step().code for step in (steps if p8_first else steps[::-1])] == [0, 0]
    assert (repo.p8("doctor").code, repo.git("tag")) == (0, "")

    repo.stage({"a.py": LEAK})
    assert "secrets/github-token" in repo.run("git", "commit", "-m", GOOD_MESSAGE).text
    assert repo.git("tag") == "linted"
    repo.p8("uninstall")
    assert "own.." in repo.run("git", "commit", "-m", GOOD_MESSAGE).text
    assert repo.git("log", "-1", "--format=%s") == GOOD_MESSAGE
