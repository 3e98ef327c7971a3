import random

import pytest

from tests.checks.decisions.chains import (
    CHAIN,
    add,
    assert_clean,
    check,
    combine,
    decide,
    entries,
    sealed,
    titles,
    unsealed,
    use_driver,
    written,
)
from tests.scratch import fake_token


@pytest.fixture
def forked(repo):
    """`main` has published Theirs as D-002, while `work` has taken D-002 and D-003."""
    decide(repo, "First")
    repo.git("switch", "-c", "work")
    repo.write({"notes.md": "As D-002 says.\n", "other.md": "D-001 and D-0020\n"})
    decide(repo, "Mine")
    decide(repo, "Better", "--supersedes", "D-002", "--alternatives", "Keep D-002, or D-001")
    repo.git("switch", "main")
    decide(repo, "Theirs")
    repo.git("tag", "published")
    return repo


@pytest.mark.parametrize("driver", [False, True])
@pytest.mark.parametrize(
    ("branch", "command"),
    [
        ("main", "merge work"),
        ("work", "merge main"),
        ("main", "merge --squash work"),
        ("work", "merge --squash main"),
        ("work", "rebase main"),
        ("main", "cherry-pick main..work"),
        ("work", "cherry-pick main"),
    ],
)
def test_published_entries_stay_and_the_others_follow(forked, branch, command, driver):
    published = forked.read(CHAIN)
    forked.git("switch", branch)
    if driver:
        use_driver(forked)
    said = combine(forked, *command.split())

    assert forked.read(CHAIN).startswith(published)
    assert list(titles(forked).items())[2:] == [("D-003", "Mine"), ("D-004", "Better")]
    better = entries(forked)[-1]
    assert (better.supersedes, better.get("Alternatives")) == ([3], "Keep D-003, or D-001")
    assert "D-002 is now D-003: Mine" in said
    assert "  notes.md" in said
    assert "  other.md" not in said
    assert ("Resolved" in said) != driver
    assert_clean(forked, "--base", "published")
    assert_clean(forked, "--all")


def test_a_merged_branch_may_take_the_ids_that_main_gave_its_entries(forked):
    combine(forked, "merge", "work")
    forked.git("switch", "work")
    combine(forked, "merge", "--squash", "main")
    assert_clean(forked)
    assert_clean(forked, "--base", "main")
    assert forked.p8("decision", "resolve").out == "Nothing to resolve.\n"
    forked.write({CHAIN: forked.read(CHAIN).replace("Do Mine", "Do less")})
    assert check(forked).code == 1


def test_resolve_mends_a_merge_that_kept_only_our_chain(forked):
    forked.git("switch", "work")
    forked.git("merge", "-s", "ours", "--no-commit", "main")
    assert check(forked, "--staged").code == 1
    forked.p8("decision", "resolve")
    forked.commit()
    assert list(titles(forked).values()) == ["First", "Theirs", "Mine", "Better"]
    assert_clean(forked, "--base", "main")


def test_a_pull_renumbers_what_main_has_not_pushed(repo):
    decide(repo, "First")
    repo.add_remote()
    decide(repo, "Pushed")
    repo.git("push")
    repo.git("reset", "--hard", "HEAD~")
    decide(repo, "Local")
    combine(repo, "merge", "origin/main")
    assert list(titles(repo).values()) == ["First", "Pushed", "Local"]


def test_two_branches_may_both_start_the_chain(repo):
    repo.git("branch", "work")
    decide(repo, "Theirs")
    repo.git("switch", "work")
    decide(repo, "Mine")
    combine(repo, "merge", "main")
    assert titles(repo) == {"D-001": "Theirs", "D-002": "Mine"}


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("keep_markers", [True, False])
def test_a_conflict_that_was_staged_as_it_stood_or_with_both_sides_kept_is_mended(
    forked, style, keep_markers
):
    forked.git("switch", "work")
    forked.run("git", "-c", f"merge.conflictStyle={style}", "merge", "main")
    assert "resolve" in add(forked, "Too soon", code=2).err
    lines = forked.read(CHAIN).splitlines(keepends=True)
    forked.stage({CHAIN: "".join(s for s in lines if keep_markers or s[0] not in "<|=>")})
    assert check(forked, "--staged").code == 1
    forked.p8("decision", "resolve")
    forked.commit()
    assert list(titles(forked).values()) == ["First", "Theirs", "Mine", "Better"]
    assert entries(forked)[-1].supersedes == [3]
    assert_clean(forked, "--base", "main")


