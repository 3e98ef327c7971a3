"""`law.approvers`: who must have agreed, to which commit."""

import pytest

from p8git.surfaces.github.api import Api
from p8git.surfaces.github.event import PullRequest
from p8git.surfaces.github.job import Job
from p8git.surfaces.github.reviews import standing_approvals
from tests.scratch import fake_token
from tests.surfaces.github.fake import REPOSITORY

HEAD, EARLIER = "a" * 40, "b" * 40
LAW = "version: 1\nlaw: {approvers: ['@Lead', agent]}\n"
WEAKER = {".p8.yaml": LAW + "rules: {secrets/github-token: warning}\n"}
SUPPRESSION = {"fixture.py": f'key = "{fake_token()}"  # pragma: allowlist secret\n'}


def standing(hub):
    pull = PullRequest(7, "", "", "Agent", "main", EARLIER, "work", HEAD, False, False)
    return standing_approvals(Api(Job(REPOSITORY, "", f"{hub.url}/api/v3", hub.token, "")), pull)


@pytest.mark.parametrize(
    ("reviews", "expected"),
    [
        ([("Lead", "APPROVED", HEAD)], ["lead"]),
        ([("lead", "APPROVED", EARLIER)], []),
        ([("agent", "APPROVED", HEAD)], []),
        ([(None, "APPROVED", HEAD)], []),
        ([("lead", "COMMENTED", HEAD)], []),
        ([("lead", "APPROVED", HEAD), ("lead", "COMMENTED", HEAD)], ["lead"]),
        ([("lead", "APPROVED", HEAD), ("lead", "PENDING", HEAD)], ["lead"]),
        ([("lead", "APPROVED", HEAD), ("lead", "CHANGES_REQUESTED", HEAD)], []),
        ([("lead", "APPROVED", HEAD), ("lead", "DISMISSED", HEAD)], []),
        ([("lead", "CHANGES_REQUESTED", EARLIER), ("lead", "APPROVED", HEAD)], ["lead"]),
        ([("lead", "CHANGES_REQUESTED", HEAD, "2027-01-01"), ("lead", "APPROVED", HEAD)], []),
        ([("lead", "APPROVED", HEAD), *[("x", "COMMENTED", HEAD)] * 150], ["lead"]),
        ([("lead", "APPROVED", HEAD)] * 150 + [("lead", "CHANGES_REQUESTED", HEAD)], []),
    ],
)
def test_only_a_last_word_of_approval_on_the_head_stands(hub, reviews, expected):
    for review in reviews:
        hub.review(*review)
    assert standing(hub) == expected


@pytest.fixture
def guarded(runner):
    runner.land({".p8.yaml": LAW})
    runner.dev.git("merge", "main")
    return runner


def weaken(dev, files=WEAKER):
    reasons = ["--context", "Old fixtures", "--decision", "Warn only", "--rationale", "Noise"]
    assert dev.p8("decision", "add", "Relax it", *reasons, "--amends", ".p8.yaml").code == 0
    return dev.commit("Relax the rule on tokens", files)


def test_a_recorded_weakening_passes_once_a_listed_person_approves_its_head(guarded):
    head = weaken(guarded.dev)
    guarded.hub.review("agent", "APPROVED", head)
    guarded.hub.review("bystander", "APPROVED", head)
    assert guarded.run(guarded.pull_request()).rules(severity="error") == ["law/unapproved"]

    guarded.hub.review("lead", "APPROVED", head)
    job = guarded.run(guarded.pull_request("pull_request_review"))
    assert job.code == 0
    assert "approved by Lead" in guarded.hub.comments[0]["body"]

    guarded.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    assert guarded.run(guarded.pull_request()).rules(severity="error") == ["law/unapproved"]


def test_an_approval_does_not_stand_in_for_the_decision(guarded):
    guarded.hub.review("lead", "APPROVED", guarded.dev.commit("Relax the rule on tokens", WEAKER))
    assert guarded.run(guarded.pull_request()).rules(severity="error") == ["law/weakened"]


def test_a_pull_request_cannot_name_its_own_approver(guarded):
    head = weaken(guarded.dev, {".p8.yaml": "version: 1\nlaw: {approvers: [friend]}\n"})
    guarded.hub.review("friend", "APPROVED", head)
    assert guarded.run(guarded.pull_request()).rules(severity="error") == ["law/unapproved"]


def test_an_approved_suppression_passes_even_when_strict_and_so_do_its_queue_and_push(guarded):
    head = guarded.dev.commit("Add a fixture for the client", SUPPRESSION)
    event = guarded.pull_request()
    assert guarded.run(event).rules(severity="error") == ["law/unapproved"]

    guarded.hub.review("lead", "APPROVED", head)
    assert guarded.run(event, strict="true").code == 0
    for later in (guarded.merge_group, lambda: guarded.push("refs/heads/main")):
        job = guarded.run(later(), strict="true")
        assert job.code == 0
        assert {"approval", "report"} <= job.not_run


def test_unreadable_reviews_block_only_what_needs_an_approval(guarded):
    guarded.hub.fail("GET pulls", 500)
    guarded.dev.commit("Add the export module", {"export.py": "rows = []\n"})
    assert guarded.run(guarded.pull_request()).code == 0

    guarded.hub.review("lead", "APPROVED", weaken(guarded.dev))
    job = guarded.run(guarded.pull_request())
    assert job.code == 1
    assert "The reviews could not be read" in job.summary


def test_nobody_is_asked_without_approvers_or_when_p8_is_being_adopted(runner):
    runner.dev.commit("Add a fixture for the client", SUPPRESSION)
    assert runner.run(runner.pull_request()).code == 0

    runner.land({".p8.yaml": None})
    runner.dev.git("rebase", "main")
    runner.dev.commit("Adopt p8 with approvers", {".p8.yaml": LAW})
    assert runner.run(runner.pull_request()).code == 0
    assert runner.hub.count("GET pulls") == 0


@pytest.mark.parametrize(("severity", "errors"), [("error", ["law/unapproved"]), ("warning", [])])
def test_a_looser_guardrail_needs_approval_where_it_is_an_error(runner, severity, errors):
    runner.land({".p8.yaml": f"{LAW}rules: {{guardrails/*: {severity}}}\n"})
    runner.dev.git("merge", "main")
    reasons = ["--context", "No types", "--decision", "Skip it", "--rationale", "Legacy"]
    runner.dev.p8("decision", "add", "Leave it unchecked", *reasons, "--amends", "a.ts")
    head = runner.dev.commit("Add the importer", {"a.ts": "// @ts-nocheck\n"})
    assert runner.run(runner.pull_request()).rules(severity="error") == errors
    runner.hub.review("lead", "APPROVED", head)
    assert runner.run(runner.pull_request("pull_request_review")).code == 0
