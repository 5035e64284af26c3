"""Nothing is lost or doubled, whatever is resent, dropped or raced."""

import http.client
import json
from collections import Counter
from functools import partial

import pytest

from tests.service.match import HOST, Match, at_once, new_key, ok, refused
from tests.service.scripts import match_in_an_interrupt
from tests.support.waiting import wait_until

PLACE = {"action": "place-influence", "target": "city:rome", "cubes": 1}


def send_and_hang_up(house, path, body, headers, committed):
    """The server commits the request, and its reply is never read."""
    connection = http.client.HTTPConnection("127.0.0.1", house.port)
    connection.request("POST", path, json.dumps(body), headers)
    wait_until(committed, "the commit")
    connection.close()


def bearer(match, who):
    return {"Authorization": f"Bearer {match.tokens[who]}"}


def statuses(replies):
    return Counter(reply.status_code for reply in replies)


def test_a_move_whose_reply_was_dropped_is_applied_once_however_late_it_is_resent(house, line):
    match = Match(line, max_rounds=70)
    match.deploy()
    move = PLACE | {"prompt_id": match.view(0)["prompt"]["id"]}
    landed = partial(match.events, "influence-placed")
    send_and_hang_up(house, f"{match.path}/actions", move, bearer(match, 0), landed)

    assert match.move(0, move) == match.view(0)
    match.finish()
    assert match.move(0, move)["status"] == "finished"
    assert len(match.events("influence-placed")) == 1


def test_the_same_move_is_known_on_either_route_with_any_label_and_with_its_payment_filled_in(line):
    match = Match(line, setup={"first_seat": 0, "decks": [["contacts", "purse"], None]})
    match.deploy()
    move = PLACE | {"prompt_id": match.view(0)["prompt"]["id"]}
    view = match.move(0, move)
    [paid] = match.events("influence-placed")[0]["pay"]
    assert ok(match.send(0, "POST", "/actions/place-influence", move | {"label": "Again"})) == view
    assert match.move(0, move | {"pay": [paid]}) == view

    refused(match.post(0, move | {"pay": ["purse" if paid == "contacts" else "contacts"]}), "stale-prompt")
    refused(match.post(0, move | {"target": "city:paris"}), "stale-prompt")
    refused(match.post(1, move), "stale-prompt")
    assert match.view(0) == view


def test_a_move_without_a_prompt_id_answers_whichever_prompt_is_open(line):
    match = Match(line)
    match.deploy()
    match.move(0, {"action": "pass"})
    assert match.move(0, {"action": "pass"})["waiting_for"] == [1]


def test_an_answer_to_an_interrupt_can_be_resent_but_not_changed_while_others_think(line):
    match = match_in_an_interrupt(line)
    [spoil] = [move for move in match.moves(2) if move["action"] == "reveal-double-agent"]
    decline = {"action": "decline", "prompt_id": spoil["prompt_id"]}
    view = match.move(2, decline)
    assert match.move(2, decline) == view
    refused(match.post(2, spoil), "not-your-turn")


def test_of_racing_moves_one_lands(house, line):
    match = Match(line, max_rounds=200)
    match.deploy()
    for _ in range(6):
        before = match.view()
        seat = before["waiting_for"][0]
        replies = at_once(
            house.url, *(partial(post_by, match, seat, move) for move in match.moves(seat)[-6:])
        )
        assert statuses(replies) == {200: 1, 409: len(replies) - 1}
        assert match.view()["version"] == before["version"] + 1


def post_by(match, seat, move, line):
    return match.post(seat, move, line=line)


def test_racing_copies_of_one_move_all_succeed_and_it_lands_once(house, line):
    match = Match(line)
    match.deploy()
    move = PLACE | {"prompt_id": match.view(0)["prompt"]["id"]}
    assert statuses(at_once(house.url, *[partial(post_by, match, 0, move)] * 8)) == {200: 8}
    assert len(match.events("influence-placed")) == 1


@pytest.mark.parametrize("attempt", range(4))
def test_four_seats_answer_one_interrupt_at_once_and_all_land(house, line, attempt):
    match = match_in_an_interrupt(line)
    moves = {seat: max(match.moves(seat), key=lambda move: move["action"]) for seat in range(1, 5)}
    replies = at_once(house.url, *(partial(post_by, match, seat, move) for seat, move in moves.items()))
    assert statuses(replies) == {200: 4}
    assert sorted(event["seat"] for event in match.events("interrupt-answered")) == [1, 2, 3, 4]
    assert len(match.events("attempt-failed")) == 1


def test_racing_joins_get_one_seat_each_and_deal_once(house, line):
    match = Match(line, 5, seated=0)
    replies = at_once(
        house.url, *[lambda line: match.send(None, "POST", "/seats", {"name": "Me"}, line)] * 12
    )
    assert statuses(replies) == {201: 5, 409: 7}
    for joined in (reply.json() for reply in replies if reply.ok):
        assert (
            ok(line.send("GET", f"{match.path}/view", token=joined["token"]))["you"]["seat"] == joined["seat"]
        )
    assert len(match.events("game-started")) == 1


