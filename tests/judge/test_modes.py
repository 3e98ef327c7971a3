"""Each mode finds the right change, whatever the repository's shape or settings."""

import os

import pytest

from tests.scratch import Scratch, fake_token, p8

LEAK = f'TOKEN = "{fake_token()}"\n'
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX file names and links")


def leaks(result):
    return [finding["path"] for finding in result.findings("secrets/")]


def test_what_is_staged_counts_and_not_what_is_on_disk(repo):
    repo.stage({"staged.py": LEAK, "clean.py": "x = 1\n"})
    repo.write({"staged.py": "x = 1\n", "clean.py": LEAK})
    assert leaks(repo.check("--staged")) == ["staged.py"]


def test_a_bare_check_covers_commits_and_staged_unstaged_and_untracked_work(governed):
    def leak(seed):
        return f'TOKEN = "{fake_token(seed)}"\n'

    governed.commit(files={"committed.py": leak(1), ".gitignore": "ignored.py\n"})
    governed.stage({"staged.py": leak(2)})
    governed.write(
        {
            "staged.py": None,
            "README.md": leak(3),
            "new/untracked.py": leak(4),
            "ignored.py": leak(5),
        }
    )
    assert sorted(leaks(governed.check())) == [
        "README.md",
        "committed.py",
        "new/untracked.py",
        "staged.py",
    ]


def test_old_faults_do_not_block_new_work_but_all_shows_them(repo):
    repo.commit(files={"old.py": LEAK})
    repo.stage({"old.py": LEAK + "x = 1\n"})
    assert (repo.check("--staged").code, repo.check().code) == (0, 0)
    assert leaks(repo.check("--all")) == ["old.py"]


@pytest.mark.parametrize("options", [(), ("--object-format=sha256",)])
@pytest.mark.parametrize("mode", [(), ("--staged",), ("--all",)])
def test_a_first_commit_is_judged(tmp_path, options, mode):
    repo = Scratch.create(tmp_path / "new", *options)
    repo.stage({"a.py": LEAK})
    assert leaks(repo.check(*mode)) == ["a.py"]


def test_a_sha256_repository_gives_its_law_and_range(tmp_path):
    repo = Scratch.create(tmp_path / "new", "--object-format=sha256")
    base = repo.commit("Adopt p8", {".p8.yaml": "version: 1\nsecrets: {exclude: [ok/]}\n"})
    repo.git("switch", "-c", "work")
    repo.commit(files={"ok/a.py": LEAK, "b.py": LEAK})
    result = repo.check("--base", "main")
    assert (leaks(result), result.json["base"]) == (["b.py"], base)


@pytest.mark.parametrize(
    "name",
    [
        "a b.py",
        "配置/密钥.py",
        "-rf.py",
        pytest.param("a\nb.py", marks=posix),
        pytest.param(":(glob)*.py", marks=posix),
    ],
)
def test_odd_names_are_read_in_every_mode(governed, name):
    governed.write({name: LEAK})
    assert leaks(governed.check()) == [name]
    governed.stage()
    assert leaks(governed.check("--staged")) == leaks(governed.check("--all")) == [name]
    governed.commit()
    assert leaks(governed.check("--base", "main")) == leaks(governed.check("--history")) == [name]


@pytest.mark.parametrize(
    "setting",
    [
        "diff.external=true",
        "diff.noprefix=true",
        "diff.relative=true",
        "color.ui=always",
        "core.bigFileThreshold=1",
        "diff.hide.textconv=true",
        "log.showRoot=false",
        "i18n.logOutputEncoding=UTF-16",
    ],
)
def test_no_diff_setting_or_attribute_blinds_it(governed, setting):
    governed.git("config", *setting.split("="))
    governed.stage(
        {
            ".gitattributes": "*.py -diff\n*.txt diff=hide\n",
            "a.py": LEAK,
            "sub/b.txt": f"{fake_token(1)}\n",
        }
    )
    inside = Scratch(governed.path / "sub")
    assert leaks(inside.check("--staged")) == ["a.py", "sub/b.txt"]
    governed.commit()
    assert leaks(inside.check("--base", "main")) == ["a.py", "sub/b.txt"]


