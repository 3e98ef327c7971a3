"""GitHub's REST API, as far as p8 needs it: paging, and retrying within bounds."""

import json
import time
from collections.abc import Iterator
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib import request
from urllib.error import HTTPError

from p8git import __version__
from p8git.core.web import NoRedirects
from p8git.surfaces.github.job import Job

TRIES = 3
TIMEOUT_SECONDS = 15
_PATIENCE_SECONDS = 30  # all the waiting between tries that one job will do
_MAX_PAGES = 100


class ApiError(Exception):
    """A call failed. `status` is None if no usable answer came."""

    def __init__(self, message: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.wait = wait  # seconds, if this is a rate limit

    @property
    def outage(self) -> bool:
        """Whether the fault is GitHub's or the network's, so that a write may have happened."""
        return self.status is None or self.status >= 500


class Api:
    """Paths are relative to the job's repository."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._patience: float = _PATIENCE_SECONDS

    def send(self, method: str, path: str, body: object = None) -> Any:
        return self._retrying(method, path, body)[0]

    def pages(self, path: str) -> Iterator[dict[str, Any]]:
        """Every item of a list. Pages are asked for by number: no address in an answer is used."""
        for page in range(1, _MAX_PAGES + 1):
            items, headers = self._retrying("GET", f"{path}?per_page=100&page={page}", None)
            if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
                raise ApiError("GitHub's answer is not the list that was asked for")
            yield from items
            if 'rel="next"' not in headers.get("Link", ""):
                return
        raise ApiError(f"the list has over {_MAX_PAGES} pages")

    def pause(self, seconds: float) -> bool:
        """Wait before another try, if there is that much patience left."""
        if seconds > self._patience:
            return False
        self._patience -= seconds
        time.sleep(seconds)
        return True

    def _retrying(self, method: str, path: str, body: object) -> tuple[Any, Message]:
        job = self._job
        if not (job.token and job.api_url and job.repository):
            raise ApiError("GITHUB_TOKEN, GITHUB_API_URL or GITHUB_REPOSITORY is not set", 401)
        for attempt in range(1, TRIES):
            try:
                return self._once(method, path, body)
            except ApiError as error:
                # A POST that failed in an outage may have worked, so its caller looks first.
                safe = error.wait is not None or (error.outage and method != "POST")
                if not safe or not self.pause(attempt if error.wait is None else error.wait):
                    raise
        return self._once(method, path, body)

    def _once(self, method: str, path: str, body: object) -> tuple[Any, Message]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self._job.token}",
            "Content-Type": "application/json",
            "User-Agent": f"p8git/{__version__}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        url = f"{self._job.api_url}/repos/{self._job.repository}/{path}"
        data = None if body is None else json.dumps(body).encode()
        try:
            call = request.Request(url, data, headers, method=method)
            with request.build_opener(NoRedirects).open(call, timeout=TIMEOUT_SECONDS) as answer:
                return json.load(answer), answer.headers
        except HTTPError as refusal:
            with refusal:
                raise _refused(refusal) from None
        except OSError as error:
            raise ApiError(f"no answer from GitHub: {getattr(error, 'reason', error)}") from None
        except (HTTPException, ValueError) as error:
            # Only the type: the text of a complaint about a header would quote the token.
            raise ApiError(f"no usable answer from GitHub: {type(error).__name__}") from None


def login(item: Any) -> str:
    """Who wrote a comment or a review; empty if the account is gone."""
    user = item.get("user") if isinstance(item, dict) else None
    return str(user.get("login") or "") if isinstance(user, dict) else ""


def _refused(refusal: HTTPError) -> ApiError:
    try:
        reason = str(json.load(refusal)["message"])[:200]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        reason = refusal.reason
    wait = _rate_limit(refusal, reason) if refusal.code in (403, 429) else None
    return ApiError(f"GitHub answered {refusal.code}: {reason}", refusal.code, wait)


def _rate_limit(refusal: HTTPError, reason: str) -> float | None:
    """How long GitHub wants us to wait; None for a 403 that means "no permission"."""
    after, reset = (refusal.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return int(after)
    if refusal.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 1)
    return 60 if refusal.code == 429 or "rate limit" in reason.lower() else None
