"""Nobody is made to play, or flooded with invitations."""

from emerald_client import Client
from emerald_service.competition.queue import pair
from tests.service.match import HOST, Match, ok, refused
from tests.support.accounts import Member


def timed_game_that_has_ended(line, ada):
    match = Match(line, 3, seated=2, turn_seconds=60)
    match.join_by_key(ada.key)
    ok(match.resign(0)), ok(match.resign(1))
    return match


def test_a_rematch_keeps_each_seat_and_starts_only_when_all_have_asked_or_joined(line):
    ada = Member(line, "Ada")
    match = timed_game_that_has_ended(line, ada)
    asked = ok(match.send(1, "POST", "/rematch"), 201)
    path = f"/v1/games/{asked['id']}"
    refused(line.send("POST", f"{path}/seats", {"name": "Player 0"}), "game-full")
    refused(line.send("POST", f"{path}/rematch", token=asked["token"]), "not-finished")
    assert ada.ask("GET", path)["reserved"] == ["Ada", "Player 0"]
    assert ada.join(asked["id"])["seat"] == 2
    waiting = ada.ask("GET", path)
    assert (waiting["status"], waiting["rematch_of"], ada.view(asked["id"])["deadline"]) == (
        "open",
        match.id,
        None,
    )

    assert ok(match.send(0, "POST", "/rematch"), 201)["seat"] == 0
    started = ada.ask("GET", path)
    assert (started["status"], started["reserved"]) == ("playing", [])
    assert [seat["name"] for seat in started["seats"]] == ["Player 0", "Player 1", "Ada"]


def test_a_rematch_is_called_off_if_someone_has_stopped_waiting_for_it(line, redis):
    match = timed_game_that_has_ended(line, Member(line))
    [match.id] = {ok(match.send(seat, "POST", "/rematch"), 201)["id"] for seat in range(3)}
    match.path = f"/v1/games/{match.id}"
    match.age(redis, 60)
    assert match.view()["result"]["reason"] == "aborted"


def test_the_host_can_free_the_seat_of_a_guest_who_does_not_come(line):
    match = Match(line)
    ok(match.resign(0))
    match.path = f"/v1/games/{ok(match.send(0, 'POST', '/rematch'), 201)['id']}"
    ok(match.send(HOST, "DELETE", "/seats/1"), 204)
    assert match.join("Newcomer") == 1


def test_only_a_key_enters_an_account_in_a_rated_rematch(line):
    client = Client(line.url, key=Member(line).key)
    game = client.join(client.create(2, bots=["random"], rated=True, turn_seconds=60).id)
    game.resign()
    refused(line.send("POST", f"/v1/games/{game.id}/rematch", token=game.token), "forbidden")
    assert game.rematch().summary().rated


def invite(line, sender, *names):
    return line.send("POST", "/v1/games", {"players": 2, "reserved": names}, token=sender and sender.key)


def test_a_strangers_invitations_are_bounded_and_leave_room_for_friends(line):
    ada, friend, stranger = Member(line, "Ada"), Member(line), Member(line)
    sent = [ok(invite(line, stranger, "Ada"), 201)["id"] for _ in range(20)]
    stranger.ask("DELETE", f"/v1/games/{sent[0]}")
    ada.ask("DELETE", f"/v1/me/games/{sent[1]}")
    refused(invite(line, stranger, "Ada"), "rate-limited")
    ok(invite(line, friend, "Ada"), 201)
    ada.join(sent[2])
    ok(invite(line, stranger, "Ada"), 201)


def test_new_accounts_and_guests_at_one_address_share_a_bound(line, app_with):
    Member(line, "Ada")
    client, body = app_with(max_invitations=1).test_client(), {"players": 2, "reserved": ["Ada"]}
    senders = [{}, {}, *({"Authorization": f"Bearer {Member(line).key}"} for _ in range(5))]
    statuses = [client.post("/v1/games", json=body, headers=one).status_code for one in senders]
    assert statuses == [201, 429, 201, 201, 201, 201, 429]


def test_a_blocked_account_cannot_invite_or_ask_for_a_rematch(line):
    ada, pest = Member(line, "Ada"), Member(line, "Pest")
    pest.resign(game := ada.start(pest))
    ok(invite(line, pest, "Ada"), 201)
    ada.ask("PUT", "/v1/me/blocks/pest"), ada.ask("PUT", f"/v1/me/blocks/{Member(line, 'Bore').name}")
    assert ada.games(status="open") == []
    refused(invite(line, pest, "Ada"), "forbidden")
    refused(pest.send("POST", f"/v1/games/{game}/rematch"), "forbidden")
    assert ada.ask("GET", "/v1/me/blocks", limit=1) == {"blocks": [{"name": "Bore"}], "next_cursor": "Bore"}
    assert ada.ask("GET", "/v1/me/blocks", cursor="Bore") == {
        "blocks": [{"name": "Pest"}],
        "next_cursor": None,
    }
    ada.ask("DELETE", "/v1/me/blocks/PEST")
    ok(invite(line, pest, "Ada"), 201)


def test_the_queue_does_not_pair_an_account_with_one_that_it_has_blocked(line, services):
    pest, ada, bob = (Member(line) for _ in range(3))
    ada.ask("PUT", f"/v1/me/blocks/{pest.name}")
    for member in (pest, ada):
        member.ask("POST", "/v1/queue", {"players": 2})
    pair(services)
    assert ada.games() == pest.games() == []
    bob.ask("POST", "/v1/queue", {"players": 2})
    pair(services)
    assert (len(bob.games()), bob.games(), ada.games()) == (1, pest.games(), [])


def test_the_host_hears_of_a_refusal_and_can_invite_again_but_not_for_ever(line):
    ada, bob = Member(line, "Ada"), Member(line, "Bob")
    game = ada.create()
    path, again = f"/v1/games/{game}", {"reserved": "bob"}
    ada.join(game)
    refused(bob.send("POST", f"{path}/invitations", again), "forbidden", "Authorization")
    for _ in range(3):
        for _ in range(2):
            ada.ask("POST", f"{path}/invitations", again)
        assert [(one["invited_by"], one["reserved"]) for one in bob.inbox()["games"]] == [("Ada", ["Bob"])]
        assert ada.ask("GET", path)["declined"] == []
        refused(ada.send("POST", f"{path}/invitations", {"reserved": Member(line).name}), "game-full")
        bob.ask("DELETE", f"/v1/me/games/{game}")
        assert (ada.ask("GET", path)["declined"], ok(line.send("GET", path))["declined"]) == (["Bob"], [])
    refused(ada.send("POST", f"{path}/invitations", again), "forbidden", "reserved")


def test_a_blocked_host_cannot_invite_to_a_lobby(line):
    ada, bob = Member(line, "Ada"), Member(line, "Bob")
    bob.ask("PUT", "/v1/me/blocks/Ada")
    reply = ada.send("POST", f"/v1/games/{ada.create()}/invitations", {"reserved": "Bob"})
    refused(reply, "forbidden", "reserved")
