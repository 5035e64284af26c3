"""Names, new tokens, replaced and removed players, aborts and rematches."""

from functools import partial

import pytest

from emerald_engine.record import load_record, verify
from tests.service.match import HOST, Match, account, at_once, new_key, ok, rated_match, refused

DAY = 86_400


@pytest.mark.parametrize(
    "name", ["\u200b", "\u3164", "\u2800 \u2060", "\ufe0f", "\u0301", "\U000e0041"], ids=ascii
)
def test_a_name_that_shows_as_nothing_is_refused(line, name):
    assert "nothing" in refused(
        Match(line, seated=0).send(None, "POST", "/seats", {"name": name}), "invalid", "name"
    )


def test_names_that_look_alike_are_numbered(line):
    match = Match(line, 5, seated=0)
    for name in ("Jabez Wilson", "Ada", "a\u200bda", "ADA (2)"):
        match.join(name)
    assert ok(match.send(HOST, "POST", "/bots", {"bot": "random"}), 201)["name"] == "Jabez Wilson"
    names = [seat["name"] for seat in match.view()["seats"]]
    assert names == ["Jabez Wilson (guest)", "Ada", "a\u200bda (2)", "ADA (2) (2)", "Jabez Wilson"]


def test_the_players_of_a_private_game_can_pass_on_an_invite(line):
    match = Match(line, seated=1, private=True)
    invite = {"Emerald-Invite": match.get(0)["invite"]}
    assert "invite" not in match.get(None, headers=invite)
    refused(Match(line, private=True).send(None, "GET", headers=invite), "unauthorized")
    ok(match.send(None, "POST", "/seats", {"name": "Friend"}, headers=invite), 201)


def lost_seat(reply, code):
    refused(reply, code)
    return reply.json().get("reason")


def test_a_seat_gets_a_new_token_quietly_even_if_the_reply_is_lost(line):
    match, key = Match(line), new_key()
    before = match.view()
    first, again = (ok(match.send(0, "POST", "/seats/0/token", headers=key), 201) for _ in range(2))
    assert first == again
    assert lost_seat(match.send(0, "GET", "/view"), "unauthorized") == "replaced"
    refused(match.send(0, "POST", "/seats/0/token", headers=new_key()), "unauthorized")
    refused(match.send(1, "POST", "/seats/0/token"), "forbidden")
    assert (match.view()["version"], match.view()["last_seq"]) == (before["version"], before["last_seq"])
    match.tokens[0] = first["token"]
    match.move(0)


def test_the_host_hands_an_absent_players_seat_to_a_replacement(line, redis):
    match, gone, key = Match(line, seated=0, idle_seconds=60), account(line, "Gone"), new_key()
    match.join_by_key(gone)
    refused(match.send(HOST, "POST", "/seats/1/token"), "not-started")
    match.join("Here")
    assert "has 1m left" in refused(match.send(HOST, "POST", "/seats/0/token"), "forbidden")
    match.age(redis, 61)
    assert "not waiting" in refused(match.send(HOST, "POST", "/seats/1/token"), "forbidden")
    refused(match.send(HOST, "POST", "/seats/2/token"), "not-found")
    first, again = (ok(match.send(HOST, "POST", "/seats/0/token", headers=key), 201) for _ in range(2))
    assert first == again
    assert [event["seat"] for event in match.events("token-replaced", 1)] == [0]
    assert match.view(0)["you"] is None
    assert lost_seat(match.post(0, {"action": "pass"}), "forbidden") == "replaced"
    assert ok(line.send("GET", "/v1/me/games", token=gone))["games"] == []
    match.tokens[0] = first["token"]
    match.move(0)


def test_a_player_who_was_removed_from_the_lobby_is_told_so(line):
    match = Match(line, 4, seated=2, private=True)
    match.join_by_key(account(line, "Ada"))
    for who, seat in ((HOST, 0), (1, 1), (HOST, 2)):
        ok(match.send(who, "DELETE", f"/seats/{seat}"), 204)
    reasons = [lost_seat(match.send(seat, "GET", "/view"), "unauthorized") for seat in range(3)]
    assert reasons == ["removed", None, "removed"]


def test_any_player_may_remove_another_a_day_after_the_host_could(line, redis):
    match = Match(line, 4, idle_seconds=60)
    ok(match.resign(3))
    match.age(redis, DAY + 30)
    assert "Without the host" in refused(match.send(1, "DELETE", "/seats/0"), "forbidden")
    match.age(redis, 31)
    refused(match.send(3, "DELETE", "/seats/0"), "forbidden")
    ok(match.send(1, "DELETE", "/seats/0"), 204)
    assert match.view(0)["seats"][0]["resigned"]
    assert lost_seat(match.post(0, {"action": "pass"}), "not-your-turn") == "removed"


