"""One run of the Action: judge the event, then tell the log, the job and the pull request."""

import os
import sys
import tempfile
from typing import NamedTuple

from p8git.core.errors import CannotJudge
from p8git.core.files import write_atomically
from p8git.core.findings import SEVERITIES, Verdict
from p8git.core.git.repo import Repo
from p8git.judge.force import law_in_force
from p8git.judge.policy import Asked
from p8git.surfaces.github import comment
from p8git.surfaces.github.api import Api, ApiError
from p8git.surfaces.github.changes import change_for
from p8git.surfaces.github.event import Event, PullRequest, Push, read_event
from p8git.surfaces.github.evidence import nothing_to_judge, verdict_on, with_standing_faults
from p8git.surfaces.github.job import Job, add_summary, current_job, set_outputs
from p8git.surfaces.github.page import page_for
from p8git.surfaces.output import github, json, markdown, sarif
from p8git.surfaces.output.console import BLOCKED, FAILED, PASSED, describe

_ADVISORY = "Advisory mode: this verdict does not fail the job."


class Inputs(NamedTuple):
    asked: Asked
    comment: bool
    comment_author: str
    advisory: bool
    sarif: str | None


def run_action(inputs: Inputs) -> int:
    job = current_job()
    api = Api(job)
    event = None
    try:
        event = read_event()
        status, body = _judge(event, job, api, inputs)
    except Exception as error:
        if os.environ.get("P8_DEBUG"):
            raise
        # The comment is replaced too, or an earlier "passed" would stand for this commit.
        status, body = FAILED, _fail(job, error)
    if inputs.comment and isinstance(event, PullRequest):
        _comment(job, api, event, body, inputs.comment_author)
    return status


def _judge(event: Event, job: Job, api: Api, inputs: Inputs) -> tuple[int, str]:
    """Return the exit status and the comment."""
    with _checkout() as repo:
        verdict, page = nothing_to_judge("the push adds no commit"), markdown.Page()
        if change := change_for(repo, event, job):
            law = law_in_force(change)
            verdict = verdict_on(change, law, event, api, inputs.asked)
            page = page_for(change, law, job)
        if inputs.advisory and verdict.blocked:
            page = page._replace(remarks=[_ADVISORY])
        print(job.redact(github.render(verdict)))
        if inputs.sarif:
            alerts = _alerts(verdict, repo, event, inputs.asked)
            _write_sarif(inputs.sarif, job.redact(sarif.render(alerts)))
        add_summary(job.redact(markdown.render(verdict, page, markdown.SUMMARY_BYTES)))
        _outputs(verdict.status, verdict, job.redact(json.render(verdict)))
        status = BLOCKED if verdict.blocked and not inputs.advisory else PASSED
        return status, job.redact(markdown.render(verdict, page))


def _alerts(verdict: Verdict, repo: Repo, event: Event, asked: Asked) -> Verdict:
    """A pull request has alerts of its own. Any other upload stands for the whole branch."""
    is_whole = isinstance(event, Push) or (isinstance(event, PullRequest) and event.privileged)
    return with_standing_faults(verdict, repo, asked) if is_whole else verdict


def _checkout() -> Repo:
    try:
        return Repo(".")
    except CannotJudge as error:
        cause = str(error).partition(" Run p8 ")[0]
        raise CannotJudge(f"{cause} Run actions/checkout before this step.") from None


def _fail(job: Job, error: Exception) -> str:
    message = job.redact(describe(error))
    job.say("error", message)
    print(f"p8: error: {message}", file=sys.stderr)
    body = markdown.render_error(message)
    add_summary(body)
    _outputs("error", Verdict([], []), json.render_error(message))
    return body


def _outputs(status: str, verdict: Verdict, document: str) -> None:
    handle, path = tempfile.mkstemp(".json", "p8-verdict-", os.environ.get("RUNNER_TEMP") or None)
    with open(handle, "w", encoding="utf-8") as file:
        file.write(f"{document}\n")
    counts = {f"{severity}s": verdict.total(severity) for severity in SEVERITIES}
    score = "" if verdict.score is None else verdict.score
    set_outputs({"verdict": status, "score": score, **counts, "json": path})


def _write_sarif(path: str, document: str) -> None:
    # The checkout is the pull request's, and a link in it could aim this write at any file.
    place = os.path.abspath(path)
    if place.startswith(os.getcwd() + os.sep) and os.path.realpath(place) != place:
        raise CannotJudge(f"the SARIF path {path} leads through a link. Use `runner.temp`.")
    write_atomically(place, f"{document}\n".encode())


def _comment(job: Job, api: Api, pull: PullRequest, body: str, author: str) -> None:
    """A comment that cannot be posted changes neither the verdict nor the exit status."""
    if pull.number is None:
        job.say("warning", "no comment was posted, as the event has no `pull_request.number`.")
        return
    try:
        poster = comment.publish(api, pull.number, body, author)
    except ApiError as error:
        denied = error.status in (403, 404) and error.wait is None
        hint = " It needs `pull-requests: write`, which a fork's token never has." * denied
        job.say("warning", f"no comment was posted ({error}).{hint} See the job's summary.")
        return
    if poster.lower() != author.lower():
        job.say(
            "warning",
            f"the comment was posted as {poster}. Set the input `comment-author` to that, "
            "or each run will add another.",
        )