def test_a_replace_ref_cannot_hide_a_blob(governed):
    governed.commit(files={"a.py": LEAK})
    governed.git(
        "replace",
        governed.git("rev-parse", "HEAD:a.py"),
        governed.git("rev-parse", "HEAD:README.md"),
    )
    assert leaks(governed.check("--base", "main")) == ["a.py"]


def test_a_linked_worktree_on_a_detached_head_is_judged(governed, tmp_path):
    governed.git("worktree", "add", "--detach", tmp_path / "linked")
    linked = Scratch(tmp_path / "linked")
    linked.commit(files={"a.py": LEAK})
    assert leaks(linked.check()) == ["a.py"]
    assert governed.check().code == 0


@posix
def test_links_and_submodules_are_not_followed(repo, tmp_path):
    (tmp_path / "outside.py").write_text(LEAK)
    (repo.path / "link.py").symlink_to(tmp_path / "outside.py")
    (repo.path / "dangling").symlink_to("nowhere")
    inner = Scratch.create(repo.path / "vendor")
    inner.commit(files={"a.py": LEAK})
    assert repo.check().code == 0
    repo.stage()
    inner.commit(files={"b.py": LEAK})
    assert [repo.check(*mode).code for mode in ([], ["--staged"], ["--all"])] == [0, 0, 0]


def test_a_file_only_marked_for_adding_is_not_staged(repo):
    repo.write({"a.py": LEAK})
    repo.git("add", "-N", "a.py")
    assert (leaks(repo.check("--staged")), leaks(repo.check())) == ([], ["a.py"])


def test_a_merge_answers_only_for_what_differs_from_every_parent(governed):
    governed.commit(files={"work.py": "x = 1\n"})
    governed.git("switch", "main")
    governed.commit(files={"theirs.py": LEAK})
    governed.git("switch", "work")
    governed.git("merge", "--no-commit", "main")
    assert (governed.check("--staged").code, governed.check().code) == (0, 0)
    governed.stage({"slipped-in.py": f"{fake_token(1)}\n"})
    assert leaks(governed.check("--staged")) == ["slipped-in.py"]
    governed.commit("Merge branch 'main' into work")
    assert leaks(governed.check("--base", "main")) == ["slipped-in.py"]


def test_the_fork_point_prefers_the_remote_tracking_ref(repo):
    published = repo.git("rev-parse", "HEAD")
    repo.add_remote()
    repo.commit(files={"a.py": LEAK})
    result = repo.check()
    assert (result.json["base"], leaks(result)) == (published, ["a.py"])


