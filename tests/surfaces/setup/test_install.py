"""`p8 init`, `doctor` and `uninstall`, with real git commands through the real hooks."""

import os
import shutil
from pathlib import Path

import pytest

from tests.scratch import Scratch, p8
from tests.surfaces.setup.hooked import (
    LEAK,
    assert_guarded,
    clone,
    commit,
    contents,
    failures,
    script,
)

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX file modes")
# What husky 9 generates, in short: each stub runs the team's script of its own name.
HUSKY_STUB = (
    '#!/bin/sh\ns="$(dirname "$0")/../$(basename "$0")"\n[ -f "$s" ] || exit 0\nsh -e "$s" "$@"\n'
)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_init_writes_a_law_that_passes_its_own_checks_and_is_idempotent(repo, language):
    assert p8("init", repo.path, "--lang", language, cwd=repo.path.parent).code == 0
    written = (
        ".p8.yaml",
        "AGENTS.md",
        ".cursor/rules/p8-enforcement.mdc",
        "docs/decisions/chain.md",
    )
    assert all((repo.path / name).is_file() for name in written)
    names = [skill["name"] for skill in repo.p8("list", "--format", "json").json]
    assert names == ["bug-fix", "code-review", "feature-dev", "prd", "refactor"]
    assert (repo.p8("validate", "--strict").code, repo.check("--strict").code) == (0, 0)

    before = contents(repo)
    assert "nothing changed" in repo.p8("init").out
    assert contents(repo) == before


def test_init_keeps_the_users_files(repo):
    own = {".p8.yaml": "version: 1 # ours\n", "skills/bug_fix/SKILL.md": "ours"}
    repo.write(own | {"AGENTS.md": b"\xef\xbb\xbf# Ours\r\nBe kind."})
    repo.p8("init")
    assert {name: repo.read(name) for name in own} == own
    assert not (repo.path / "skills/bug-fix").exists()
    agents = (repo.path / "AGENTS.md").read_bytes()
    assert agents.startswith(b"\xef\xbb\xbf# Ours\r\nBe kind.\r\n\r\n<!-- p8:begin -->\r\n")
    assert agents.count(b"\n") == agents.count(b"\r\n")


def test_init_in_a_teammates_clone_does_not_bring_back_a_deleted_skill(repo):
    repo.p8("init")
    repo.commit()
    shutil.rmtree(repo.path / "skills/prd")
    repo.commit()
    repo.p8("init")
    assert repo.git("status", "--porcelain") == ""


def test_init_needs_a_repository(tmp_path):
    assert (p8("init", cwd=tmp_path).code, list(tmp_path.iterdir())) == (2, [])


def test_a_users_hook_is_chained_and_comes_back(repo):
    script(repo, ".git/hooks/pre-commit", "#!/bin/sh\n[ ! -e stop ]\n")
    script(repo, ".git/hooks/pre-push", '#!/bin/sh\n{ echo "$1"; cat; } > .git/pushed\n')
    before = {path: file for path, file in contents(repo).items() if ".git" in path.parts}
    repo.p8("init")
    repo.p8("uninstall")
    assert {path: file for path, file in contents(repo).items() if ".git" in path.parts} == before

    repo.p8("init")
    assert_guarded(repo)
    repo.add_remote()
    repo.git("push", "origin", "main:copy")
    assert repo.read(".git/pushed").startswith("origin\nrefs/heads/main ")
    assert commit(repo, {"stop": ""}).code == 1


def test_a_hook_that_goes_by_its_own_name_is_left_with_the_line_to_add(repo):
    own = '#!/bin/sh\necho "$(basename "$0")"\n'
    script(repo, ".git/hooks/pre-commit", own)
    line = next(line for line in repo.p8("init").out.splitlines() if "NOT installed" in line)
    assert repo.read(".git/hooks/pre-commit") == own
    assert repo.p8("doctor").code == 1

    repo.write({".git/hooks/pre-commit": own + line.partition("top: ")[2] + "\n"})
    assert repo.p8("doctor").code == 0
    assert_guarded(repo)


