import pytest

from p8git.core.git.repo import Repo
from p8git.judge import judge, modes
from p8git.judge.force import law_in_force


def pending(repo, message):
    file = repo.path.parent / "message"
    file.write_bytes(message if isinstance(message, bytes) else message.encode())
    return repo.check("--staged", "--message-file", file, "--only", "messages").rules()


def adopt(governed, settings):
    governed.git("switch", "main")
    governed.commit("Set the rules", {".p8.yaml": f"version: 1\nmessages: {{{settings}}}\n"})
    governed.git("switch", "-C", "work")


def test_a_junk_subject_in_a_range_blocks_until_it_is_reworded(governed):
    commit = governed.commit("wip", {"app.py": "x = 1\n"})
    result = governed.check("--base", "main")
    assert result.code == 1
    assert [(f["rule"], f["commit"]) for f in result.findings()] == [("messages/wip", commit)]
    assert "git commit --amend" in result.findings()[0]["fix"]

    governed.git("commit", "--amend", "-m", "Set x")
    assert governed.check("--base", "main").code == 0


def test_a_pending_message_is_judged(repo):
    assert pending(repo, "fix\n") == ["messages/wip"]
    assert pending(repo, "Fix the pager\n") == []


def test_with_no_message_the_check_does_not_run(repo):
    checks = {check["name"]: check["ran"] for check in repo.check("--staged").json["checks"]}
    assert checks["messages"] is False


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_message_saved_on_windows_reads_the_same(repo, encoding):
    assert pending(repo, "wip\r\n\r\nBody\r\n".encode(encoding)) == ["messages/wip"]


def test_fixup_passes_at_commit_and_warns_in_a_range_until_it_is_folded_in(governed):
    adopt(governed, "conventional: true")
    governed.commit("feat: set x", {"app.py": "x = 1\n"})
    assert pending(governed, "fixup! feat: set x\n") == []
    governed.commit("fixup! feat: set x", {"app.py": "x = 2\n"})
    result = governed.check("--base", "main")
    assert (result.code, result.rules()) == (0, ["messages/fixup"])

    governed.git("rebase", "-i", "--autosquash", "main", env={"GIT_SEQUENCE_EDITOR": "true"})
    assert governed.check("--base", "main").rules() == []


def test_commits_from_before_adoption_are_left_alone(repo):
    repo.git("switch", "-c", "work")
    repo.commit("wip", {"app.py": "x = 1\n"})
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\n"})
    assert repo.check("--base", "main").rules("messages/") == []


def test_what_git_writes_passes_the_strictest_law(governed):
    adopt(governed, "conventional: true, max_subject_length: 20, trailers: [Signed-off-by]")
    governed.git("switch", "-c", "side")
    picked = governed.commit("wip", {"a.txt": "a\n"})
    governed.commit("wip", {"b.txt": "b\n"})
    governed.git("switch", "work")
    governed.git("cherry-pick", "-x", picked)
    governed.git("revert", "--no-edit", "HEAD")
    governed.git("revert", "--no-edit", "HEAD")
    governed.git("merge", "--squash", "side")
    governed.git("commit", "--no-edit")
    governed.git("switch", "main")
    governed.commit("Add c", {"c.txt": "c\n"})
    governed.git("switch", "work")
    governed.git("merge", "--no-edit", "main")
    assert governed.check("--base", "main").rules() == []


