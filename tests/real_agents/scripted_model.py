"""One model that plays a list of steps, in the four wire formats that the agents speak.

A step is {"text": ...} or {"tool": NAME, "arguments": ...}. Run as a program inside a fresh network
namespace, this raises loopback, serves the steps while a command runs, and saves the requests.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8808  # the namespace is the test's own, so it is always free
URL = f"http://127.0.0.1:{PORT}"
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


def anthropic(step, call_id):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if "tool" in step:
        block = {"type": "tool_use", "id": call_id, "name": step["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["arguments"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]}
    message = {"id": f"msg_{call_id}", "role": "assistant", "model": "m", "usage": usage}
    reason = "tool_use" if "tool" in step else "end_turn"
    return [
        {"type": "message_start", "message": message | {"type": "message", "content": []}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(step, call_id):
    if "text" in step:
        content = [{"type": "output_text", "text": step["text"]}]
        item = {"type": "message", "role": "assistant", "content": content}
    elif isinstance(step["arguments"], str):
        item = {"type": "custom_tool_call", "name": step["tool"], "input": step["arguments"]}
    else:
        namespace, _, name = step["tool"].rpartition(".")
        item = {"type": "function_call", "name": name, "arguments": json.dumps(step["arguments"])}
        item |= {"namespace": namespace} if namespace else {}
    return [
        {"type": "response.output_item.done", "item": item | {"call_id": call_id}},
        {"type": "response.completed", "response": {"id": f"resp_{call_id}"}},
    ]


def google(step, call_id):
    call = {"name": step.get("tool"), "args": step.get("arguments")}
    content = {"role": "model", "parts": [step if "text" in step else {"functionCall": call}]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


def chat(step, call_id):
    if "text" in step:
        return [{"choices": [{"delta": {"content": step["text"]}, "finish_reason": "stop"}]}, None]
    function = {"name": step["tool"], "arguments": json.dumps(step["arguments"])}
    delta = {"tool_calls": [{"index": 0, "id": call_id, "type": "function", "function": function}]}
    return [{"choices": [{"delta": delta, "finish_reason": "tool_calls"}]}, None]


_WIRES = {
    "/v1/messages": anthropic,
    "/v1/responses": responses,
    ":streamGenerateContent": google,
    "/v1/chat/completions": chat,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        wire = next((wire for end, wire in _WIRES.items() if path.endswith(end)), None)
        if wire is None:
            self.send_error(404)
            return
        steps, requests = self.server.steps, self.server.requests
        step = {"text": "Nothing more."}
        if request.get("tools"):  # one with none only asks for a title
            step = next(iter(steps[len(requests) :]), step)
            requests.append(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in wire(step, f"call_{len(requests)}"):
            name = f"event: {event['type']}\n" if event and "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event) if event else '[DONE]'}\n\n".encode())

    def log_message(self, *args):
        pass


def main(script, log, *command):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("This is no network namespace with nothing but loopback.")
    with socket.socket() as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    server.steps, server.requests = json.loads(Path(script).read_text()), []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    status = subprocess.run(command, stdin=subprocess.DEVNULL).returncode
    Path(log).write_text(json.dumps(server.requests))
    return status


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
