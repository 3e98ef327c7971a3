"""A client for OpenAI-compatible chat completions.

It streams, so that what arrived before a time-out is kept.
"""

import json
import os
import threading
import time
from collections.abc import Callable, Iterator
from http.client import HTTPException, HTTPResponse
from typing import TYPE_CHECKING, Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit, urlunsplit

from p8git import __version__
from p8git.core.schemas import Schema
from p8git.core.web import NoRedirects

if TYPE_CHECKING:
    from p8git.runs.models.settings import Model

_MAX_ANSWER = 1 << 20
_BUSY = (429, 500, 502, 503, 504)
_PAUSES = (1, 3)  # seconds before each further try at a busy server
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _Failure(Exception):
    """Its text completes the sentence "the model ..."."""


def complete(
    model: "Model", prompt: str, schema: Schema | None, timeout: float, stop: Callable[[], bool]
) -> tuple[str, str | None]:
    """Return the text that arrived, and what went wrong, if anything."""
    key = os.environ.get(model.get("key_env", ""), "").strip()
    if "key_env" in model and not (key and key.isascii() and key.isprintable()):
        return "", f"has no key: set {model['key_env']} to it"
    pieces: list[str] = []
    problems: list[str] = []
    abandoned = threading.Event()

    def receive() -> None:
        try:
            with _open(model, key, _body(model, prompt, schema), timeout + 1) as response:
                _collect(response, pieces, abandoned)
        except Exception as error:  # nothing else would see it on this thread
            problems.append(_explain(error, model).replace(key or "\0", "***"))

    # A socket's time-out starts again with each byte, and does not cover looking up the host.
    worker = threading.Thread(target=receive, daemon=True)
    deadline = time.monotonic() + timeout
    worker.start()
    while worker.is_alive() and time.monotonic() < deadline and not stop():
        worker.join(0.05)
    if worker.is_alive():
        abandoned.set()
        return "".join(
            pieces
        ), "was stopped" if stop() else f"timed out after {round(timeout, 1):g} s"
    return "".join(pieces), next(iter(problems), None)


def _body(model: "Model", prompt: str, schema: Schema | None) -> dict[str, object]:
    body: dict[str, object] = {"model": model["model"], "stream": True}
    if schema:
        shape = {"name": "answer", "schema": schema}
        body["response_format"] = {"type": "json_schema", "json_schema": shape}
    return body | model["options"] | {"messages": [{"role": "user", "content": prompt}]}


def _open(model: "Model", key: str, body: dict[str, object], timeout: float) -> HTTPResponse:
    parts = urlsplit(model["url"])
    path = f"{parts.path.rstrip('/').removesuffix('/chat/completions')}/chat/completions"
    url = urlunsplit(parts._replace(path=path))
    headers = {"Content-Type": "application/json", "User-Agent": f"p8git/{__version__}"}
    if key:
        headers["Authorization"] = f"Bearer {key}"
    proxies = request.ProxyHandler({} if parts.hostname in _LOOPBACK else None)
    opener = request.build_opener(NoRedirects, proxies)
    pauses = list(_PAUSES)
    while True:
        try:
            post = request.Request(url, json.dumps(body).encode(), headers)
            response: HTTPResponse = opener.open(post, timeout=timeout)
            return response
        except HTTPError as error:
            with error:
                if error.code in (400, 422) and "response_format" in body:
                    del body["response_format"]  # not every server takes a schema
                elif error.code in _BUSY and pauses:
                    time.sleep(pauses.pop(0))
                else:
                    said = " ".join(error.read(1 << 16).decode(errors="replace").split())
                    raise _Failure(f"answered HTTP {error.code} {said}".strip()) from None


def _collect(response: HTTPResponse, pieces: list[str], abandoned: threading.Event) -> None:
    size = 0
    finished = is_chat = False
    for event in _events(response):
        if abandoned.is_set() or event is None:
            return
        is_chat = is_chat or "choices" in event
        if event.get("error"):
            raise _Failure(f"reported an error: {json.dumps(event['error'])}")
        for choice in (event.get("choices") or ())[:1]:
            message = choice.get("delta") or choice.get("message") or {}
            pieces.append(_text(message.get("content")))
            size += len(pieces[-1])
            if choice.get("finish_reason") in ("length", "content_filter"):
                raise _Failure(f"was cut off ({choice['finish_reason']})")
            finished = finished or "message" in choice or bool(choice.get("finish_reason"))
        if size > _MAX_ANSWER:
            raise _Failure("gave an answer over the limit of 1 MB")
    if not is_chat:
        raise ValueError("no event has choices")
    if not finished:
        raise _Failure("broke off its answer")


def _text(content: Any) -> str:
    """Some send a list of parts, with the model's thinking among them."""
    if not isinstance(content, list):
        return str(content or "")
    return "".join(part.get("text") or "" for part in content if part.get("type", "text") == "text")


def _events(response: HTTPResponse) -> Iterator[Any]:
    """Each JSON object of a streamed or a plain reply, and None for a stream's end mark."""
    if response.headers.get_content_type() != "text/event-stream":
        yield json.loads(response.read(4 * _MAX_ANSWER)) or {}
        return
    while line := response.readline(4 * _MAX_ANSWER):
        field, _, data = line.strip().partition(b":")
        if field == b"data" and data:
            yield None if data.strip() == b"[DONE]" else json.loads(data)


def _explain(error: Exception, model: "Model") -> str:
    if isinstance(error, _Failure):
        return str(error)
    if isinstance(error, OSError | HTTPException):
        cause = error.reason if isinstance(error, URLError) else error
        return f"could not be reached at {model['url']} ({cause})"
    return f"did not answer as an OpenAI-compatible endpoint does (is {model['url']} right?)"