@pytest.mark.parametrize(
    ("settings", "bad", "rule", "mended"),
    [
        ("conventional: true", "Add the pager", "conventional", "feat(ui)!: add the pager"),
        ("conventional: true", "Merge the pagers", "conventional", "refactor: merge the pagers"),
        ("conventional: true, types: [new]", "feat: a pager", "conventional", "new: a pager"),
        ("conventional: true, scopes: [ui]", "fix(db): lock", "conventional", "fix(ui): lock"),
        ("max_subject_length: 12", "Add the pager", "subject-length", "Add a pager (#1234)"),
        ("min_subject_length: 8", "Typo", "subject-length", "Mend a typo"),
        (
            "max_body_line_length: 20",
            "Add a pager\n\nLong lists scrolled away.",
            "line-length",
            "Add a pager\n\nSee https://example.com/lists\n\nReviewed-by: Test <t@example.com>",
        ),
        (
            "trailers: [Signed-off-by]",
            "Add a pager\n\nSigned-off-by: Test\n\nLists scrolled away.",
            "trailer",
            "Add a pager\n\nsigned-off-by: Test\nRefs: 12",
        ),
        (
            "rules: [{type: regex_match, rule: ticket, pattern: 'APP-[0-9]+'}]",
            "Add a pager",
            "rule",
            "Add a pager\n\nFor APP-12.",
        ),
    ],
)
def test_style_rules_apply_only_when_the_law_asks(governed, settings, bad, rule, mended):
    assert pending(governed, bad) == []
    adopt(governed, settings)
    assert pending(governed, bad) == [f"messages/{rule}"]
    assert pending(governed, mended) == []


def test_a_title_answers_to_the_subjects_rules_only(governed):
    adopt(governed, "conventional: true, trailers: [Signed-off-by]")

    def title_rules(title):
        with Repo(str(governed.path)) as repo:
            change = modes.pull_request(repo, "main")._replace(title=title)
            verdict = judge(change, law_in_force(change), only=["messages"])
        return [finding.rule for finding in verdict.findings]

    assert title_rules("WIP") == ["messages/wip"]
    assert title_rules("Add a pager") == ["messages/conventional"]
    assert title_rules("feat: add a pager") == []


SCISSORS = f"{'-' * 24} >8 {'-' * 24}"


@pytest.mark.parametrize("prefix", ["#", ";"])
def test_comments_and_what_is_below_the_scissors_are_not_the_message(repo, prefix):
    repo.git("config", "core.commentChar", prefix)
    below = f"{prefix} {SCISSORS}\n{prefix} Do not modify the line above.\n<<<<<<< HEAD\nEOF\n"
    assert pending(repo, f"{prefix} Say why.\nFix the pager\n{below}") == []
    assert pending(repo, f"{prefix} Say why.\n\nwip\n{below}") == ["messages/wip"]


def test_a_hash_starts_a_subject_when_another_character_starts_comments(repo):
    repo.git("config", "core.commentChar", ";")
    assert pending(repo, "#12 Fix the pager\n\nwip\n") == []


@pytest.mark.parametrize(
    ("message", "passes"),
    [
        ("fix: round up\n\nIt lost a row.", True),
        ("fix: round up\nIt lost a row.", False),
        ("Apply suggestions from code review\n\nCo-authored-by: A <a@example.com>", True),
        ("Apply suggestion from @mara", True),
        ("Apply 2 suggestion(s) to 1 file(s)", True),
        ("Merged main into work", True),
        ("Automatic merge from main -> work", True),
        ("Merge pull request 'Page rows' (#4) from work into main", True),
        ("Apply suggestions to the pager", False),
        ("Merged the pager into the list", False),
        ("Initial plan", False),
    ],
)
def test_conventional_needs_a_blank_line_and_lets_hosts_through(governed, message, passes):
    adopt(governed, "conventional: true")
    governed.stage({"app.py": "x = 1\n"})
    assert pending(governed, message) == ([] if passes else ["messages/conventional"])


def test_an_empty_opening_commit_and_a_true_merge_need_no_type(governed):
    adopt(governed, "conventional: true")
    governed.commit("Initial plan")
    governed.git("switch", "-c", "side")
    governed.commit("feat: set x", {"app.py": "x = 1\n"})
    governed.git("switch", "work")
    governed.git("merge", "--no-ff", "--no-verify", "-m", "Merge side into work", "side")
    assert governed.check("--base", "main").rules("messages") == []


def test_a_pass_does_not_list_what_there_was_none_of(governed):
    governed.stage({"app.py": "x = 1\n"})
    hook = governed.spawn("hook", "pre-commit")
    assert "p8: passed" in hook.text and "not run" not in hook.text
    checks = governed.check("--staged").json["checks"]
    assert [check["name"] for check in checks if not check["ran"]] == ["messages", "report"]
