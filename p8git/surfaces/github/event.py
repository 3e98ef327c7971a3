"""The event that started the job, read from the runner's payload file."""

import json
import os
import re
from typing import Any, NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.text import decode_document
from p8git.judge.pushes import Update, object_id

_PULL_REQUEST_EVENTS = ("pull_request", "pull_request_target", "pull_request_review")
_COMMIT_ID = "[0-9a-f]{40}|[0-9a-f]{64}"


class PullRequest(NamedTuple):
    number: int | None
    title: str | None
    body: str
    author: str
    target: str  # the branch's name; this or `base` may be empty, but not both
    base: str  # where the target stood at some time: neither its tip nor the merge base
    branch: str
    head: str
    closed: bool
    privileged: bool  # the job has secrets and a write token even for a fork's code
    default_branch: str = ""


class MergeGroup(NamedTuple):
    base: str
    head: str
    default_branch: str = ""


class Push(NamedTuple):
    update: Update
    default_branch: str


Event = PullRequest | MergeGroup | Push


def read_event() -> Event:
    name, path = os.environ.get("GITHUB_EVENT_NAME"), os.environ.get("GITHUB_EVENT_PATH")
    if not name or not path:
        raise CannotJudge(
            "`p8 github` runs in GitHub Actions, and needs GITHUB_EVENT_NAME and "
            "GITHUB_EVENT_PATH. Anywhere else, use `p8 check --base REF`."
        )
    try:
        with open(path, "rb") as file:
            payload = json.load(file)
    except (OSError, ValueError) as error:
        raise CannotJudge(f"cannot read the event in GITHUB_EVENT_PATH: {error}.") from None

    if name in _PULL_REQUEST_EVENTS:
        return _pull_request(payload, privileged=name == "pull_request_target")
    if name == "merge_group":
        base, head = (_commit(payload, f"merge_group.{end}_sha") for end in ("base", "head"))
        return MergeGroup(base, head, _field(payload, "repository.default_branch"))
    if name == "push":
        return _push(payload)
    raise CannotJudge(
        f"a '{name}' event brings no change to judge. Run the Action on "
        f"{', '.join(_PULL_REQUEST_EVENTS)}, merge_group or push; or run `p8 check --all`."
    )


def _push(payload: Any) -> Push:
    ref = _field(payload, "ref", ".+", os.environ.get("GITHUB_REF", ""))
    # On a deletion GITHUB_SHA is the default branch's tip, not what was pushed.
    pushed = "" if _field(payload, "deleted") == "True" else os.environ.get("GITHUB_SHA", "")
    old, new = _commit(payload, "before"), _field(payload, "after", _COMMIT_ID, pushed)
    update = Update(ref, object_id(old), object_id(new))
    return Push(update, _field(payload, "repository.default_branch"))


def _pull_request(payload: Any, *, privileged: bool) -> PullRequest:
    text = _field(payload, "pull_request.body").removeprefix("\ufeff")
    # Read as a file would be. The mark keeps a leading NUL from passing for UTF-16.
    body = text.encode("utf-8-sig", "replace")
    head = _commit(payload, "pull_request.head.sha")
    number = _field(payload, "pull_request.number", "[0-9]*", _field(payload, "number"))
    target = _field(payload, "pull_request.base.ref") or os.environ.get("GITHUB_BASE_REF", "")
    return PullRequest(
        number=int(number) if number else None,
        title=_field(payload, "pull_request.title") or None,
        body=decode_document(body, "the pull request's description"),
        author=_field(payload, "pull_request.user.login"),
        target=target,
        base=_field(payload, "pull_request.base.sha", _COMMIT_ID + "|" * bool(target)),
        branch=_field(payload, "pull_request.head.ref") or os.environ.get("GITHUB_HEAD_REF", ""),
        head=head,
        closed=_field(payload, "pull_request.state") == "closed",
        privileged=privileged,
        default_branch=_field(payload, "repository.default_branch"),
    )


def _commit(payload: Any, path: str) -> str:
    return _field(payload, path, _COMMIT_ID)


def _field(payload: Any, path: str, shape: str = "(?s).*", default: str = "") -> str:
    """The value at a dotted path, as text; `default` if it is null or absent."""
    for key in path.split("."):
        payload = payload.get(key) if isinstance(payload, dict) else None
    value = default if payload is None else str(payload)
    if not re.fullmatch(shape, value):
        raise CannotJudge(
            f"the event has no valid `{path}`. Check that GITHUB_EVENT_PATH and "
            "GITHUB_EVENT_NAME are the runner's own."
        )
    return value