def test_a_crowd_of_messages_loses_none_of_them_and_no_move(house, line):
    match = Match(line)
    talk = [lambda line, n=n: match.say(n % 2, f"Message {n}", line=line) for n in range(30)]
    *said, moved = at_once(house.url, *talk, partial(post_by, match, 0, match.moves(0)[0]))
    assert (statuses(said), moved.status_code) == ({201: 30}, 200)
    assert sorted((reply.json() for reply in said), key=lambda event: event["seq"]) == match.events("message")


def test_a_delete_that_races_the_last_join_has_one_outcome(house, line):
    for _ in range(8):
        match = Match(line, seated=1)
        deleted, joined = at_once(
            house.url,
            partial(match.send, HOST, "DELETE", "", None),
            partial(match.send, None, "POST", "/seats", {"name": "Second"}),
        )
        outcome = deleted.status_code, joined.status_code, match.send(None, "GET").status_code
        assert outcome in ((204, 404, 404), (409, 201, 200))


def test_a_create_whose_reply_was_dropped_makes_one_game(house, line):
    key, body = new_key(), {"players": 2, "name": "Once"}

    def games():
        return ok(line.send("GET", "/v1/games"))["games"]

    send_and_hang_up(house, "/v1/games", body, key, games)
    created = ok(line.send("POST", "/v1/games", body, headers=key), 201)
    assert [game["id"] for game in games()] == [created["id"]]
    refused(line.send("POST", "/v1/games", body | {"players": 3}, headers=key), "invalid", "Idempotency-Key")
    ok(line.send("DELETE", f"/v1/games/{created['id']}", token=created["host_token"]), 204)


def test_racing_copies_of_a_create_get_one_game_with_one_seed_and_the_same_secrets(house, line, redis):
    key, body = new_key(), {"players": 2, "private": True}
    replies = at_once(house.url, *[lambda line: line.send("POST", "/v1/games", body, headers=key)] * 8)
    assert statuses(replies) == {201: 8}
    assert len({reply.text for reply in replies}) == redis.zcard("emerald:{index}:live") == 1


def test_a_join_whose_reply_was_dropped_takes_one_seat_even_if_it_was_the_last(house, line):
    match, key = Match(line, seated=1), new_key()
    send_and_hang_up(house, f"{match.path}/seats", {"name": "Me"}, key, lambda: match.view()["waiting_for"])
    joined = ok(match.send(None, "POST", "/seats", {"name": "Me"}, headers=key), 201)
    assert ok(line.send("GET", f"{match.path}/view", token=joined["token"]))["you"]["seat"] == 1
    refused(match.send(None, "POST", "/seats", {"name": "You"}, headers=key), "invalid", "Idempotency-Key")


def test_a_resent_join_does_not_revive_a_freed_seat(line):
    match, key = Match(line, seated=0), new_key()
    joined = ok(match.send(None, "POST", "/seats", {"name": "Me"}, headers=key), 201)
    ok(match.send(HOST, "DELETE", "/seats/0"), 204)
    assert ok(match.send(None, "POST", "/seats", {"name": "Me"}, headers=key), 201) == joined
    refused(line.send("GET", match.path, token=joined["token"]), "unauthorized")


def test_a_message_whose_reply_was_dropped_is_said_once(house, line):
    match, key = Match(line), new_key()
    said = partial(match.events, "message")
    send_and_hang_up(house, f"{match.path}/messages", {"text": "Hello"}, key | bearer(match, 0), said)
    assert [ok(match.say(0, "Hello", headers=key), 201)] == said()
    refused(match.say(0, "Goodbye", headers=key), "invalid", "Idempotency-Key")


def test_a_resent_bot_or_removal_is_done_once(line):
    match, key = Match(line, 3, seated=1), new_key()
    for _ in range(2):
        assert ok(match.send(HOST, "POST", "/bots", {"bot": "random"}, headers=key), 201)["seat"] == 1
    ok(match.send(HOST, "DELETE", "/seats/0", headers=key), 204)
    match.join("Newcomer")
    ok(match.send(HOST, "DELETE", "/seats/0", headers=key), 204)
    assert [seat["name"] for seat in match.get(None)["seats"]] == ["Newcomer", "Pickman", None]


def test_a_key_is_bound_to_its_route_its_game_and_its_sender(line):
    one, other = Match(line, seated=1), Match(line, seated=1)
    for match in (one, other):
        match.tokens[1] = ok(match.send(None, "POST", "/seats", {"name": "Me"}, headers=one.key), 201)[
            "token"
        ]
    assert len({one.tokens[1], other.tokens[1], one.tokens[HOST]}) == 3
    assert [ok(one.say(seat, "Me", headers=one.key), 201)["seat"] for seat in (0, 1)] == [0, 1]
    assert len(one.events("message")) == 2


@pytest.mark.parametrize("key", ["", "x" * 15, "x" * 256])
def test_a_key_that_is_too_short_to_be_secret_or_too_long_is_refused(line, key):
    reply = line.send("POST", "/v1/games", {"players": 2}, headers={"Idempotency-Key": key})
    refused(reply, "invalid", "Idempotency-Key")
