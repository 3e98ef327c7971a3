"""Real pushes, refused or accepted by the server's hook and by the client's."""

import pytest

from tests.hosting import CLEAN, LEAK, guard, install
from tests.scratch import Scratch, fake_token

TWO_PROTECTED = {".p8.yaml": "version: 1\nbranches: {protected: [main, release/*]}\n"}


@pytest.fixture(params=["pre-receive", "pre-push"])
def dev(request, governed):
    guard(request.param, governed.add_remote(), governed)
    return governed


@pytest.fixture
def server(governed):
    """An origin with the hook, which the client cannot skip."""
    origin = governed.add_remote()
    install(origin.path, "pre-receive")
    return origin


def push(dev, *refs):
    return dev.run("git", "push", "--force", "origin", *refs)


def publish(dev, ref="main"):
    """Put HEAD on a branch of origin, past any hook."""
    origin = Scratch(dev.git("remote", "get-url", "origin"))
    origin.git("fetch", dev.path, f"+HEAD:refs/heads/{ref}")
    dev.git("fetch", "origin")


def decide(dev, title):
    reasons = ["--context", "Load grew", "--decision", title, "--rationale", "It is simple"]
    assert dev.p8("decision", "add", title, *reasons).code == 0
    return dev.commit(f"Record the decision to {title.lower()}")


def test_a_secret_in_any_commit_is_refused_until_the_commit_is_rewritten(dev):
    dev.commit("Add the settings file", LEAK)
    dev.commit("Read the key from the environment", {"settings.py": "import os\n"})
    refused = push(dev, "work")
    assert refused.code == 1
    assert "secrets/github-token" in refused.text
    assert fake_token() not in refused.text

    dev.git("reset", "--soft", "main")
    dev.commit("Add the settings file")
    assert push(dev, "work").code == 0


def test_rewriting_a_protected_branchs_decisions_is_refused_and_appending_is_not(dev):
    decide(dev, "Use one queue")
    publish(dev)
    dev.git("reset", "--hard", "HEAD~")
    decide(dev, "Use two queues")
    refused = push(dev, "HEAD:main")
    assert refused.code == 1
    assert "error[decisions/" in refused.text

    dev.git("reset", "--hard", "origin/main")
    decide(dev, "Use two queues")
    assert push(dev, "HEAD:main").code == 0


def test_rewinding_a_protected_branch_past_a_decision_is_refused(dev):
    decide(dev, "Use one queue")
    publish(dev)
    assert "error[decisions/" in push(dev, "HEAD~:main").text


def test_an_honest_rebase_of_another_branch_passes_with_its_decisions_reworded(dev):
    decide(dev, "Use one queue")
    publish(dev, "work")
    dev.git("reset", "--hard", "main")
    dev.commit("Add an old fault to main", LEAK)
    decide(dev, "Cache the prices")
    publish(dev)
    decide(dev, "Use two queues")
    assert push(dev, "work").code == 0


def test_a_branch_whose_decision_id_main_has_since_taken_can_still_be_pushed(dev):
    decide(dev, "Cache the prices")
    publish(dev)
    dev.git("reset", "--hard", "HEAD~")
    decide(dev, "Use one queue")
    assert push(dev, "work").code == 0


def test_a_push_cannot_turn_off_its_rule_or_unprotect_its_branch(governed, server):
    law = "version: 1\nbranches: {protected: [other]}\nrules: {secrets/*: off, law/*: off}\n"
    governed.commit("Add the settings file", LEAK | {".p8.yaml": law})
    refused = governed.run("git", "push", "--no-verify", "origin", "HEAD:main")
    assert "error[secrets/github-token]" in refused.text
    assert "error[law/weakened]" in refused.text
    assert server.git("rev-parse", "main") == governed.git("rev-parse", "main")


def test_the_push_that_adopts_p8_cannot_unprotect_the_branch_that_it_rewrites(repo):
    decide(repo, "Use one queue")
    install(repo.add_remote().path, "pre-receive")
    repo.git("reset", "--hard", "HEAD~")
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {protected: [other]}\n"})
    assert "error[decisions/" in push(repo, "main").text


