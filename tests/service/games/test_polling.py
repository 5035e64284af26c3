"""ETags, long polls, the log and table talk."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import msgspec
import pytest

from emerald_service.store.keys import game_key
from tests.service.match import HOST, Match, ok, refused
from tests.support.held_poll import metric
from tests.support.table import Line
from tests.support.waiting import PATIENCE, wait_until


@pytest.fixture
def hold(house):
    """Send a GET with `wait=30`, and return its future reply once the server is holding it."""
    with ThreadPoolExecutor(20) as threads:

        def start(match, who, path="/view", **query):
            before = metric(house, "emerald_held_polls")
            reply = threads.submit(match.send, who, "GET", path, line=Line(house.url), wait=30, **query)
            wait_until(lambda: metric(house, "emerald_held_polls") > before, "the poll to be held")
            return reply

        yield start


def tagged(match, who, **query):
    return {"If-None-Match": match.send(who, "GET", "/view", **query).headers["ETag"]}


def test_an_unchanged_view_is_304_for_its_own_viewer_only(line):
    match = Match(line)
    for owner in (0, 1, None):
        for who in (0, 1, None):
            reply = match.send(who, "GET", "/view", headers=tagged(match, owner))
            assert (reply.status_code, bool(reply.content)) == ((304, False) if who == owner else (200, True))
            assert reply.headers["Cache-Control"] == "private, no-cache"
            assert reply.headers["Vary"] == (
                "Accept, Accept-Encoding, Authorization, Emerald-Invite, Origin, Accept-Language"
            )


def test_a_tag_is_known_in_a_list_and_after_a_proxy_has_weakened_it(line):
    match = Match(line)
    header = {"If-None-Match": f'"other", W/{tagged(match, 0)["If-None-Match"]}'}
    ok(match.send(0, "GET", "/view", headers=header), 304)


def test_the_tag_changes_with_anything_in_the_view(line):
    match = Match(line, 3, seated=2)
    for change in (lambda: match.join("Third"), lambda: match.say(1, "Hello"), lambda: match.move(0)):
        known = tagged(match, 0)
        change()
        ok(match.send(0, "GET", "/view", headers=known))
    assert match.view(0, headers=tagged(match, 0), events_after=0)["events"]


def test_a_poll_returns_when_the_version_differs_and_not_for_table_talk(line, hold):
    match = Match(line)
    version = match.view()["version"]
    assert match.view(wait=30, since=version + 1)["version"] == version
    polls = [hold(match, 1, since=version), hold(match, None), hold(match, 0, headers=tagged(match, 0))]
    ok(match.say(0, "Thinking"), 201)
    assert match.view(wait=0.2, since=version)["version"] == version
    match.move(0)
    assert [ok(poll.result())["version"] for poll in polls] == [version + 1] * 3


def test_a_poll_with_an_old_tag_is_not_held(line):
    match = Match(line)
    known = tagged(match, 1)
    match.move(0)
    assert never_held(match, 1, headers=known)["prompt"]


def never_held(match, who, path="/view", **query):
    started = time.monotonic()
    answer = match.get(who, path, wait=30, **query)
    assert time.monotonic() - started < 30
    return answer


def test_a_poll_for_a_prompt_sleeps_through_the_moves_of_others_and_brings_their_events(line, hold):
    match = Match(line, 3, seated=2)
    poll = hold(match, 1, until="prompt", events_after=0)
    match.join("Third")
    match.move(0)
    view = ok(poll.result())
    assert (view["prompt"]["kind"], view["events"]) == ("start-city", match.events(who=1))


def test_at_the_time_limit_the_view_comes_as_it_is(line):
    match, started = Match(line), time.monotonic()
    assert match.view(1, wait=0.3, until="prompt") == match.view(1)
    assert time.monotonic() - started >= 0.3
    ok(match.send(1, "GET", "/view", wait=0.05, headers=tagged(match, 1)), 304)


def test_the_end_of_the_game_releases_every_poll_and_later_ones_answer_at_once(line, hold):
    match = Match(line)
    poll = hold(match, None, until="prompt")
    end = ok(match.resign(0))
    assert ok(poll.result())["result"] == end["result"]
    assert never_held(match, 0, since=end["version"]) == end
    assert never_held(match, 0, "/events", after=end["last_seq"])["events"] == []


def test_a_poll_learns_that_its_seat_was_freed_or_its_game_deleted(line, hold):
    match = Match(line, seated=1)
    seated, watching = hold(match, 0, until="prompt"), hold(match, None, until="prompt")
    ok(match.send(HOST, "DELETE", "/seats/0"), 204)
    refused(seated.result(), "unauthorized")
    ok(match.send(HOST, "DELETE"), 204)
    refused(watching.result(), "not-found")


def test_a_commit_wakes_the_listeners_of_its_own_game_and_so_does_a_new_subscription(
    line, redis, services, monkeypatch
):
    monkeypatch.setattr(services.notifier, "_check", lambda keys: None)  # So only an announcement can wake.
    match, other = Match(line), Match(line)
    keys = {game_key(match.id), game_key(other.id)}
    with services.notifier.listener() as listener:
        services.notifier.watch(listener, dict.fromkeys(keys, 0))
        for _ in range(2):
            if (woken := listener.sleep(PATIENCE)) != keys:
                assert woken | listener.sleep(PATIENCE) == keys
            ok(match.say(0, "Ring"), 201)
            assert listener.sleep(PATIENCE) == {game_key(match.id)}
            redis.client_kill_filter(_type="pubsub")


def test_the_check_of_revisions_wakes_only_those_that_are_behind(line, services):
    current, behind = (services.games.load(Match(line).id).meta for _ in range(2))
    revisions = {game_key(current.id): current.revision, game_key(behind.id): behind.revision - 1}
    with services.notifier.listener() as listener:
        services.notifier.watch(listener, revisions)
        woken = set()
        wait_until(lambda: woken.update(listener.sleep(1)) or len(woken) == 2, "both to be subscribed")
        services.notifier._check(list(revisions))
        assert listener.sleep(0) == {game_key(behind.id)}


def test_a_poll_is_released_when_its_client_has_gone_but_not_by_its_next_request(line, house):
    match = Match(line)
    poll = f"GET {match.path}/view?wait=30 HTTP/1.1\r\nHost: test\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", house.port)) as staying:
        with socket.create_connection(("127.0.0.1", house.port)) as leaving:
            for connection in (staying, leaving):
                connection.sendall(poll)
            wait_until(lambda: metric(house, "emerald_held_polls") == 2, "the polls to be held")
            staying.sendall(b"GET /healthz HTTP/1.1\r\n")
        wait_until(lambda: metric(house, "emerald_held_polls") == 1, "one poll to be released", 25)
        version = match.move(0)["version"]
        reply = HTTPResponse(staying)
        reply.begin()
        assert json.load(reply)["version"] == version


def test_a_poll_finds_a_change_that_was_never_announced(line, redis, hold):
    match = Match(line)
    poll, started = hold(match, None), time.monotonic()
    match.view(wait=0.3)
    head = msgspec.msgpack.decode(redis.hget(game_key(match.id), "head"))
    changed = {"head": msgspec.msgpack.encode(head | {"version": 77, "revision": 77}), "revision": 77}
    redis.hset(game_key(match.id), mapping=changed)
    assert ok(poll.result())["version"] == 77
    assert time.monotonic() - started < 29


@pytest.mark.parametrize(
    "query",
    [{"wait": 31}, {"wait": "nan"}, {"since": "x"}, {"until": "dawn"}, {"since": [1, 2]}, {"seat": 1}],
)
def test_a_bad_query_is_named(line, query):
    refused(Match(line).send(0, "GET", "/view", **query), "invalid", next(iter(query)))


def test_the_log_is_read_in_pages_with_every_event_under_the_same_number_for_all(line):
    match = Match(line)
    match.deploy()
    whole = match.get(0, "/events")
    assert [event["seq"] for event in whole["events"]] == list(range(1, whole["last_seq"] + 1))
    assert match.get(0, "/events", after=3, limit=2)["events"] == whole["events"][3:5]
    assert match.get(0, "/events", after=999)["events"] == []
    assert [event["type"] for event in match.events()] == [event["type"] for event in whole["events"]]
    assert [event["identity"] for event in match.events("identity-dealt", 0)] == [
        match.view(0)["you"]["identity"],
        None,
    ]


@pytest.mark.parametrize("behind", [0, 1, 5, -3])
def test_a_move_brings_the_events_after_any_point(line, behind):
    match = Match(line, bots=["random"])
    after = match.view()["last_seq"] - behind
    assert match.move(0, events_after=after)["events"] == match.events(who=0)[after:]


def test_table_talk_wakes_a_poll_for_events_and_leaves_the_version_alone(line, hold):
    match, text = Match(line), " <b>Hi</b> \x1b[2J 你好\n"
    before = match.view()
    poll = hold(match, None, "/events", after=before["last_seq"])
    said = ok(match.say(1, text), 201)
    name, seq = before["seats"][1]["name"], before["last_seq"] + 1
    assert said == {"type": "message", "seat": 1, "name": name, "seq": seq, "text": text}
    assert ok(poll.result())["events"] == [said]
    assert (match.view()["version"], match.view()["last_seq"]) == (before["version"], said["seq"])


def test_a_message_keeps_its_writers_name_when_the_seat_passes_to_another(line):
    match = Match(line, 3, seated=0)
    match.join("Leaver")
    ok(match.say(0, "I resign in advance"), 201)
    ok(match.send(0, "DELETE", "/seats/0"), 204)
    match.join("Newcomer")
    assert [(said["seat"], said["name"]) for said in match.events("message")] == [(0, "Leaver")]


def test_players_can_talk_before_and_after_the_game(line):
    match = Match(line, seated=1)
    ok(match.say(0, "Anyone?"), 201)
    refused(match.say(0, " \n"), "invalid", "text")
    match.join("Second")
    ok(match.resign(1))
    ok(match.say(1, "Well played"), 201)
    first, second, *_, end, last = match.events()
    assert [one["type"] for one in (first, second, end, last)] == [
        "message",
        "game-started",
        "game-ended",
        "message",
    ]


def test_a_new_poll_reads_its_game_again_only_if_it_may_have_missed_a_change(line, services, monkeypatch):
    monkeypatch.setattr(services.notifier, "_check", lambda keys: None)
    match, notifier = Match(line), services.notifier
    key = game_key(match.id)
    read = {key: services.games.load(match.id).meta.revision}

    def is_woken_at_once():
        with notifier.listener() as newcomer:
            notifier.watch(newcomer, read)
            return bool(newcomer.sleep(0))

    with notifier.listener() as first:
        notifier.watch(first, read)
        assert first.sleep(PATIENCE)
        notifier.watch(first, read)
        assert not is_woken_at_once()
        match.move(0)
        wait_until(lambda: first.news, "the move to be announced")
        notifier.watch(first, read)
        assert is_woken_at_once()
