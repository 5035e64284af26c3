"""A view sent as its difference from the caller's last one. The replies are decoded as RFC 9842 says."""

from base64 import b64encode
from hashlib import sha256
from itertools import pairwise

import pytest
import zstandard

from emerald_service.api.sent_views import SentViews
from tests.service.match import HOST, Match, refused


def name_of(body):
    return f":{b64encode(sha256(body).digest()).decode()}:"


def offering(body, accepted="gzip, dcz"):
    return {"Accept-Encoding": accepted, "Available-Dictionary": name_of(body)}


def kept_view(match, who, headers=None):
    return match.send(who, "GET", "/view", headers=offering(b"") | (headers or {})).content


def coding(match, who, headers):
    return match.send(who, "GET", "/view", headers=headers).headers["Content-Encoding"]


@pytest.fixture
def match(line):
    match = Match(line)
    match.deploy()
    return match


def test_each_view_is_a_small_delta_of_the_one_before(match):
    last = kept_view(match, 0)
    for request in (("GET", "/view"), ("POST", "/actions/pass"), ("POST", "/actions", {"action": "pass"})):
        reply = match.send(0, *request, headers=offering(last))
        assert reply.content[:40] == b"\x5e\x2a\x4d\x18\x20\0\0\0" + sha256(last).digest()
        dictionary = zstandard.ZstdCompressionDict(last, zstandard.DICT_TYPE_RAWCONTENT)
        last = zstandard.ZstdDecompressor(dictionary).decompress(reply.content[40:])
        whole = match.send(0, "GET", "/view")
        assert last == whole.content and len(reply.content) < int(whole.headers["Content-Length"]) / 2
        assert [
            reply.headers.get(name) for name in ("Content-Encoding", "Cache-Control", "Vary", "ETag")
        ] == [
            "dcz",
            "no-store",
            "Accept-Encoding, Available-Dictionary",
            None,
        ]


def test_nobody_else_can_test_a_guess_at_a_seats_view(match):
    secret = kept_view(match, 0)
    assert [coding(match, who, offering(secret)) for who in (1, HOST, None, 0)] == ["gzip"] * 3 + ["dcz"]


def test_nobody_can_test_a_guess_at_a_private_game_through_a_public_one(line, match):
    private = Match(line, private=True)
    secret = kept_view(private, None, private.invite)
    assert coding(match, None, offering(secret)) == "gzip"
    assert coding(private, None, offering(secret) | private.invite) == "dcz"


def test_a_view_goes_whole_unless_a_delta_is_both_accepted_and_possible(match):
    last = kept_view(match, 0)
    for headers in (
        offering(b"never sent"),
        offering(last, "gzip"),
        offering(last, "gzip, dcz;q=0"),
        offering(last) | {"Available-Dictionary": "nonsense"},
        {"Accept-Encoding": "gzip, dcz"},
    ):
        assert match.send(0, "GET", "/view", headers=headers).content == last


def test_an_etag_and_a_refusal_come_as_they_always_do(match):
    last, tag = kept_view(match, 0), match.send(0, "GET", "/view").headers["ETag"]
    assert match.send(0, "GET", "/view", headers=offering(last) | {"If-None-Match": tag}).status_code == 304
    too_many = {"action": "place-influence", "target": "city:rome", "cubes": 99}
    refused(match.post(0, too_many, headers=offering(last)), "illegal-move")
    assert coding(match, 0, offering(last)) == "dcz"


def test_a_caller_keeps_one_view_and_the_oldest_go_when_room_runs_out():
    sent = SentViews(most_bytes=3500)

    def exchange(caller, earlier, body):
        return sent.exchange(
            {"HTTP_AUTHORIZATION": caller, "HTTP_AVAILABLE_DICTIONARY": name_of(earlier)}, body
        )

    views = [bytes([number]) * 1000 for number in range(6)]
    for caller in "abcd":
        exchange(caller, b"", views[0])
    for earlier, body in pairwise(views):
        assert exchange("d", earlier, body) == earlier
    assert [exchange(caller, views[0], b"{}") for caller in "abcd"] == [None, views[0], views[0], None]
