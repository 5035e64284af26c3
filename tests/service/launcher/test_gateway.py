"""The gateway says on the wire what gunicorn's own WSGI layer would."""

import http.client
import json
import socket
from itertools import product

import pytest

from tests.engine.playing import FIXTURES
from tests.service.match import Match
from tests.support.server import ONE_PROCESS, Server
from tests.support.waiting import PATIENCE

PASS = b'{"action": "pass"}'
JSON = "Content-Type: application/json"
BODIES = (
    ([JSON, f"Content-Length: {len(PASS)}"], PASS),
    ([JSON, "Transfer-Encoding: chunked"], b"%x\r\n%s\r\n0\r\n\r\n" % (len(PASS), PASS)),
    (["Content-Type: text/plain", "Content-Length: 1"], b"x"),
    ([], b""),
)
HEADERS = (
    [],
    ["Accept-Encoding: br", "accept-encoding: gzip", "Accept-Encoding: deflate", "Accept: text/plain"],
    ["If-None-Match: *"],
    ["If_None_Match: *"],
    ["Authorization: Bearer \xe9"],
)


@pytest.fixture(scope="module")
def logging_server(tmp_path_factory, store):
    """With an access log, every request takes gunicorn's way."""
    options = {"args": ["--access-log"], "env": {"EMERALD_EDITIONS": FIXTURES}, **ONE_PROCESS}
    with Server(tmp_path_factory.mktemp("logging"), store.url, **options) as running:
        yield running


def request(match, method, path, headers=(), body=b"", version="1.1"):
    first = [f"{method} {match.path}{path} HTTP/{version}", "Host: x"]
    lines = [*first, f"Authorization: Bearer {match.tokens[0]}", *headers, "", ""]
    return "\r\n".join(lines).encode("latin-1") + body


def replies(server, sent):
    """Send it all at once, and read the replies until the server closes the connection."""
    found = []
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(sent)
        with connection.makefile("rb") as stream:
            while status := stream.readline():
                headers = http.client.parse_headers(stream)
                body = stream.read(int(headers.get("Content-Length", 0)))
                found.append((int(status.split()[1]), dict(headers), body))
    return found


def test_requests_sent_back_to_back_get_the_same_replies_either_way(line, house, logging_server):
    match = Match(line)
    paths = ("/view", "/events?after=1", "/view?wait=x")
    sent = [request(match, "GET", path, headers) for path, headers in product(paths, HEADERS)]
    sent += [request(match, "POST", "/actions", *body) for body in BODIES]
    sent += [request(match, "GET", "/view", *BODIES[0])]  # Its body is never read.
    sent += [request(match, "GET", "/view", ["Connection: close"])]

    ours, theirs = (replies(server, b"".join(sent)) for server in (house, logging_server))

    assert len(ours) == len(sent)
    assert {status for status, _, _ in ours} >= {200, 304, 400, 401, 422}
    assert ours[-1][1]["Connection"] == "close"
    for (status, headers, body), expected in zip(ours, theirs, strict=True):
        assert "Server" not in headers
        ignored = {"Server": "", "Connection": "", "Date": ""}
        assert (status, headers | ignored, body) == (expected[0], expected[1] | ignored, expected[2])
        assert headers["Date"].endswith(" GMT")


def test_a_client_that_asks_whether_to_continue_is_told_to(line, house):
    match = Match(line)
    move = json.dumps(match.moves(0)[0]).encode()
    headers = [JSON, f"Content-Length: {len(move)}", "Expect: 100-continue", "Connection: close"]
    answers = replies(house, request(match, "POST", "/actions", headers, move))
    assert [status for status, _, _ in answers] == [100, 200]


def test_an_http_1_0_client_is_told_that_its_connection_is_kept(line, house):
    match = Match(line)
    kept, last = (
        request(match, "GET", "/view", headers, version="1.0") for headers in (["Connection: keep-alive"], [])
    )
    assert [headers["Connection"] for _, headers, _ in replies(house, kept + last)] == ["keep-alive", "close"]