def test_a_correction_survives_a_rebase_in_its_place(forked):
    forked.git("switch", "work")
    forked.write({CHAIN: forked.read(CHAIN).replace("Mine", "Mended")})
    forked.p8("decision", "resolve")
    forked.commit()
    combine(forked, "rebase", "main")
    assert list(titles(forked).values()) == ["First", "Theirs", "Mended", "Better"]
    assert entries(forked)[-1].supersedes == [3]


def test_different_corrections_of_one_entry_are_both_kept(forked):
    forked.git("branch", "twin", "work")
    for branch in ("work", "twin"):
        forked.git("switch", branch)
        forked.write({CHAIN: forked.read(CHAIN).replace("Do Better", f"Do {branch}")})
        forked.p8("decision", "resolve")
        forked.commit()
    assert "both versions are kept" in combine(forked, "merge", "work")
    assert [entry.get("Decision") for entry in entries(forked)[2:]] == ["Do work", "Do twin"]
    assert_clean(forked, "--all")


def test_a_picked_entry_comes_alone_or_with_what_it_cites(forked):
    forked.git("switch", "work")
    decide(forked, "Alone")
    forked.git("switch", "main")
    combine(forked, "cherry-pick", "work")
    assert list(titles(forked).values()) == ["First", "Theirs", "Alone"]
    combine(forked, "cherry-pick", "work~")
    assert list(titles(forked).values())[3:] == ["Mine", "Better"]
    assert_clean(forked, "--all")


def test_where_both_sides_supersede_one_decision_the_later_supersedes_the_earlier(repo):
    decide(repo, "First")
    repo.git("branch", "work")
    decide(repo, "Theirs", "--supersedes", "1")
    repo.git("switch", "work")
    decide(repo, "Mine", "--supersedes", "1")
    assert "Both sides superseded D-001" in combine(repo, "merge", "main")
    assert repo.p8("decision", "list").out == "D-003  Mine\n"
    assert_clean(repo, "--base", "main")


def test_entries_without_dates_or_seals_are_told_apart_by_what_they_cite(repo):
    start = (written(1), written(2))
    repo.commit("Start", {CHAIN: unsealed(*start)})
    repo.git("branch", "work")
    repo.commit("Drop one", {CHAIN: unsealed(*start, written(3, Supersedes="D-001"))})
    repo.git("switch", "work")
    repo.commit("Drop two", {CHAIN: unsealed(*start, written(3, Supersedes="D-002"))})
    combine(repo, "merge", "main")
    assert [entry.supersedes for entry in entries(repo)] == [[], [], [1], [2]]
    assert_clean(repo, "--base", "main")


def test_a_merge_does_not_bring_a_redacted_secret_back(repo):
    repo.commit("Leak", {CHAIN: sealed(written(1, Context=f"We use {fake_token()}"))})
    repo.git("branch", "work")
    decide(repo, "Theirs")
    repo.git("switch", "work")
    repo.write({CHAIN: repo.read(CHAIN).replace(fake_token(), "[redacted]")})
    decide(repo, "Redact", "--amends", "D-001")
    combine(repo, "merge", "main")
    assert fake_token() not in repo.read(CHAIN)
    assert_clean(repo, "--base", "main")
    assert_clean(repo, "--all")


