"""Keys on a game's routes, reserved seats, rated games and games that start with everyone seated."""

import pytest

from emerald_protocol.games import Options
from emerald_service.games.creation import create_seated, seated_game_id
from tests.service.match import HOST, Match, account, new_key, ok, rated_match, refused
from tests.service.routes import ROUTES

OF_A_GAME = [route for route in ROUTES.values() if route.role]


@pytest.fixture
def ada(line):
    return account(line, "Ada")


@pytest.fixture
def bob(line):
    return account(line, "Bob")


def send(match, key, method, path="", body=None, **options):
    return match.line.send(method, match.path + path, body, token=key, **options)


def test_a_key_plays_its_seat_and_hosts_its_game_and_the_token_works_too(line, ada):
    match = Match(line, seated=0, host=ada)
    joined = ok(send(match, ada, "POST", "/seats", {}), 201)
    ok(send(match, ada, "POST", "/bots", {"bot": "random"}), 201)
    match.tokens[0] = ada
    view = match.move(0)
    assert view == ok(send(match, joined["token"], "GET", "/view"))
    assert [(seat["name"], seat["account"]) for seat in view["seats"]] == [("Ada", "Ada"), ("Pickman", None)]
    for summary in (match.get(0), ok(line.send("GET", "/v1/games", token=ada))["games"][0]):
        assert (summary["your_seat"], summary["is_host"], summary["seats"][0]["account"]) == (0, True, "Ada")


def test_a_key_never_opens_another_accounts_seat(line, redis, ada, bob):
    match = Match(line, seated=0, host=ada, interrupts="orders", takebacks=True)
    match.join_by_key(ada)
    match.join("Bob")  # A guest who has taken the other account's name.
    before = match.stored(redis)
    for route in OF_A_GAME:
        for seat in (0, 1):
            path = route.path.format(id=match.id, seat=seat)
            reply = line.send(route.method, path, route.example, token=bob)
            if route.role == "anyone":
                assert reply.text == line.send(route.method, path, route.example).text
            else:
                refused(reply, "forbidden")
    assert match.stored(redis) == before


def test_a_wrong_or_revoked_key_is_401_everywhere(line, ada):
    match = Match(line, seated=0)
    match.join_by_key(ada)
    ok(line.send("DELETE", "/v1/me", token=ada), 204)
    for key in (ada, ada[:-1], "em_"):
        for route in (*OF_A_GAME, ROUTES["create_game"], ROUTES["list_games"]):
            reply = line.send(route.method, route.path.format(id=match.id, seat=0), route.example, token=key)
            refused(reply, "unauthorized", "Authorization")


def test_an_account_has_one_seat_and_its_join_can_be_sent_again(line, ada):
    match, key = Match(line, 3, seated=0), new_key()
    first, again = (ok(send(match, ada, "POST", "/seats", {}, headers=key), 201) for _ in range(2))
    assert first == again
    assert "seat 0" in refused(send(match, ada, "POST", "/seats", {}), "already-seated")
    refused(send(match, None, "POST", "/seats", {}), "invalid", "name")


def test_a_reserved_seat_is_kept_until_it_is_taken_or_declined(line, ada, bob):
    match = Match(line, 3, seated=1, reserved=["ADA", "bob"], private=True)
    assert match.get(HOST)["reserved"] == ["Ada", "Bob"]
    refused(send(match, None, "POST", "/seats", {"name": "Eve"}, headers=match.invite), "game-full")
    refused(match.send(HOST, "POST", "/bots", {"bot": "random"}), "game-full")
    refused(send(match, account(line, "Eve"), "GET"), "unauthorized", "Emerald-Invite")
    ok(send(match, bob, "POST", "/seats", {}), 201)
    ok(line.send("DELETE", f"/v1/me/games/{match.id}", token=ada), 204)
    refused(send(match, ada, "GET"), "unauthorized")
    match.join("Eve")
    assert (match.get(HOST)["reserved"], match.get(HOST)["status"]) == ([], "playing")


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"reserved": ["nobody"]}, "reserved"),
        ({"reserved": ["Ada", "ada"]}, "reserved"),
        ({"reserved": ["Ada"], "bots": ["random"] * 2}, "reserved"),
        ({"rated": True}, "turn_seconds"),
        ({"rated": True, "turn_seconds": 9, "seed": 0}, "seed"),
        ({"rated": True, "turn_seconds": 9, "setup": {}}, "setup"),
        ({"rated": True, "turn_seconds": 9, "takebacks": True}, "takebacks"),
        ({"rated": True, "turn_seconds": 9, "reaction_seconds": 0.1}, "reaction_seconds"),
        ({"rated": "true", "turn_seconds": 9}, "rated"),
    ],
)
def test_options_that_cannot_be_kept_are_refused(line, ada, options, field):
    refused(line.send("POST", "/v1/games", {"players": 2, **options}), "invalid", field)


def test_a_rated_game_seats_only_accounts_and_its_host_has_no_power(line, redis, ada, bob):
    match = rated_match(line, ada, idle_seconds=1)
    refused(send(match, None, "POST", "/seats", {"name": "Guest"}), "unauthorized")
    match.join_by_key(bob)
    [absent] = match.view()["waiting_for"]
    match.age(redis, 60)
    for method, path in (
        ("POST", "/abort"),
        ("DELETE", f"/seats/{absent}"),
        ("POST", f"/seats/{absent}/token"),
    ):
        assert "rated" in refused(match.send(HOST, method, path), "forbidden")
    ok(match.resign(0))
    assert "rated" in refused(match.send(HOST, "DELETE"), "forbidden")


def test_the_list_is_filtered(line, ada, bob):
    rated, three = rated_match(line, ada, bob), Match(line, 3, seated=0, edition="frozen")
    left, hidden = Match(line, seated=0), Match(line, seated=0, private=True)
    for match in (three, left, hidden):
        match.join_by_key(ada)
    ok(left.send(0, "DELETE", "/seats/0"), 204)

    def listed(**query):
        return [game["id"] for game in ok(line.send("GET", "/v1/games", **query))["games"]]

    assert listed(players=3) == listed(edition="frozen") == listed(account="Ada", status="open") == [three.id]
    assert listed(rated="true") == listed(rated=True) == listed(account="bob") == [rated.id]
    assert listed(rated="false") == [left.id, three.id]
    assert (listed(account="Ada"), listed(account="nobody")) == ([three.id, rated.id], [])
    first = ok(line.send("GET", "/v1/games", account="Ada", limit=1))
    assert listed(account="Ada", cursor=first["next_cursor"]) == [rated.id]


@pytest.mark.parametrize("first_seat", [0, 2])
def test_a_seated_game_is_made_once_and_fairly_dealt(line, services, ada, first_seat):
    players, options = ["random", "heuristic", services.accounts.find("Ada")], Options(players=3)
    made = [
        create_seated(services, "round 1", options, players, origin="test", first_seat=first_seat)
        for _ in range(2)
    ]
    assert (
        made[0].id == made[1].id == seated_game_id(services, "round 1") != seated_game_id(services, "round 2")
    )
    view = ok(line.send("GET", f"/v1/games/{made[0].id}/view", token=ada))
    assert (view["first_seat"], view["rigged"], view["waiting_for"], view["you"]["seat"]) == (
        first_seat,
        False,
        [2],
        2,
    )
