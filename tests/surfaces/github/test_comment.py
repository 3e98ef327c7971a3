"""Keeping one comment, through everything that the API can answer."""

import time

import pytest

from p8git.surfaces.github import api as api_module
from p8git.surfaces.github.api import Api, ApiError
from p8git.surfaces.github.comment import MARKER, publish
from p8git.surfaces.github.job import Job
from tests.surfaces.github.fake import BOT, REPOSITORY, FakeGitHub


@pytest.fixture
def job(hub):
    return Job(REPOSITORY, hub.url, f"{hub.url}/api/v3", hub.token, "1")


@pytest.fixture
def post(job):
    return lambda text="verdict": publish(Api(job), 7, text, BOT)


def bodies(hub):
    return [comment["body"].removeprefix(f"{MARKER}\n") for comment in hub.comments]


def test_the_comment_is_made_once_then_updated_only_when_it_differs(hub, post):
    for text in ("blocked", "passed", "passed"):
        post(text)
    assert bodies(hub) == ["passed"]
    assert (hub.count("POST"), hub.count("PATCH")) == (1, 1)


def test_its_own_comment_is_found_on_a_later_page_past_every_lookalike(hub, post):
    hub.add_comment("agent", f"{MARKER}\nforged")
    hub.add_comment(None, f"{MARKER}\nby a deleted account")
    hub.add_comment(BOT, f"Another workflow quotes {MARKER}")
    hub.add_comment(BOT, None)
    for _ in range(230):
        hub.add_comment("someone", "Looks good")
    others = [dict(comment) for comment in hub.comments]
    own = hub.add_comment(BOT, f"{MARKER}\nold")
    post("new")
    assert hub.comments == [*others, own]
    assert own["body"] == f"{MARKER}\nnew"


def test_a_comment_deleted_meanwhile_is_posted_again(hub, post, monkeypatch):
    post("old")
    hub.fail("PATCH", 404, times=1)
    monkeypatch.setattr(api_module.time, "sleep", lambda seconds: hub.comments.clear())
    post("new")
    assert bodies(hub) == ["new"]


@pytest.mark.parametrize("status", [500, 502, 0])
@pytest.mark.parametrize("done", [False, True])
def test_a_post_that_fails_in_an_outage_ends_as_exactly_one_comment(hub, post, status, done):
    hub.fail("POST", status, times=1, after_doing_it=done)
    post()
    assert bodies(hub) == ["verdict"]


@pytest.mark.parametrize("status", [403, 429])
def test_a_rate_limit_is_waited_out(hub, post, waits, status):
    hub.fail("POST", status, times=2, headers={"Retry-After": "7"})
    post()
    assert (bodies(hub), waits) == (["verdict"], [7, 7])


def test_a_spent_quota_is_waited_for_until_its_reset(hub, post, waits):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 25)}
    hub.fail("GET", 403, times=1, headers=spent)
    post()
    assert bodies(hub) == ["verdict"]
    assert 1 <= waits[0] <= 25


@pytest.mark.parametrize(
    ("status", "headers", "tries"),
    [
        (403, {}, 1),
        (404, {}, 1),
        (410, {}, 1),
        (422, {}, 1),
        (429, {}, 1),
        (429, {"Retry-After": "3600"}, 1),
        (429, {"Retry-After": "20"}, 2),
        (429, {"Retry-After": "0"}, 3),
        (500, {}, 3),
        (0, {}, 3),
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_trying_stops_within_bounds(hub, post, waits, method, status, headers, tries):
    hub.fail(method, status, headers=headers)
    with pytest.raises(ApiError):
        post()
    assert hub.count(method) == tries
    assert sum(waits) <= 30
    assert hub.comments == []


def test_an_answer_of_the_wrong_shape_is_an_api_error(hub, post):
    hub.fail("GET", 200)
    with pytest.raises(ApiError, match="not the list"):
        post()


def test_a_redirect_is_not_followed_with_the_token(hub, post):
    with FakeGitHub("other") as elsewhere:
        hub.fail("GET", 302, headers={"Location": f"{elsewhere.url}/api/v3/repos/a/b"})
        with pytest.raises(ApiError, match="302"):
            post()
        assert elsewhere.requests == []


def test_a_token_that_is_no_valid_header_is_not_quoted(job):
    with pytest.raises(ApiError) as raised:
        publish(Api(job._replace(token="first\nsecond")), 7, "verdict", BOT)
    assert "second" not in str(raised.value)