def test_hooks_path_and_worktrees_are_honoured(repo, tmp_path):
    repo.git("config", "core.hooksPath", tmp_path / "hooks")
    repo.git("worktree", "add", "-b", "other", tmp_path / "linked")
    linked = Scratch(tmp_path / "linked")
    linked.p8("init")
    assert_guarded(linked)
    assert "secrets/github-token" in commit(repo, LEAK).err

    stranger = Scratch.create(tmp_path / "stranger")
    stranger.git("config", "core.hooksPath", tmp_path / "hooks")
    assert commit(stranger, LEAK).code == 0


def test_husky_keeps_its_scripts_and_their_input(repo):
    for event in ("pre-commit", "pre-merge-commit", "commit-msg", "pre-push"):
        script(repo, f".husky/_/{event}", HUSKY_STUB)
    repo.write(
        {".husky/pre-commit": "touch .git/linted\n", ".husky/pre-push": "cat > .git/pushed\n"}
    )
    repo.git("config", "core.hooksPath", ".husky/_")
    before = {path: file for path, file in contents(repo).items() if ".husky" in path.parts}
    repo.p8("init")
    assert repo.p8("doctor").code == 0
    assert not (repo.path / ".git/linted").exists()
    assert_guarded(repo)
    assert (repo.path / ".git/linted").exists()
    repo.add_remote()
    repo.git("push", "origin", "main:copy")
    assert "refs/heads/copy" in repo.read(".git/pushed")

    repo.p8("uninstall")
    assert {path: file for path, file in contents(repo).items() if ".husky" in path.parts} == before


def test_hooks_work_off_the_path_and_block_when_p8_is_gone(repo):
    repo.p8("init")
    bare_path = {"PATH": f"{Path(shutil.which('git')).parent}:/usr/bin:/bin"}
    assert "secrets/github-token" in commit(repo, LEAK, bare_path).err
    repo.git("config", "p8.command", "/gone/p8")
    blocked = commit(repo, {"leak.py": "x = 1\n"}, bare_path)
    assert blocked.code == 1
    assert "not installed or has moved" in blocked.err


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda hook: hook.unlink(), "there is no"),
        (lambda hook: hook.chmod(0o644), "not executable"),
        (lambda hook: hook.write_text("#!/bin/sh\nexit 0\n"), "does not reach p8"),
        (
            lambda hook: hook.write_text(
                '#!/bin/sh\n"$(git config p8.command)" hook commit-msg || true\n'
            ),
            "ignores a refusal",
        ),
    ],
)
def test_doctor_finds_a_hook_that_would_let_anything_through(repo, damage, said):
    repo.p8("init")
    damage(repo.path / ".git/hooks/commit-msg")
    result = repo.p8("doctor")
    (failure,) = (line for line in result.out.splitlines() if line.startswith("FAIL"))
    assert result.code == 1
    assert "commit-msg" in failure
    assert said in failure


def test_doctors_probe_is_no_way_around_the_hooks(repo):
    repo.p8("init")
    assert commit(repo, LEAK, {"P8_DOCTOR_PROBE": "x"}).code == 1


@pytest.mark.parametrize("value", ["", os.devnull])
def test_a_hooks_path_that_leads_nowhere_is_refused_with_the_way_out(repo, value):
    repo.git("config", "core.hooksPath", value)
    before, refused = contents(repo), repo.p8("init")
    assert (refused.code, contents(repo)) == (2, before)
    assert "Unset it, in .git/config" in refused.err
    assert "core.hooksPath" in failures(repo)

    repo.git("config", "--unset", "core.hooksPath")
    repo.p8("init")
    assert_guarded(repo)


def test_committed_hooks_still_run_when_the_change_deletes_the_law(repo):
    repo.git("config", "core.hooksPath", ".githooks")
    repo.p8("init", "--minimal")
    repo.commit()
    mate = clone(repo)
    mate.git("config", "core.hooksPath", ".githooks")
    mate.git("switch", "-c", "work")
    assert_guarded(mate)

    assert "secrets/github-token" in commit(mate, LEAK | {".p8.yaml": None}).err
    mate.commit()
    assert "secrets/github-token" in mate.run("git", "push", "origin", "work").text
