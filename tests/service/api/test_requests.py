"""Bodies as people send them, requests through proxies, the operator's key, CORS and the metrics."""

import socket

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.service.match import HOST, Match, ok, refused
from tests.support.held_poll import metric
from tests.support.server import ONE_PROCESS
from tests.support.table import Line

BODY = '{"players": 2, "name": "Café 张"}'
PROXIED = {
    "X-Forwarded-For": "192.0.2.1, 198.51.100.7, 10.0.0.2",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example.org",
}


def post_raw(house, data, content_type=None):
    with requests.Session() as session:
        session.trust_env = False
        return session.post(f"{house.url}/v1/games", data, headers={"Content-Type": content_type})


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_body_works_with_any_content_type_and_a_byte_order_mark(house, content_type, encoding):
    assert ok(post_raw(house, f"\r\n{BODY}\r\n".encode(encoding), content_type), 201)["name"] == "Café 张"


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"players=2", "JSON object"),
        (b"{'players': 2}", "JSON object"),
        (b'{"players": 2,}', "trailing comma"),
        (b'{"players": NaN}', "JSON object"),
        (b'{"players": 1e999}', "out of range"),
        (b'{"players": ' + b"9" * 5000 + b"}", "out of range"),
        (b'{"players": 2, "name": "\\ud800"}', "JSON object"),
        (b"[2]", "in braces"),
        (b'{"players": 2, "name": "Caf\xe9"}', "UTF-8"),
        (BODY.encode("utf-16"), "UTF-8"),
        (b'{"name": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", "8 deep"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_a_malformed_body_is_told_what_to_change(house, data, advice):
    assert advice in refused(post_raw(house, data), "malformed")


def test_a_body_that_breaks_off_applies_nothing(house, line):
    match = Match(line)
    before = match.deploy()
    request = (
        f"POST {match.path}/actions/pass HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {match.tokens[0]}\r\n"
    )
    with socket.create_connection(("127.0.0.1", house.port)) as connection:
        connection.sendall(f"{request}Content-Length: 20\r\n\r\n".encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) == b"HTTP/1.1 400"
    assert match.view() == before


def test_what_a_caller_typed_comes_back_short_and_inert(line):
    detail = refused(line.send("POST", "/v1/games", {"players": 2, "\x1b[2J" + "x" * 5000: 1}), "invalid")
    assert detail.isprintable()
    assert len(detail) < 300


def test_an_unknown_route_or_method_is_a_problem_too(line):
    refused(line.send("GET", "/v2/games"), "not-found")
    refused(line.send("GET", "/v1//games"), "not-found")
    reply = line.send("PUT", "/v1/games")
    assert refused(reply, "method-not-allowed") == "Use GET or POST on this route."
    assert reply.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


@pytest.mark.parametrize(
    ("trusted", "site", "client"),
    [
        (None, None, "127.0.0.1"),
        ("10.0.0.0/8", None, "127.0.0.1"),
        ("127.0.0.1", "https://games.example.org", "10.0.0.2"),
        ("127.0.0.1 10.0.0.0/8", "https://games.example.org", "198.51.100.7"),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(app_with, redis, trusted, site, client):
    app = app_with(trusted_proxies=tuple((trusted or "").split()))
    created = app.test_client().post("/v1/games", json={"players": 2}, headers=PROXIED).json
    assert created["url"] == f"{site or 'http://localhost'}/games/{created['id']}"
    assert redis.keys("emerald:rate:*") == [f"emerald:rate:creates:{client}".encode()]


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("198.51.100.7:4711", "198.51.100.7"),
        ("::ffff:198.51.100.7", "198.51.100.7"),
        ("[2001:db8::1:2]:4711", "2001:db8::/64"),
        ("::5", "::/64"),
        ("192.0.2.1, {index}", "127.0.0.1"),
    ],
)
def test_an_allowance_belongs_to_an_address_however_it_is_written(app_with, redis, forwarded, client):
    app = app_with(trusted_proxies=("127.0.0.1",))
    app.test_client().post("/v1/games", json={"players": 2}, headers={"X-Forwarded-For": forwarded})
    assert redis.keys("emerald:rate:*") == [f"emerald:rate:creates:{client}".encode()]


@pytest.mark.parametrize(
    ("host", "site"),
    [("emerald_web:8000", "emerald_web:8000"), ("[::1]:80", "[::1]"), ("a.example/@b", "localhost")],
)
def test_the_url_has_the_host_that_was_asked_for(app_with, host, site):
    created = app_with().test_client().post("/v1/games", json={"players": 2}, headers={"Host": host}).json
    assert created["url"] == f"http://{site}/games/{created['id']}"


def test_a_server_with_an_operators_key_a_proxy_and_an_allowed_origin(start_server, store):
    env = {
        "EMERALD_OPERATOR_KEY": "open sésame",
        "EMERALD_TRUSTED_PROXIES": "127.0.0.1",
        "EMERALD_CORS_ORIGINS": "https://club.example.org",
    }
    line = Line(start_server(store.url, env=env, **ONE_PROCESS).url)
    for headers in ({}, {"Emerald-Operator-Key": "open sesame"}):
        refused(line.send("POST", "/v1/games", {"players": 2}, headers=headers), "unauthorized")
    key = {"Emerald-Operator-Key": "open sésame".encode()}
    created = ok(line.send("POST", "/v1/games", {"players": 2}, headers=key | PROXIED), 201)
    assert created["url"].startswith("https://games.example.org/games/")
    ok(line.send("POST", f"/v1/games/{created['id']}/seats", {"name": "Anyone"}), 201)

    club = {"Origin": "https://club.example.org"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "Idempotency-Key"}
    allowed = line.send("OPTIONS", "/v1/games", headers=club | asking).headers
    assert allowed["Access-Control-Allow-Headers"] == "Idempotency-Key"
    view = f"/v1/games/{created['id']}/view"
    for method, path in (("OPTIONS", "/v1/games"), ("GET", "/v1/games"), ("GET", view), ("GET", "/nowhere")):
        friend = line.send(method, path, headers=club).headers
        assert friend["Access-Control-Allow-Origin"] == "https://club.example.org"
        assert friend["Access-Control-Expose-Headers"] == "ETag, Retry-After"
        assert "Origin" in friend["Vary"].split(", ")
        stranger = line.send(method, path, headers={"Origin": "https://club.example.org.example.com"}).headers
        assert "Access-Control-Allow-Origin" not in stranger


@pytest.mark.parametrize(("origins", "allowed"), [((), None), (("*",), "*")])
def test_by_default_no_other_origin_is_allowed(app_with, origins, allowed):
    reply = (
        app_with(cors_origins=origins).test_client().get("/healthz", headers={"Origin": "https://a.example"})
    )
    assert reply.headers.get("Access-Control-Allow-Origin") == allowed


def test_the_metrics_add_up_over_web_processes_and_name_nothing_of_any_game(house, line):
    names = ("emerald_requests_total", "emerald_moves_total", "emerald_games_total")
    match = Match(line, seed="tell-tale", max_rounds=3)
    before = [metric(house, name) for name in names]
    for seat in (0, 1) * 4:  # A new connection each time, for either process to take.
        match.move(seat, match.view(seat, line=Line(house.url))["prompt"]["moves"][-1], line=Line(house.url))
    assert [metric(house, name) - count for name, count in zip(names, before, strict=True)] == [16 + 3, 8, 1]

    line.send("GET", f"/{match.tokens[HOST]}")
    text = line.send("GET", "/metrics").text
    assert "emerald_moves" in {family.name for family in text_string_to_metric_families(text)}
    assert 'emerald_requests_total{operation="make_move",status="200"}' in text
    for secret in (match.id, match.tokens[HOST], match.tokens[0], "tell-tale", "loyalist", "restorationist"):
        assert secret not in text
