"""Finding the true range and the target's law, from whatever was checked out."""

import pytest

from tests.scratch import Scratch, fake_token
from tests.surfaces.github.runner import Event

TOKEN = "secrets/github-token"
LEAK = {"settings.py": f'key = "{fake_token()}"\n'}
TURNED_OFF = {".p8.yaml": f"version: 1\nrules: {{{TOKEN}: off}}\n"}


def leak_and_hide(dev):
    """A secret that only the full range shows, as the net difference is clean."""
    commit = dev.commit("Add the settings file", LEAK)
    dev.commit("Read the key from the environment", {"settings.py": "import os\n"})
    dev.commit("Add the export module", {"export.py": "rows = []\n"})
    return commit


@pytest.mark.parametrize(
    ("name", "ref", "depth"),
    [
        ("pull_request", None, 1),
        ("pull_request", None, 2),
        ("pull_request", None, 5),
        ("pull_request", None, 0),
        ("pull_request", "refs/pull/7/head", 1),
        ("pull_request_review", None, 1),
        ("pull_request_target", None, 1),
    ],
)
def test_the_whole_range_and_no_more_is_judged_from_any_checkout(runner, name, ref, depth):
    fork = runner.land({"old.py": f'key = "{fake_token(1)}"\n'})
    runner.dev.git("merge", "main")
    culprit = leak_and_hide(runner.dev)
    for number in range(4):
        runner.land({"newer.py": f'key = "{fake_token(2 + number)}"\n'})
    event = runner.pull_request(name)
    workspace = runner.checkout(ref or event.ref, depth)
    refs = workspace.git("show-ref", "--head")

    job = runner.run(event, workspace)

    assert job.code == 1
    assert [(f["rule"], f["commit"]) for f in job.verdict["findings"]] == [(TOKEN, culprit)]
    assert job.verdict["base"] == fork
    assert job.verdict["head"] == event.payload["pull_request"]["head"]["sha"]
    assert workspace.git("show-ref", "--head") == refs
    assert workspace.git("status", "--porcelain") == ""


def test_a_secret_on_a_merged_side_branch_is_found(runner):
    runner.dev.git("switch", "-c", "side")
    leak_and_hide(runner.dev)
    runner.dev.git("switch", "work")
    runner.dev.commit("Add the orders page", {"orders.py": "orders = []\n"})
    runner.dev.git("merge", "--no-edit", "side")
    assert runner.run(runner.pull_request()).rules("secrets") == [TOKEN]


def test_a_pull_request_cannot_turn_off_the_rule_that_it_breaks(runner):
    runner.dev.commit("Add the settings file", LEAK | TURNED_OFF)
    job = runner.run(runner.pull_request())
    assert job.code == 1
    assert set(job.rules(severity="error")) == {TOKEN, "law/weakened"}


def test_the_law_is_the_targets_today_when_the_payload_and_the_test_merge_are_stale(runner):
    runner.land(TURNED_OFF)
    runner.dev.git("merge", "main")
    runner.dev.commit("Add the settings file", LEAK)
    event = runner.pull_request()
    assert runner.run(event).code == 0
    runner.land({".p8.yaml": "version: 1\n"})
    assert runner.run(event).rules("secrets") == [TOKEN]


def test_a_stale_base_does_not_charge_the_targets_commits_to_the_pull_request(runner):
    stale = runner.dev.git("rev-parse", "main")
    runner.land(LEAK, "wip")
    runner.dev.git("merge", "main")
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    job = runner.run(runner.pull_request(base={"ref": "main", "sha": stale}))
    assert (job.code, job.rules()) == (0, [])


def test_a_retargeted_pull_request_is_judged_against_its_new_target(runner):
    runner.dev.git("branch", "lax", "main")
    runner.land(TURNED_OFF, branch="lax")
    runner.dev.commit("Add the settings file", LEAK)
    event = runner.pull_request(target="lax")
    assert runner.run(event).code == 0
    event.payload["pull_request"]["base"]["ref"] = "main"
    assert runner.run(event).code == 1


@pytest.mark.parametrize("state", ["open", "closed"])
def test_a_run_after_the_merge_does_not_pass_on_an_empty_range(runner, state):
    runner.dev.commit("Add the settings file", LEAK)
    event = runner.pull_request(state=state)
    runner.dev.git("push", "origin", "HEAD:main")
    assert runner.run(event).rules("secrets") == [TOKEN]


