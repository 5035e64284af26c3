"""What one client can make the server compute or store is bounded."""

import time
from functools import partial

from tests.service.match import Match, at_once, ok, refused


def test_a_huge_list_is_refused_by_its_size_and_a_long_one_at_its_first_fault(line):
    match = Match(line)
    assert "1000 fields" in refused(
        match.post(0, {"action": "move-markers", "arrows": [0] * 40_000}), "too-large"
    )
    detail = refused(match.post(0, {"action": "move-markers", "arrows": [0] * 900}), "invalid", "arrows[0]")
    assert detail == "arrows[0]: Give an object, in braces."
    detail = refused(match.post(0, {"action": "pass"} | {f"f{n}": 0 for n in range(900)}), "invalid", "f0")
    assert detail.count("Unknown") == 1


def test_leaving_and_joining_again_gives_no_more_talk_and_cannot_go_on_for_ever(line, app_with):
    match, client = Match(line, seated=0), app_with(max_messages=3, max_joins=3).test_client()
    said = []
    for _ in range(3):
        token = client.post(f"{match.path}/seats", json={"name": "Again"}).json["token"]
        headers = {"Authorization": f"Bearer {token}"}
        said += [
            client.post(f"{match.path}/messages", json={"text": "Hi"}, headers=headers) for _ in range(2)
        ]
        client.delete(f"{match.path}/seats/0", headers=headers)
    assert [reply.status_code for reply in said] == [201] * 3 + [403] * 3
    assert "3 joins" in client.post(f"{match.path}/seats", json={"name": "Again"}).json["detail"]


def test_talk_is_limited_by_its_size_on_the_wire(line, app_with):
    match, client = Match(line), app_with(max_talk_bytes=100).test_client()

    def say(seat, text):
        headers = {"Authorization": f"Bearer {match.tokens[seat]}"}
        return client.post(f"{match.path}/messages", json={"text": text}, headers=headers).status_code

    assert [say(0, "a" + "\x01" * 20), say(0, "a" * 90), say(0, "a" * 9), say(1, "a" * 90)] == [
        403,
        201,
        403,
        201,
    ]


def test_a_burst_of_talk_is_spaced_out(house, line):
    match, began = Match(line), time.monotonic()
    replies = at_once(house.url, *[partial(match.send, 0, "POST", "/messages", {"text": "Hi"})] * 11)
    assert time.monotonic() - began >= 10 / 50
    assert len({ok(reply, 201)["seq"] for reply in replies}) == 11


def test_the_limit_on_bursts_is_a_setting_that_its_refusal_names(line, redis, app_with):
    match = Match(line)
    redis.set(f"emerald:pace:{match.id}:talk", (redis.time()[0] + 600) * 10**6)

    def say(**settings):
        headers = {"Authorization": f"Bearer {match.tokens[0]}"}
        return (
            app_with(**settings)
            .test_client()
            .post(f"{match.path}/messages", json={"text": "Hi"}, headers=headers)
        )

    assert "The limit is 7 such requests a second" in say(burst_per_second=7).json["detail"]
    assert say(burst_per_second=0).status_code == 201


def test_a_burst_of_new_tokens_holds_back_only_the_seat_that_asks(line, redis):
    match = Match(line)
    redis.set(f"emerald:pace:{match.id}:token:0", (redis.time()[0] + 600) * 10**6)
    refused(match.send(0, "POST", "/seats/0/token"), "rate-limited")
    ok(match.say(1, "Hi"), 201)
    ok(match.send(1, "POST", "/seats/1/token"), 201)


def test_an_address_has_its_share_of_live_games_and_gets_it_back(line, redis, app_with):
    client = app_with(max_live_games_per_address=2, keep_open_seconds=1000).test_client()

    def create(address="2001:db8::1", **options):
        return client.post("/v1/games", json={"players": 2, **options}, environ_base={"REMOTE_ADDR": address})

    def host(game, method, path=""):
        assert line.send(method, f"/v1/games/{game['id']}{path}", token=game["host_token"]).ok

    def expire(game):
        redis.delete(*redis.keys(f"*{game['id']}*"))
        [entry] = [
            one for one in redis.zrange("emerald:{index}:reviews", 0, -1) if game["id"].encode() in one
        ]
        redis.zadd("emerald:{index}:reviews", {entry: 0})

    waiting, playing = create().json, create(bots=["random"]).json
    ok(line.send("POST", f"/v1/games/{playing['id']}/seats", {"name": "Ada"}), 201)
    assert create("2001:db8:1::1").status_code == 201
    ways = (
        partial(host, waiting, "DELETE"),
        partial(host, playing, "POST", "/abort"),
        lambda: expire(newest[-1]),
    )
    newest = []
    for make_room in ways:
        assert "2 unfinished games" in create("2001:db8::2").json["detail"]
        make_room()
        newest.append(create().json)
        assert newest[-1]["status"] == "open"
