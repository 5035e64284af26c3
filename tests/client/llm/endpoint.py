"""A chat-completions endpoint on loopback, whose model picks the first option that it is shown."""

import json
import re
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

KEY = "sk-a-key-that-must-not-be-written"


def first_option(messages):
    question = messages[1]["content"].split("\n\n")[-2]
    return "MOVE: " + re.search(r"^- (\S+?)(?:: |$)", question, re.MULTILINE)[1]


class Endpoint(ThreadingHTTPServer):
    """`script` is used up first: a reply's text, an HTTP status, or seconds to stall as a float."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.script = [], []
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, key, body):
        if key != KEY:
            return 401, {"error": {"message": f"Incorrect API key provided: {key}"}}
        if body["model"] != "org/tiny:1b":
            return 404, {"error": {"message": "No such model."}}
        messages = body["messages"]
        if messages[-1]["content"].endswith("ready"):
            reply = "ready"
        else:
            self.requests.append(messages)
            reply = self.script.pop(0) if self.script else first_option(messages)
        if isinstance(reply, float):
            time.sleep(reply)
            reply = 500
        if isinstance(reply, int):
            return reply, {"error": {"message": "Not now."}}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
        return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 5}}

    def handle_error(self, request, client_address):
        """A client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, answer = self.server.answer(self.headers["Authorization"].removeprefix("Bearer "), body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *args):
        pass