def test_one_bad_ref_refuses_the_whole_push(governed, server):
    good = governed.commit("Add the export module", CLEAN)
    governed.commit("Add the settings file", LEAK)
    governed.git("tag", "-a", "-m", "Release 1", "v1")
    assert push(governed, f"{good}:refs/heads/good", "v1").code == 1
    assert server.git("for-each-ref", "refs/heads/good", "refs/tags") == ""


def test_tags_notes_orphans_and_deletions_pass(governed, server):
    decide(governed, "Use one queue")
    publish(governed)
    governed.git("tag", "-a", "-m", "Release 1", "v1", "main")
    governed.git("tag", "a-file", "HEAD:README.md")
    governed.git("notes", "add", "-m", "Reviewed")
    governed.git("switch", "--orphan", "pages")
    governed.commit("Publish the site", {"index.html": "<p>Hello</p>\n"})
    result = push(governed, "v1", "a-file", "refs/notes/commits", "pages", ":work")
    assert result.code == 0, result.text


def test_a_protected_branch_can_be_deleted_once_the_default_holds_its_commits(governed, server):
    governed.commit("Protect the release branches", TWO_PROTECTED)
    publish(governed)
    decide(governed, "Use one queue")
    publish(governed, "release/1")
    publish(governed, "release/2")
    assert "error[decisions/" in push(governed, ":release/1", ":release/2").text
    publish(governed)
    assert push(governed, ":release/1").code == 0


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
def test_the_first_push_to_an_empty_server_is_judged_whole(tmp_path, hash_name):
    options = [f"--object-format={hash_name}", "--initial-branch=trunk"]
    dev = Scratch.create(tmp_path / "dev", *options)
    install(Scratch.create(tmp_path / "origin.git", "--bare", *options).path, "pre-receive")
    dev.git("remote", "add", "origin", tmp_path / "origin.git")
    dev.commit("Add the export module", CLEAN)
    dev.commit("Add the settings file", LEAK)
    assert "secrets/github-token" in push(dev, "trunk").text
    assert push(dev, "trunk~:refs/heads/trunk").code == 0


def test_forcing_over_commits_that_were_never_fetched_asks_for_a_fetch(governed):
    origin = governed.add_remote()
    install(governed.path / ".git", "pre-push")
    unseen = origin.git("commit-tree", "main^{tree}", "-p", "main", "-m", "Someone else's work")
    origin.git("update-ref", "refs/heads/main", unseen)
    governed.commit("Add the export module", CLEAN)
    assert "Run `git fetch`" in push(governed, "HEAD:main").text


def test_the_default_branch_stays_protected_whatever_the_law_lists(dev):
    dev.commit(files={".p8.yaml": "version: 1\nbranches: {protected: [nothing]}\n"})
    publish(dev)
    dev.commit(files={".p8.yaml": None})
    assert "law/weakened" in push(dev, "HEAD:main").text


def test_a_stale_fork_does_not_answer_for_its_upstreams_commits(governed):
    governed.add_remote()
    install(governed.path / ".git", "pre-push")
    theirs = governed.commit("wip", {".p8.yaml": "version: 1\nrules: {law/changed: off}\n"})
    governed.git("update-ref", "refs/remotes/upstream/main", theirs)
    governed.commit(files=CLEAN)
    assert (push(governed, "work").code, push(governed, f"{theirs}:main").code) == (0, 0)
    governed.commit(files=LEAK)
    assert (push(governed, "work").code, push(governed, "work:main").code) == (1, 1)


def test_a_secret_in_a_tags_message_or_in_a_tagged_blob_or_tree_is_refused(dev):
    dev.git("tag", "-m", f"Release with {fake_token()}", "noted")
    dev.stage(LEAK)
    dev.git("tag", "blob", ":settings.py")
    dev.git("tag", "-m", "A tree", "tree", dev.git("write-tree"))
    for tag in ("noted", "blob", "tree"):
        assert "secrets/github-token" in push(dev, tag).text