def test_the_host_may_abort_until_every_seat_has_had_a_turn(line):
    refused(Match(line, seated=1).send(HOST, "POST", "/abort"), "not-started")
    early, late = Match(line), Match(line)
    for match, turns in ((early, 1), (late, 2)):
        match.deploy()
        for seat in range(turns):
            match.move(seat)
    refused(late.send(HOST, "POST", "/abort"), "already-started")
    view, again = (ok(early.send(HOST, "POST", "/abort")) for _ in range(2))
    assert view == again
    assert (view["status"], view["result"]["reason"], view["result"]["winners"]) == (
        "finished",
        "aborted",
        [],
    )
    assert early.get(None)["result"] == early.get(None, "/replay")["result"] == view["result"]
    verify(load_record(early.send(None, "GET", "/record").content))


def test_there_is_one_rematch_whoever_asks(house, line):
    options = {"name": "Again", "max_rounds": 1, "private": True, "takebacks": True, "edition": "frozen"}
    match = Match(line, 3, bots=["random"], seed=1, **options)
    refused(match.send(0, "POST", "/rematch"), "not-finished")
    match.finish()
    asks = [partial(match.send, seat, "POST", "/rematch", None) for seat in (0, 1, 0, 1)]
    replies = [ok(reply, 201) for reply in at_once(house.url, *asks)]
    assert replies[:2] == replies[2:]
    assert {reply["id"] for reply in replies} == {match.get(0)["rematch"]}
    assert len(match.events("rematch-offered")) == 1

    old = match.get(HOST)
    match.path = f"/v1/games/{old['rematch']}"
    refused(match.send(0, "GET"), "unauthorized")
    match.tokens |= {reply["seat"]: reply["token"] for reply in replies}
    new = match.get(HOST)
    assert new == new | options | {"seats": old["seats"], "status": "playing", "rigged": False}
    assert match.finish()["you"]


def test_a_rated_rematch_waits_for_everyone_to_agree(line):
    ada, bob = account(line, "Ada"), account(line, "Bob")
    match = rated_match(line, ada, bob)
    ok(match.resign(0))
    asked = ok(match.send(1, "POST", "/rematch"), 201)
    path = f"/v1/games/{asked['id']}"
    waiting = ok(line.send("GET", path, token=asked["token"]))
    assert (waiting["status"], waiting["reserved"], waiting["your_seat"]) == ("open", ["Ada"], asked["seat"])
    agreed = ok(match.send(0, "POST", "/rematch"), 201)
    for token in (agreed["token"], ada):
        started = ok(line.send("GET", path, token=token))
        assert (started["status"], started["rated"], started["your_seat"]) == (
            "playing",
            True,
            agreed["seat"],
        )


def test_asking_for_a_rematch_again_does_not_undo_a_new_token(line):
    match = rated_match(line, account(line, "Ada"), bots=["random"])
    ok(match.resign(0))
    asked = ok(match.send(0, "POST", "/rematch"), 201)
    path = f"/v1/games/{asked['id']}"
    new = ok(line.send("POST", f"{path}/seats/0/token", token=asked["token"]), 201)["token"]
    ok(match.send(0, "POST", "/rematch"), 201)
    assert [line.send("GET", path, token=token).status_code for token in (asked["token"], new)] == [401, 200]


def test_where_creating_needs_the_operators_key_so_does_a_rematch_with_no_account(line, app_with):
    guests, members = Match(line), Match(line, seated=0, bots=["random"])
    members.join_by_key(account(line, "Ada"))
    client = app_with(operator_key="sesame").test_client()

    def ask(match, **headers):
        ok(match.resign(0))
        headers["Authorization"] = f"Bearer {match.tokens[0]}"
        return client.post(f"{match.path}/rematch", headers=headers).status_code

    assert [ask(members), ask(guests), ask(guests, **{"Emerald-Operator-Key": "sesame"})] == [201, 401, 201]


def test_the_admin_key_deletes_any_game_and_opens_none(line, redis, app_with):
    match, admin = rated_match(line, account(line, "Ada"), bots=["random"], private=True), "k" * 16
    refused(
        match.send(None, "DELETE", headers={"Emerald-Admin-Key": admin}), "unauthorized", "Emerald-Admin-Key"
    )
    client = app_with(admin_key=admin).test_client()
    assert client.delete(match.path, headers={"Emerald-Admin-Key": admin[1:]}).status_code == 401
    assert client.get(f"{match.path}/view", headers={"Emerald-Admin-Key": admin}).status_code == 401
    assert client.delete(match.path, headers={"Emerald-Admin-Key": admin}).status_code == 204
    assert match.keys(redis) == []