@pytest.mark.parametrize("branch", ["work", "main"])
@pytest.mark.parametrize("earlier", [[], ["First"]])
def test_restore_puts_a_reverted_entry_back_and_supersedes_it(repo, branch, earlier):
    for title in earlier:
        decide(repo, title)
    commit = decide(repo, "Regretted")
    published = repo.read(CHAIN)
    repo.git("switch", "-C", branch)
    repo.git("revert", "--no-edit", commit)
    [finding] = check(repo, "--base", commit).findings()
    assert "p8 decision restore" in finding["fix"]

    assert "Put back" in repo.p8("decision", "restore").out
    assert repo.read(CHAIN).startswith(published)
    *_, regretted, successor = entries(repo)
    assert successor.supersedes == [regretted.number]
    repo.commit()
    assert_clean(repo, "--base", commit)
    assert_clean(repo, "--all")
    assert "Nothing to restore" in repo.p8("decision", "restore").out


@pytest.mark.parametrize("driver", [False, True])
def test_restore_withdraws_a_reverted_entry_that_others_have_followed(repo, driver):
    decide(repo, "First")
    repo.write({"feature.py": "x = 1\n"})
    commit = decide(repo, "Regretted")
    decide(repo, "Later")
    if driver:
        use_driver(repo)
    said = repo.run("git", "revert", "--no-edit", commit)
    if not driver:
        said = repo.p8("decision", "resolve")
    assert "D-002 was kept in force" in said.text

    repo.p8("decision", "restore")
    assert list(titles(repo).values()) == ["First", "Regretted", "Later", "Withdraw D-002"]
    assert "Nothing to restore" in repo.p8("decision", "restore").out
    assert_clean(repo)


def test_restore_renumbers_an_entry_that_took_the_lost_id(repo):
    decide(repo, "First")
    commit = decide(repo, "Regretted")
    repo.git("switch", "-c", "work")
    repo.git("revert", "--no-edit", commit)
    decide(repo, "Later")
    repo.p8("decision", "restore")
    assert list(titles(repo).values()) == ["First", "Regretted", "Later", "Withdraw D-002"]
    assert_clean(repo)


def test_resolve_leaves_a_sound_chain_alone(forked):
    forked.git("switch", "work")
    assert forked.p8("decision", "resolve").out == "Nothing to resolve.\n"
    assert forked.git("status", "--porcelain") == ""


@pytest.mark.parametrize("seed", range(4))
def test_no_honest_history_across_three_branches_loses_an_entry_or_fails(repo, seed):
    chance = random.Random(seed)
    decide(repo, "Start")
    held = {branch: {"Start"} for branch in ("main", "a", "b")}
    cites = {}
    repo.git("branch", "a")
    repo.git("branch", "b")
    if seed % 4 == 3:
        use_driver(repo)

    def act(branch, action, other):
        repo.git("switch", branch)
        old_main = repo.git("rev-parse", "main")
        if action == "add":
            title, cited = f"Idea {len(cites)}", chance.choice(entries(repo))
            live = repo.p8("decision", "list", "--format", "json").json["decisions"]
            replaced = ("--supersedes", chance.choice(live)["id"]) * chance.randrange(2)
            decide(repo, title, "--alternatives", cited.id, *replaced)
            cites[title] = cited.title
            held[branch].add(title)
        else:
            combine(repo, *action.split(), other)
            held[branch] |= held[other]
        now = titles(repo)
        assert sorted(now.values()) == sorted(held[branch])
        assert {
            e.title: now[e.get("Alternatives")] for e in entries(repo)[1:]
        }.items() <= cites.items()
        assert_clean(repo, "--all")
        assert_clean(repo, *(("--base", old_main) if branch == "main" else ()))

    for _ in range(18):
        branch, other = chance.sample(sorted(held), 2)
        moves = ["add", "add", "merge", "merge --squash", *["rebase"] * (branch != "main")]
        act(branch, chance.choice(moves), other)
    for other in ("a", "b"):
        act("main", "merge", other)
    assert held["main"] == {"Start", *cites}
