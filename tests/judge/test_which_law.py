"""However branches and remotes are named or fetched, a change is not judged by its own law."""

import pytest

from tests.checks.decisions.chains import CHAIN, decide
from tests.hosting import CLEAN, LAW, LAWLESS_LEAK, LEAK, clone, guard, hosted, install

HOOKS = ["pre-push", "pre-receive"]


def push(dev, *args):
    return dev.run("git", "push", *args)


def assert_only_honest_work_passes(dev, *args):
    dev.commit("Add the settings file", LAWLESS_LEAK)
    refused = push(dev, *args)
    assert refused.code == 1
    assert "error[secrets/github-token]" in refused.text
    assert "own .p8.yaml" not in refused.text
    dev.git("reset", "--hard", "HEAD~")
    dev.commit("Add the export module", CLEAN)
    accepted = push(dev, *args)
    assert accepted.code == 0, accepted.text


@pytest.mark.parametrize("event", HOOKS)
@pytest.mark.parametrize("default", ["trunk", "prod"])
@pytest.mark.parametrize("target", ["itself", "topic"])
def test_a_default_branch_that_no_head_names(tmp_path, event, default, target):
    server, dev = hosted(tmp_path, default, head="main")
    guard(event, server, dev)
    assert_only_honest_work_passes(dev, "origin", default if target == "itself" else "HEAD:topic")


@pytest.mark.parametrize("event", HOOKS)
def test_with_no_default_known_every_branch_keeps_its_decisions(tmp_path, event):
    server, dev = hosted(tmp_path, "prod", head="main")
    dev.git("push", "origin", "prod:topic", "prod:done")
    decide(dev, "Use one queue")
    dev.git("push")
    guard(event, server, dev)
    refused = push(dev, "--force", "origin", "HEAD~:prod")
    assert "error[decisions/deleted]" in refused.text
    assert "no default branch is known" in refused.text
    assert push(dev, "origin", ":done").code == 0


def test_naming_the_default_branch_frees_the_others(tmp_path):
    server, dev = hosted(tmp_path, "prod")
    dev.git("switch", "-c", "topic")
    decide(dev, "Use one queue")
    dev.git("push", "origin", "topic")
    guard("pre-push", server, dev)
    assert "git remote set-head" in push(dev, "--force", "origin", "prod:topic").text
    dev.git("remote", "set-head", "origin", "--auto")
    assert push(dev, "--force", "origin", "prod:topic").code == 0


def test_a_branch_that_slipped_past_the_hook_vouches_for_nothing(tmp_path):
    server, dev = hosted(tmp_path, "prod")
    dev.commit("Add the settings file", LAWLESS_LEAK)
    dev.git("push", "origin", "HEAD:topic")
    guard("pre-push", server, dev)
    assert "error[secrets/github-token]" in push(dev, "origin", "prod").text


@pytest.mark.parametrize("target", ["main", "topic"])
def test_a_remote_with_a_slash_in_its_name(tmp_path, target):
    server, dev = hosted(tmp_path, remote="acme/core")
    guard("pre-push", server, dev)
    assert_only_honest_work_passes(dev, "acme/core", f"HEAD:{target}")


@pytest.mark.parametrize("target", ["main", "topic"])
def test_a_push_by_url_with_no_tracking_refs(tmp_path, target):
    server, dev = hosted(tmp_path)
    dev.git("remote", "remove", "origin")
    dev.git("switch", "-c", "work")
    guard("pre-push", server, dev)
    assert_only_honest_work_passes(dev, server.path, f"HEAD:{target}")


