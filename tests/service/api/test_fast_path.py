"""The fast path answers exactly as the routes that it stands in for."""

from functools import partial
from itertools import product

from flask import Flask
from werkzeug.test import Client

from emerald_service.api.languages import in_the_readers_language
from tests.service.match import Match

QUERIES = ("", "?events_after=1&moves=none", "?after=2&limit=1", "?wait=x", "?wait=0&wait=0")
HEADERS = ({}, {"Accept": "text/plain", "Accept-Encoding": "gzip"}, {"If-None-Match": "*"})


def test_both_ways_give_the_same_reply(line, app_with):
    match, app = Match(line), app_with()
    made = match.moves(0)[0]
    match.move(0, made)
    requests = [("GET", "/view", None), ("GET", "/events", None)]
    requests += [("POST", "/actions", body) for body in (made, {"action": "pass"}, {"action": 1}, [])]
    fast, through_flask, statuses = (
        Client(app),
        Client(in_the_readers_language(partial(Flask.wsgi_app, app))),
        set(),
    )
    for (method, path, body), query, headers, token in product(
        requests, QUERIES, HEADERS, (match.tokens[0], "x", None)
    ):
        headers = headers | ({"Authorization": f"Bearer {token}"} if token else {})
        ours, theirs = (
            client.open(match.path + path + query, method=method, json=body, headers=headers)
            for client in (fast, through_flask)
        )
        assert (ours.status_code, dict(ours.headers), ours.data) == (
            theirs.status_code,
            dict(theirs.headers),
            theirs.data,
        )
        statuses.add(ours.status_code)
    assert statuses == {200, 304, 400, 401, 409, 422}