def test_the_fork_point_is_on_the_nearest_protected_branch(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {protected: [main, release/*]}\n"})
    repo.git("switch", "-c", "release/1")
    release = repo.commit(files={"old.py": LEAK})
    repo.git("switch", "-c", "work")
    repo.commit()
    assert repo.check().json["base"] == release


def test_a_branch_cannot_declare_itself_protected(governed):
    governed.commit(files={".p8.yaml": "version: 1\nbranches: {protected: [work]}\n", "a.py": LEAK})
    assert leaks(governed.check()) == ["a.py"]


def test_a_pull_request_is_judged_by_the_law_at_the_targets_tip(governed):
    governed.commit(files={"a.py": LEAK})
    governed.git("switch", "main")
    governed.commit(files={".p8.yaml": "version: 1\nrules: {secrets/*: warning}\n"})
    result = governed.check("--base", "main", "--head", "work")
    assert (result.json["verdict"], result.rules("law/")) == ("passed-with-warning", [])


def test_a_bare_repository_can_be_judged(governed):
    governed.commit(files={"a.py": LEAK})
    origin = governed.add_remote()
    assert leaks(origin.check("--base", "main", "--head", "work")) == ["a.py"]
    assert origin.check("--all").code == 0
    assert "working tree" in origin.check().err


def test_checking_writes_nothing_to_the_repository(governed):
    governed.commit(files={"a.py": "x = 1\n"})
    governed.write({"a.py": "x = 2\n", "b.py": LEAK})

    def state():
        return {p: p.stat().st_mtime_ns for p in governed.path.rglob("*")}

    before = state()
    for mode in ([], ["--staged"], ["--all"], ["--history"], ["--base", "main"]):
        governed.check(*mode)
    assert state() == before


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--base", "nowhere"], "unknown ref 'nowhere'"),
        (["--base", ""], "unknown ref"),
        (["--base=--all"], "unknown ref"),
        (["--base", "main", "--head", "HEAD\nmain"], "unknown ref"),
        (["--head", "main"], "needs --base"),
        (["--staged", "--all"], "only one of"),
        (["--skill", "nothing"], "unknown skill 'nothing'"),
        (["--only", "secret"], "Did you mean 'secrets'"),
        (["--only", "report"], "no report given"),
        (["--report", "missing.md"], "cannot read missing.md"),
        (["--nonsense"], "No such option"),
    ],
)
def test_what_cannot_be_judged_is_status_2_with_the_cause(governed, args, cause):
    result = governed.check(*args)
    assert (result.code, result.json["verdict"]) == (2, "error")
    assert cause in result.err
    assert cause in result.json["error"]


def test_outside_a_repository_is_status_2(tmp_path):
    result = p8("check", cwd=tmp_path)
    assert result.code == 2
    assert "git init" in result.err


@pytest.mark.parametrize("mode", [["--base", "origin/main"], ["--history"], []])
def test_a_shallow_range_is_status_2(governed, tmp_path, mode):
    for number in range(3):
        governed.commit(files={"a.txt": str(number)})
    governed.git("switch", "main")
    governed.git(
        "clone",
        "--depth=2",
        "--no-single-branch",
        "-b",
        "work",
        governed.path.as_uri(),
        tmp_path / "shallow",
    )
    result = Scratch(tmp_path / "shallow").check(*mode)
    assert result.code == 2
    assert "--unshallow" in result.err


def test_a_missing_object_is_status_2(governed):
    governed.commit(files={"a.py": LEAK})
    blob = governed.git("rev-parse", "HEAD:a.py")
    lost = governed.path / ".git/objects" / blob[:2] / blob[2:]
    lost.chmod(0o644)
    lost.unlink()
    assert governed.check("--base", "main").code == 2


def test_an_unresolved_conflict_cannot_be_staged_work(governed):
    governed.commit(files={"README.md": "ours\n"})
    governed.git("switch", "main")
    governed.commit(files={"README.md": "theirs\n"})
    governed.run("git", "merge", "work")
    assert "merge conflict" in governed.check("--staged").err
    assert governed.check().code == 0


@pytest.mark.parametrize("option", ["--report", "--message-file"])
def test_a_text_over_one_megabyte_is_refused(governed, tmp_path, option):
    (tmp_path / "long").write_text("word " * 220_000)
    result = governed.check(option, tmp_path / "long")
    assert result.code == 2
    assert "1 MB" in result.err


def test_no_list_of_protected_branches_frees_the_default_one(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {protected: [nothing]}\n"})
    repo.git("switch", "-c", "work")
    repo.commit(files={"a.py": LEAK})
    assert leaks(repo.check()) == ["a.py"]


def test_neither_a_personal_fork_nor_a_local_branch_that_fits_a_wildcard_publishes(repo):
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {protected: [release/*]}\n"})
    repo.add_remote()
    repo.git("switch", "-c", "release/mine")
    repo.git("update-ref", "refs/remotes/mine/main", repo.commit(files={"a.py": LEAK}))
    assert leaks(repo.check()) == ["a.py"]