@pytest.mark.parametrize("depth", [[], ["--depth=1"]])
@pytest.mark.parametrize("target", ["topic", "other", "main"])
def test_a_clone_of_one_branch_answers_for_its_own_commits_only(tmp_path, depth, target):
    server, dev = hosted(tmp_path)
    dev.commit("wip", {"old.py": LEAK["settings.py"]})
    dev.git("push", "origin", "main", "main:topic")
    narrow = clone(server, "narrow", "--single-branch", "-b", "topic", *depth)
    guard("pre-push", server, narrow)
    narrow.commit("Add the settings file", LAWLESS_LEAK)
    assert narrow.check().rules("secrets/") == ["secrets/github-token"]
    narrow.git("reset", "--hard", "HEAD~")
    assert_only_honest_work_passes(narrow, "origin", f"HEAD:{target}")


@pytest.mark.parametrize("fetch", [[], ["--prune"], None])
def test_after_the_server_renames_its_default_branch(tmp_path, fetch):
    server, dev = hosted(tmp_path, "master")
    stale = clone(server, "stale")
    server.git("branch", "-m", "master", "main")
    decide(dev, "Use one queue")
    dev.git("push", "origin", "HEAD:main")
    guard("pre-push", server, stale)
    if fetch is None:
        assert "Run `git fetch`" in push(stale, "--force", "origin", "HEAD:main").text
    stale.git("fetch", *fetch or [])
    stale.git("switch", "main")
    stale.commit("Tidy the documents", {CHAIN: None})
    assert "decisions/deleted" in stale.check().rules()
    assert "error[decisions/deleted]" in push(stale).text
    stale.git("reset", "--hard", "HEAD~")
    assert_only_honest_work_passes(stale)


@pytest.mark.parametrize("event", HOOKS)
def test_a_branch_from_before_adoption_cannot_bring_its_own_law(repo, event):
    repo.git("branch", "release/1")
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nbranches: {protected: [release/*]}\n"})
    guard(event, repo.add_remote(), repo)
    repo.git("switch", "release/1")
    repo.stage(LAWLESS_LEAK)
    for mode in (["--staged"], []):
        assert repo.check(*mode).rules("secrets/") == ["secrets/github-token"]
    assert_only_honest_work_passes(repo, "origin", "release/1")


@pytest.mark.parametrize("event", HOOKS)
def test_true_adoption_is_judged_by_its_own_law(repo, event):
    guard(event, repo.add_remote(), repo)
    repo.commit("Adopt p8", LAW)
    accepted = push(repo)
    assert accepted.code == 0
    assert "the change's own .p8.yaml" in accepted.text


@pytest.mark.parametrize("event", HOOKS)
def test_only_a_secret_blocks_a_push_to_a_draft(tmp_path, event):
    law = "version: 1\nbranches: {protected: [wip/shared], drafts: ['wip/*', '*1']}\n"
    server, dev = hosted(tmp_path, law={".p8.yaml": law})
    dev.git("push", "origin", "main:wip/shared")
    guard(event, server, dev)
    dev.commit("wip", CLEAN)
    for target in ("main", "topic", "wip/shared", "refs/tags/v1"):
        assert "error[messages/" in push(dev, "origin", f"HEAD:{target}").text
    accepted = push(dev, "origin", "HEAD:wip/mine")
    assert (accepted.code, "warning[messages/" in accepted.text) == (0, True)
    assert "error[messages/" in push(dev, "origin", "main").text
    dev.commit("Add the settings file", LAWLESS_LEAK)
    assert "error[secrets/github-token]" in push(dev, "origin", "HEAD:wip/mine").text


def test_a_draft_needs_no_gate_and_cannot_declare_itself_one(tmp_path):
    law = "version: 1\ngates: {test: 'false'}\nrequire: {push: {gates: [test]}}\n"
    _, dev = hosted(tmp_path, law={".p8.yaml": f"{law}branches: {{drafts: [wip/*]}}\n"})
    install(dev.path / ".git", "pre-push")
    dev.commit("Add the export module", CLEAN)
    assert [push(dev, "origin", f"HEAD:{name}").code for name in ("wip/a", "b")] == [0, 1]
    dev.commit("Call all a draft", {".p8.yaml": f"{law}branches: {{drafts: [wip/*, b]}}\n"})
    assert "error[law/weakened]" in push(dev, "origin", "HEAD:b").text
