"""A leaked key is not a lost account, and revoking it locks the thief out."""

import pytest

from emerald_client import Client
from tests.service.match import ok, refused
from tests.support import release_1_1
from tests.support.accounts import Member

PASSWORD = "analytical engine"
PROOF = {"current_password": PASSWORD}


@pytest.fixture
def ada(line):
    return Member(line, "Ada", password=PASSWORD)


def new_key(line, maker):
    return ok(line.send("POST", "/v1/me/keys", {}, token=maker), 201)


def log_in(line):
    return ok(line.send("POST", "/v1/login", {"name": "Ada", "password": PASSWORD}), 201)


def working(line, *keys):
    return [line.send("GET", "/v1/me", token=key).ok for key in keys]


def test_a_bots_key_cannot_take_the_account_without_the_password(line, ada):
    bot = new_key(line, ada.key)["key"]
    for method, path, body in (
        ("PATCH", "/v1/me", {"password": "stolen account"}),
        ("PATCH", "/v1/me", {"password": None}),
        ("PATCH", "/v1/me", {"webhook_url": None}),
        ("DELETE", f"/v1/me/keys/{ada.registered['key_id']}", {}),
        ("DELETE", "/v1/me", {}),
    ):
        for proof in ({}, {"current_password": "a guess"}):
            refused(line.send(method, path, body | proof or None, token=bot), "forbidden", "current_password")
    assert working(line, ada.key, bot, log_in(line)["key"]) == [True] * 3


def test_guesses_at_the_current_password_are_throttled(app_with, ada):
    client = app_with(logins_to_one_account_per_minute=2).test_client()
    passwords = [PASSWORD] * 3 + ["a guess"] * 3
    bodies = [{"webhook_url": None, "current_password": one} for one in passwords]
    replies = [
        client.patch("/v1/me", json=body, headers={"Authorization": f"Bearer {ada.key}"}) for body in bodies
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 403, 403, 429]


def test_revoking_a_key_ends_its_tokens_and_its_keys_for_good(line, ada):
    leaked = new_key(line, ada.key)
    child = new_key(line, leaked["key"])

    def post(path, body=None, token=leaked["key"]):
        return ok(line.send("POST", f"/v1/games{path}", body, token=token), 201)

    made = post("", {"players": 2, "bots": ["random"], "private": True})
    game = made["id"]
    seat = post(f"/{game}/seats/0/token", token=post(f"/{game}/seats", {})["token"])["token"]
    ada.resign(game)
    again = post(f"/{game}/rematch", token=seat)
    practice = post(f"/{game}/practice", {"at": 0, "seat": 0})
    own = ada.join(kept := ada.create())["token"]
    stolen = [
        (game, seat),
        (game, made["host_token"]),
        (again["id"], again["token"]),
        (practice["id"], practice["token"]),
        (again["id"], made["host_token"]),
    ]
    assert all(line.send("GET", f"/v1/games/{id}", token=token).ok for id, token in stolen)

    ada.ask("DELETE", f"/v1/me/keys/{leaked['id']}")

    assert working(line, ada.key, leaked["key"], child["key"]) == [True, False, False]
    assert ada.view(again["id"])["you"]["seat"] == post(f"/{game}/rematch", token=ada.key)["seat"]
    for _ in ("while the account is open", "once it is closed"):
        for id, token in stolen:
            refused(line.send("GET", f"/v1/games/{id}", token=token), "unauthorized")
        ok(line.send("GET", f"/v1/games/{kept}", token=own))
        ada.send("DELETE", "/v1/me", PROOF)


def test_a_token_from_release_1_1_ends_with_the_first_revocation(line, redis):
    release_1_1.load(redis)
    game, eve = release_1_1.KNOWN["games"]["invitation"], release_1_1.member(line, "Eve")
    ok(line.send("GET", f"/v1/games/{game['id']}", token=game["tokens"]["0"]))
    eve.ask("DELETE", f"/v1/me/keys/{new_key(line, eve.key)['id']}")
    refused(line.send("GET", f"/v1/games/{game['id']}", token=game["tokens"]["0"]), "unauthorized")
    assert eve.ask("GET", f"/v1/games/{game['id']}")["your_seat"] == 0


def test_the_client_plays_on_by_key_when_a_token_has_been_revoked(line, ada):
    old = new_key(line, ada.key)
    joined = Client(line.url, key=old["key"]).join(ada.create(bots=["random"]))
    ada.ask("DELETE", f"/v1/me/keys/{old['id']}")
    assert Client(line.url, key=ada.key).game(joined.id, joined.token).view().you.seat == 0


def test_a_new_password_ends_the_other_logins_and_what_was_made_from_them(line, ada):
    mine, thief, bot = log_in(line), log_in(line), new_key(line, ada.key)
    planted = new_key(line, thief["key"])
    ok(line.send("DELETE", f"/v1/me/keys/{thief['key_id']}", token=thief["key"]), 204)
    assert working(line, planted["key"]) == [True], "Signing out leaves the keys that were made."
    kinds = [(key["kind"], key["made_by"]) for key in ada.ask("GET", "/v1/me/keys")["keys"]]
    assert kinds == [
        ("register", None),
        ("login", None),
        ("made", ada.registered["key_id"]),
        ("made", thief["key_id"]),
    ]
    other = log_in(line)

    ok(line.send("PATCH", "/v1/me", {"password": "difference engine"} | PROOF, token=mine["key"]))

    assert working(line, mine["key"], bot["key"]) == [True, True]
    assert working(line, ada.key, other["key"], planted["key"]) == [False] * 3


def test_a_key_from_the_operator_sets_a_lost_password_once(app_with, line, ada):
    admin = "an admin key of the operator"
    made = (
        app_with(admin_key=admin)
        .test_client()
        .post("/v1/accounts/Ada/keys", headers={"Emerald-Admin-Key": admin})
    )
    replies = [
        line.send("PATCH", "/v1/me", {"password": "a new password"}, token=made.json["key"]) for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [200, 403]