@pytest.mark.parametrize("opening", ["Use", "\ufeffUse", "U\0s\0", "\ud83d"])
def test_the_title_is_judged_as_a_subject_and_the_body_as_the_report(runner, opening):
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    job = runner.run(runner.pull_request(title="wip", body=f"{opening}\r\n{fake_token()}\r\n"))
    assert job.rules("messages", "error")
    assert job.rules("secrets") == [TOKEN]
    assert fake_token() not in job.log + job.summary + runner.hub.comments[0]["body"]


def test_a_null_body_is_an_empty_report(runner):
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    job = runner.run(runner.pull_request(body=None))
    assert job.code == 0
    assert "report" not in job.not_run


def test_a_merge_queue_is_judged_without_report_or_comment(runner):
    leak_and_hide(runner.dev)
    job = runner.run(runner.merge_group())
    assert (job.code, job.rules()) == (1, [TOKEN])
    assert "report" in job.not_run
    assert runner.hub.requests == []


@pytest.mark.parametrize("ref", ["refs/heads/work", "refs/heads/main", "refs/tags/v1"])
def test_a_push_answers_for_its_own_commits_only(runner, ref):
    runner.land({"old.py": f'key = "{fake_token(1)}"\n'})
    runner.dev.git("merge", "main")
    culprit = leak_and_hide(runner.dev)
    job = runner.run(runner.push(ref))
    assert [(f["rule"], f["commit"]) for f in job.verdict["findings"]] == [(TOKEN, culprit)]
    assert "report" in job.not_run


def test_a_push_to_main_is_judged_by_the_law_that_it_found_there(runner):
    runner.dev.commit("Add the settings file", LEAK | TURNED_OFF)
    event = runner.push("refs/heads/main")
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    later = runner.push("refs/heads/main")
    assert TOKEN in runner.run(event).rules()
    assert runner.run(later).code == 0


def test_the_first_push_of_a_repository_is_judged_whole(runner):
    leak_and_hide(runner.dev)
    runner.origin.git("update-ref", "-d", "refs/heads/main")
    assert runner.run(runner.push("refs/heads/main")).rules("secrets") == [TOKEN]


def test_protected_branches_pushed_together_do_not_vouch_for_each_other(runner):
    runner.land({".p8.yaml": "version: 1\nbranches: {protected: [main, release/*]}\n"})
    runner.dev.git("merge", "main")
    leak_and_hide(runner.dev)
    event = runner.push("refs/heads/main")
    runner.push("refs/heads/release/1")
    assert runner.run(event).rules("secrets") == [TOKEN]


def test_a_forced_push_to_a_feature_branch_passes_though_its_old_tip_is_gone(runner):
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    event = runner.push()
    event.payload["before"] = "1" * 40
    assert runner.run(event).code == 0


def test_a_forced_push_to_main_answers_for_what_it_drops(runner):
    runner.land({".p8.yaml": "version: 1\nrules: {law/changed: error}\n"})
    runner.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    event = runner.push("refs/heads/main")
    assert "law/weakened" in runner.run(event).rules(severity="error")

    event.payload["before"] = "1" * 40
    job = runner.run(event)
    assert job.code == 2
    assert "cannot tell what was dropped" in job.log


def test_deleting_a_feature_branch_leaves_nothing_to_judge(runner):
    runner.dev.commit("Add the settings file", LEAK)
    runner.push()
    job = runner.run(runner.push(source=""))
    assert (job.code, job.outputs["verdict"]) == (0, "passed")
    assert not any(check["ran"] for check in job.verdict["checks"])


@pytest.mark.parametrize("checks", ["report", "report, secrets"])
def test_naming_the_report_check_does_not_fail_an_event_without_one(runner, checks):
    runner.dev.commit("Add the settings file", LEAK)
    job = runner.run(runner.push(), checks=checks)
    assert job.code == ("secrets" in checks)
    assert "report" in job.not_run


def test_a_shallow_checkout_that_cannot_fetch_is_an_error_and_a_full_one_is_judged(runner):
    leak_and_hide(runner.dev)
    event = runner.pull_request()
    shallow, full = (runner.checkout(event.ref, depth) for depth in (2, 0))
    runner.origin.path.rename(runner.origin.path.with_name("gone"))

    job = runner.run(event, shallow)
    assert (job.code, job.outputs["verdict"]) == (2, "error")
    assert "fetch-depth: 0" in job.summary

    job = runner.run(event, full)
    assert job.rules() == [TOKEN]
    assert "as the checkout fetched them" in job.log


