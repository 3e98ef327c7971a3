"""The endpoint client against a scripted server on loopback, and on request against a real one."""

import json
import os
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from p8git.core import schemas
from p8git.judge.force import law_on_disk
from p8git.runs.models import asking, endpoint
from tests.runs.audit.standins import fault

ANSWER = json.dumps({"findings": [fault()]})
STREAM, JSON = "text/event-stream", "application/json; charset=utf-8"


def events(*texts, end=b"data: [DONE]\n\n"):
    chunks = (json.dumps({"choices": [{"delta": {"content": text}}]}) for text in texts)
    return [b": hello\r\n\r\n", *(f"data: {chunk}\r\n\r\n".encode() for chunk in chunks), end]


def plain(text, reason="stop"):
    return [
        json.dumps({"choices": [{"message": {"content": text}, "finish_reason": reason}]}).encode()
    ]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        status, kind, chunks = self.server.replies.pop(0)
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        with suppress(OSError):
            for chunk in chunks:
                self.wfile.write(chunk)

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.requests, made.replies = [], []
        made.entry = {"url": f"http://127.0.0.1:{made.server_port}/v1/", "model": "small"}
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield made
        made.shutdown()


def law_with(folder, entry):
    (folder / ".p8.yaml").write_text(json.dumps({"version": 1, "models": {"m": entry}}))
    return law_on_disk(str(folder))


def ask(folder, entry, prompt="Hello", **options):
    return asking.ask(law_with(folder, entry), "m", prompt, cwd=folder, **options)


def test_an_audit_goes_through_an_endpoint_with_its_key_and_options(server, project, monkeypatch):
    monkeypatch.setenv("AUDIT_KEY", "opensesame\n")
    server.replies = [(200, STREAM, events(None, ANSWER[:9], ANSWER[9:]))]
    entry = server.entry | {"key_env": "AUDIT_KEY", "options": {"temperature": 0}}
    assert project(models={"m": entry}).p8("audit", "--format", "json").rules() == ["audit/blocker"]
    ((path, key, body),) = server.requests
    assert (path, key) == ("/v1/chat/completions", "Bearer opensesame")
    assert (body["model"], body["temperature"]) == ("small", 0)
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["findings"]


def test_a_busy_server_that_takes_no_schema_and_does_not_stream_works(
    server, tmp_path, monkeypatch
):
    monkeypatch.setattr(endpoint, "_PAUSES", (0,))
    server.replies = [(429, JSON, []), (400, JSON, []), (200, JSON, plain("Hi"))]
    assert ask(tmp_path, server.entry, schema={"type": "object"}) == ("Hi", None)
    assert ["response_format" in body for _, _, body in server.requests] == [True, True, False]


@pytest.mark.parametrize(
    ("reply", "text", "problem"),
    [
        (
            (401, JSON, [b'{"error": "bad key opensesame"}']),
            "",
            'HTTP 401 {"error": "bad key ***"}',
        ),
        ((302, JSON, []), "", "HTTP 302"),
        ((200, "text/html", [b"<html>"]), "", "did not answer as an OpenAI-compatible"),
        ((200, JSON, [b"null"]), "", "did not answer as an OpenAI-compatible"),
        ((200, JSON, plain("Par", "length")), "Par", "was cut off"),
        ((200, STREAM, events("Par", end=b"")), "Par", "broke off"),
        ((200, STREAM, events("Par", end=b'data: {"error": "full"}\n')), "Par", "an error"),
    ],
)
def test_a_bad_reply_is_named_and_its_text_kept(
    server, tmp_path, monkeypatch, reply, text, problem
):
    monkeypatch.setenv("AUDIT_KEY", "opensesame")
    server.replies = [reply]
    answer = ask(tmp_path, server.entry | {"key_env": "AUDIT_KEY"})
    assert answer.text == text
    assert problem in answer.problem


def test_a_server_that_drips_for_ever_is_timed_out(server, tmp_path):
    def drip():
        yield from events("Par", end=b"")
        while True:
            time.sleep(0.05)
            yield events("")[1]

    server.replies = [(200, STREAM, drip())]
    assert ask(tmp_path, server.entry, timeout=1) == ("Par", "model 'm' timed out after 1 s")


def test_a_closed_port_and_a_missing_key_are_named(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        entry = {"url": f"http://127.0.0.1:{unused.getsockname()[1]}", "model": "small"}
        assert "could not be reached" in ask(tmp_path, entry).problem
        assert "set P8_NO_KEY" in ask(tmp_path, entry | {"key_env": "P8_NO_KEY"}).problem


REAL = {"url": os.environ.get("LIVE_MODEL_URL"), "model": os.environ.get("LIVE_MODEL_NAME", "any")}
real = pytest.mark.skipif(not REAL["url"], reason="set LIVE_MODEL_URL to a real server's base URL")


@real
def test_a_real_server_answers_and_keeps_to_a_schema(tmp_path):
    entry = REAL | {"options": {"temperature": 0, "max_tokens": 100}}
    question = "What is the capital of France? Answer in one short sentence."
    text, problem = ask(tmp_path, entry, question)
    assert (problem, "Paris" in text) == (None, True)
    schema = {"type": "object", "required": ["city"], "additionalProperties": False}
    schema["properties"] = {"city": {"type": "string", "maxLength": 30}}
    text, problem = ask(tmp_path, entry, question, schema=schema)
    assert (problem, list(json.loads(text))) == (None, ["city"])


@real
@pytest.mark.parametrize("name", ["audit-answer", "capture-answer"])
def test_a_real_server_takes_p8s_own_schemas(tmp_path, name):
    schema = schemas.load(name)
    text, _ = ask(tmp_path, REAL | {"options": {"temperature": 0, "max_tokens": 12}}, schema=schema)
    assert "".join(text.split()).startswith(f'{{"{schema["required"][0]}":[')


@real
def test_a_real_server_that_is_cut_off_is_no_clean_audit(project):
    repo = project(models={"m": REAL | {"options": {"max_tokens": 2}}})
    (finding,) = repo.p8("audit", "--format", "json").findings("audit/not-audited")
    assert "was cut off (length)" in finding["message"]


@pytest.mark.parametrize("last", [{"choices": None}, {"usage": {"total_tokens": 9}}])
def test_content_may_be_a_list_and_the_last_chunk_may_have_no_choices(server, tmp_path, last):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}
    parts = [[thought, {"type": "text", "text": '{\n"a":'}], [{"type": "text", "text": " 1}"}]]
    end = f"data: {json.dumps(last)}\n\ndata: [DONE]\n\n".encode()
    server.replies = [(200, STREAM, events(*parts, end=end)), (200, JSON, plain(parts[0]))]
    assert ask(tmp_path, server.entry) == ('{\n"a": 1}', None)
    assert ask(tmp_path, server.entry) == ('{\n"a":', None)
