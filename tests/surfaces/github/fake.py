"""A stand-in for GitHub on loopback: comments and reviews with state, and git over HTTP."""

import base64
import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

REPOSITORY = "acme/shop"
BOT = "github-actions[bot]"
API = f"/api/v3/repos/{REPOSITORY}/"


class Fault(NamedTuple):
    """An answer given in place of the real one. Status 0 hangs up."""

    request: str  # a pattern for "METHOD path"
    status: int
    times: int = 1000
    headers: dict | None = None
    message: str = "Something went wrong"
    after_doing_it: bool = False


class FakeGitHub(ThreadingHTTPServer):
    def __init__(self, token):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.token = token
        self.login = BOT
        self.comments, self.reviews, self.faults = [], [], []
        self.requests = []  # "METHOD path"
        self.credentials = []  # every Authorization header that arrived
        self.repositories = {}  # "owner/name" to a bare repository; all are private
        self._last_id = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def add_comment(self, login, body):
        self._last_id += 1
        self.comments.append(
            {"id": self._last_id, "user": login and {"login": login}, "body": body}
        )
        return self.comments[-1]

    def review(self, login, state, commit, submitted_at=None):
        self.reviews.append(
            {
                "user": login and {"login": login},
                "state": state,
                "commit_id": commit,
                "submitted_at": submitted_at or f"2026-01-01T{len(self.reviews):06}Z",
            }
        )

    def fail(self, *args, **details):
        self.faults.append(Fault(*args, **details))

    def count(self, pattern):
        return sum(bool(re.match(pattern, request)) for request in self.requests)

    def take_fault(self, request):
        for index, fault in enumerate(self.faults):
            if fault.times and re.match(fault.request, request):
                self.faults[index] = fault._replace(times=fault.times - 1)
                return fault
        return None

    def answer(self, method, path, query, data):
        if method == "GET" and path in ("issues/7/comments", "pulls/7/reviews"):
            items = self.reviews if path.startswith("pulls") else self.comments
            size = min(int(query.get("per_page", [30])[0]), 100)
            page = int(query.get("page", [1])[0])
            link = f'<{self.url}/elsewhere?page={page + 1}>; rel="next"'
            more = {"Link": link} if page * size < len(items) else {}
            return 200, items[(page - 1) * size : page * size], more
        if method != "GET" and len(data["body"]) > 65_536:
            return 422, {"message": "Body is too long"}, {}
        if method == "POST" and path == "issues/7/comments":
            return 201, self.add_comment(self.login, data["body"]), {}
        for comment in self.comments:
            if method == "PATCH" and path == f"issues/comments/{comment['id']}":
                comment["body"] = data["body"]
                return 200, comment, {}
        return 404, {"message": "Not Found"}, {}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def serve(self):
        hub, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        credentials = self.headers.get_all("Authorization", [])
        hub.credentials += credentials
        path = url.path.removeprefix(API)
        hub.requests.append(f"{self.command} {path}")
        fault = hub.take_fault(hub.requests[-1])
        if not fault or fault.after_doing_it:
            if not url.path.startswith(API):
                return self.serve_git(url, body, credentials)
            answer = 401, {"message": "Bad credentials"}, {}
            if credentials == [f"Bearer {hub.token}"]:
                answer = hub.answer(
                    self.command, path, parse_qs(url.query), body and json.loads(body)
                )
        if fault:
            answer = fault.status, {"message": fault.message}, fault.headers or {}
        status, content, headers = answer
        return status and self.reply(status, headers.items(), json.dumps(content).encode())

    do_GET = do_POST = do_PATCH = serve

    def serve_git(self, url, body, credentials):
        basic = base64.b64encode(f"x-access-token:{self.server.token}".encode()).decode()
        name, rest = re.fullmatch(r"/([^/]+/[^/]+?)(?:\.git)?(/.*)", url.path).groups()
        if [value.lower() for value in credentials] != [f"basic {basic}".lower()]:
            return self.reply(400 if credentials[1:] else 403, [], b"")
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.repositories[name]),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "PATH_INFO": rest,
            "QUERY_STRING": url.query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        output = subprocess.check_output(
            ["git", "http-backend"], input=body, env=os.environ | variables
        )
        head, _, content = output.partition(b"\r\n\r\n")
        return self.reply(
            200, [line.split(": ", 1) for line in head.decode().split("\r\n")], content
        )

    def reply(self, status, headers, content):
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)