@pytest.mark.parametrize("persisted", [False, True])
@pytest.mark.parametrize("suffix", ["", ".git"])
def test_a_private_repository_is_fetched_with_the_token(runner, persisted, suffix):
    leak_and_hide(runner.dev)
    event = runner.pull_request()
    workspace = runner.checkout(event.ref)
    workspace.git("remote", "set-url", "origin", f"{runner.hub.url}/acme/shop{suffix}")
    if persisted:
        workspace.git("config", f"http.{runner.hub.url}/.extraheader", "AUTHORIZATION: basic old")
    settings = workspace.read(".git/config")
    assert runner.run(event, workspace).rules() == [TOKEN]
    assert workspace.read(".git/config") == settings


def test_a_checkout_of_the_fork_supplies_no_law_and_gets_no_token(runner):
    runner.dev.commit("Add the settings file", LEAK | TURNED_OFF)
    event = runner.pull_request()
    fork = Scratch.create(runner.dev.path.with_name("fork.git"), "--bare")
    runner.dev.git("push", fork.path, "HEAD:refs/heads/main")
    runner.hub.repositories["agent/shop"] = fork.path
    workspace = runner.checkout("main", source=fork)
    workspace.git("remote", "set-url", "origin", f"{runner.hub.url}/agent/shop")
    assert TOKEN in runner.run(event, workspace).rules()
    assert runner.hub.count(".* /agent/") == 0


def test_an_origin_on_another_server_gets_no_token(runner):
    event = runner.pull_request()
    workspace = runner.checkout(event.ref)
    with type(runner.hub)("other") as mirror:
        workspace.git("remote", "set-url", "origin", f"{mirror.url}/acme/shop")
        assert runner.run(event, workspace).code == 2
        assert mirror.requests
        assert mirror.credentials == []


@pytest.mark.parametrize(
    ("name", "payload", "cause"),
    [
        ("schedule", {}, "brings no change to judge"),
        ("pull_request", {}, "pull_request.head.sha"),
        ("pull_request", [], "pull_request.head.sha"),
        ("merge_group", {"merge_group": {"base_sha": "--all"}}, "merge_group.base_sha"),
        ("", {}, "p8 check --base"),
    ],
)
def test_an_event_that_cannot_be_read_is_an_error_with_its_cause(runner, name, payload, cause):
    job = runner.run(Event(name, payload, "main"), runner.dev, advisory="true")
    assert (job.code, job.verdict["verdict"]) == (2, "error")
    assert cause in job.log


def test_a_job_without_a_checkout_is_told_to_add_one(runner, tmp_path):
    (tmp_path / "empty").mkdir()
    job = runner.run(runner.pull_request(), Scratch(tmp_path / "empty"))
    assert job.code == 2
    assert "actions/checkout" in job.log


def without(event, *paths):
    for path in paths:
        *parents, key = path.split(".")
        holder = event.payload
        for parent in parents:
            holder = holder[parent]
        del holder[key]
    return event


@pytest.mark.parametrize(
    "missing", [["number", "title", "body", "user", "head.ref"], ["base.ref"], ["base.sha"]]
)
def test_a_sparse_pull_request_is_judged_like_a_full_one(runner, missing):
    leak_and_hide(runner.dev)
    event = without(runner.pull_request(), *(f"pull_request.{path}" for path in missing))

    job = runner.run(event, env={"GITHUB_BASE_REF": ""})

    assert (job.code, job.rules()) == (1, [TOKEN])


def test_a_pull_request_with_no_base_at_all_is_not_judged(runner):
    leak_and_hide(runner.dev)

    job = runner.run(
        without(runner.pull_request(), "pull_request.base"), env={"GITHUB_BASE_REF": ""}
    )

    assert job.code == 2
    assert "pull_request.base.sha" in job.log


def test_the_runners_variables_stand_in_for_what_a_push_leaves_out(runner):
    leak_and_hide(runner.dev)
    event = runner.push()
    variables = {"GITHUB_REF": event.ref, "GITHUB_SHA": event.payload["after"]}

    job = runner.run(without(event, "ref", "after", "repository"), env=variables)

    assert (job.code, job.rules()) == (1, [TOKEN])


@pytest.mark.parametrize("name", ["pull_request", "push"])
def test_a_full_checkout_needs_no_remote(runner, name):
    leak_and_hide(runner.dev)
    event = getattr(runner, name)()
    runner.dev.git("remote", "remove", "origin")

    job = runner.run(event, runner.dev)

    assert (job.code, job.rules()) == (1, [TOKEN])
    assert "no `origin`" in job.log
