"""Registering, logging in, keys, and closing an account."""

import re
from itertools import pairwise

import pytest

from emerald_service.accounts.lifecycle import CLOSED_ACCOUNT_JOB
from emerald_service.store.accounts import key_hash
from emerald_service.worker.closed_accounts import clear_up
from tests.service.match import at_once, new_key, ok, refused
from tests.support.accounts import Member
from tests.support.manual import run_page
from tests.support.waiting import wait_until

PASSWORD = "analytical engine"
ADMIN = {"Emerald-Admin-Key": "a" * 16}


def register(line, name, **options):
    return line.send("POST", "/v1/accounts", {"name": name, "kind": "person"}, **options)


def log_in(line, name, password=PASSWORD, **options):
    return line.send("POST", "/v1/login", {"name": name, "password": password}, **options)


def test_a_key_from_registering_or_logging_in_opens_the_account(line):
    ada = Member(line, "Ada", kind="bot", password="cafe\u0301 au lait")
    again = ok(log_in(line, "ADA", "caf\u00e9 au lait"), 201)
    assert again["key"] != ada.key
    for signed_in in (ada.registered, again):
        assert re.fullmatch(rf"em_{ada.id}_\w{{32}}", signed_in["key"])
        me = ok(line.send("GET", "/v1/me", token=signed_in["key"]))
        assert (me["name"], me["kind"], me["key_id"]) == ("Ada", "bot", signed_in["key_id"])
    assert not {"id", "key_id", "webhook_url"} & set(ok(line.send("GET", "/v1/accounts/ada")))


@pytest.mark.parametrize(
    "name", ["Zoë", "李雷", "हिन्दी", "a-b_9", "x" * 30, "Ἀθηνᾶ", "علی\u200cفر", "ශ්\u200dරී"]
)
def test_a_name_may_be_in_any_script(line, name):
    ok(register(line, name), 201)
    assert ok(line.send("GET", f"/v1/accounts/{name}"))["name"] == name


@pytest.mark.parametrize(
    "name",
    [
        "A",
        "x" * 31,
        "a b",
        " ab",
        "ab\n",
        "a/b",
        "{ab}",
        "ab\u200b",
        "a\u200db",
        "\u200cab",
        "\u3164\u3164",
        "ab\ufe0f",
        "a\ufdfa",
        "\u0301ab",
    ],
)
def test_a_name_is_refused_unless_it_is_visible_letters_and_digits(line, name):
    refused(register(line, name), "invalid", "name")


@pytest.mark.parametrize("name", ["STRASSE", "\uff33traße", "heuristic", "Random", "search"])
def test_a_name_that_folds_to_a_taken_one_is_taken(line, name):
    Member(line, "Straße")
    refused(register(line, name), "name-taken")


def test_of_those_who_want_one_name_at_once_one_gets_it(line):
    replies = at_once(line.url, *[lambda line: register(line, "Ada")] * 8)
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 7


def test_a_resent_request_gets_the_same_key_and_makes_no_other(line):
    key, body = new_key(), {"name": "Ada", "password": PASSWORD}
    first, again = (ok(line.send("POST", "/v1/accounts", body, headers=key), 201) for _ in range(2))
    assert first == again
    for other in ({"password": "something else"}, {"password": None}, {"kind": "bot"}):
        refused(line.send("POST", "/v1/accounts", body | other, headers=key), "invalid", "Idempotency-Key")
    for path, sent in (("/v1/login", body), ("/v1/me/keys", {"label": "laptop"})):
        one, two = (ok(line.send("POST", path, sent, token=first["key"], headers=key), 201) for _ in range(2))
        assert one == two
    keys = ok(line.send("GET", "/v1/me/keys", token=first["key"]))["keys"]
    assert [key["label"] for key in keys] == ["register", "login", "laptop"]


def test_a_wrong_name_and_a_wrong_password_are_refused_alike(line):
    Member(line, "Ada", password=PASSWORD), Member(line, "Keyed")
    replies = [log_in(line, "Ada", "wrong"), log_in(line, "Bob"), log_in(line, "Keyed", ""), log_in(line, "")]
    assert len({refused(reply, "unauthorized") for reply in replies}) == 1


def test_a_password_can_be_set_changed_and_removed(line):
    ada = Member(line)
    refused(ada.send("PATCH", "/v1/me", {"password": "short"}), "invalid", "password")
    for old, password in pairwise((None, PASSWORD, "difference engine", None)):
        assert ada.ask("PATCH", "/v1/me", {"password": password, "current_password": old})[
            "has_password"
        ] == bool(password)
        assert ada.ask("PATCH", "/v1/me", {})["has_password"] == bool(password)
        assert log_in(line, ada.name).ok == (password == PASSWORD)


def test_a_revoked_key_stops_at_once_and_no_resent_request_brings_it_back(line):
    ada, bob, key = Member(line), Member(line), new_key()
    game, made = ada.start(bob), ada.ask("POST", "/v1/me/keys", {}, headers=key)
    refused(bob.send("DELETE", f"/v1/me/keys/{made['id']}"), "not-found")
    ok(line.send("GET", f"/v1/games/{game}/view", token=made["key"]))

    ada.ask("DELETE", f"/v1/me/keys/{made['id']}")
    ada.ask("POST", "/v1/me/keys", {}, headers=key)

    for path in ("/v1/me", "/v1/me/games", f"/v1/games/{game}/view"):
        refused(line.send("GET", path, token=made["key"]), "unauthorized")


def test_nothing_but_an_accounts_own_key_opens_it(line):
    ada, bob = Member(line), Member(line)
    seat_token = ada.join(ada.create())["token"]
    for token in (None, seat_token, "em_", ada.key[:-1], bob.key.replace(bob.id, ada.id), ada.key.upper()):
        refused(line.send("GET", "/v1/me", token=token), "unauthorized", "Authorization")


def all_in(redis):
    readers = {b"hash": redis.hgetall, b"string": redis.get, b"list": lambda key: redis.lrange(key, 0, -1)}
    return str([(key, readers.get(redis.type(key), redis.dump)(key)) for key in redis.scan_iter()])


def test_no_key_or_password_is_stored_in_the_clear(line, redis):
    ada = Member(line, password=PASSWORD)
    ada.start(bots=["random"])
    keys = [ada.key, ok(log_in(line, ada.name), 201)["key"], ada.ask("POST", "/v1/me/keys", {})["key"]]
    stored = all_in(redis)
    assert "$argon2id$" in stored
    assert [secret for secret in (PASSWORD, *(key[-32:] for key in keys)) if secret in stored] == []


def test_closing_removes_the_account_and_leaves_its_games_playable(line, redis, services):
    ada, bob = Member(line, password=PASSWORD), Member(line)
    game, invitation = bob.create(), bob.create(reserved=[ada.name])
    token = ada.join(game)["token"]
    bob.join(game)

    ada.ask("DELETE", "/v1/me", {"current_password": PASSWORD})

    refused(ada.send("GET", f"/v1/games/{game}/view"), "unauthorized")
    refused(log_in(line, ada.name), "unauthorized")
    refused(line.send("GET", f"/v1/accounts/{ada.name}"), "not-found")
    refused(register(line, ada.name), "name-taken")
    move = ok(line.send("GET", f"/v1/games/{game}/view", token=token))["prompt"]["moves"][0]
    ok(line.send("POST", f"/v1/games/{game}/actions", move, token=token))
    [job] = wait_until(lambda: services.jobs.take("test", {CLOSED_ACCOUNT_JOB: 1}, 60), "the worker's job")
    clear_up(services, job)
    assert bob.ask("GET", f"/v1/games/{invitation}")["reserved"] == []
    assert not redis.exists(f"emerald:{{account:{ada.id}}}:games")
    assert redis.hgetall(f"emerald:{{account:{ada.id}}}:account") == {
        b"format": b"1",
        f"last-key:{key_hash(ada.key)}".encode(): b"",
    }


def post(client, path, body, address="10.0.0.1", **headers):
    return client.post(path, json=body, headers=headers, environ_base={"REMOTE_ADDR": address})


def test_a_strangers_guesses_are_throttled_and_never_lock_the_owner_out(app_with):
    client = app_with(logins_to_one_account_per_minute=2, logins_per_minute=4).test_client()
    right = {"name": "Ada", "password": PASSWORD}
    post(client, "/v1/accounts", right)
    guesses = [{"name": name, "password": "guess"} for name in ("Ada", "ADA", "ada", "Bob", "Cat")]
    assert [post(client, "/v1/login", guess, "10.0.0.2").status_code for guess in guesses] == [
        401,
        401,
        429,
        401,
        429,
    ]
    assert post(client, "/v1/login", right).status_code == 201


def test_registering_is_throttled_and_needs_the_operators_key_where_there_is_one(app_with):
    client = app_with(registrations_per_minute=2, operator_key="sesame").test_client()
    assert post(client, "/v1/accounts", {"name": "Ada"}).status_code == 401
    sesame = {"Emerald-Operator-Key": "sesame"}
    statuses = [post(client, "/v1/accounts", {"name": f"A{n}"}, **sesame).status_code for n in range(3)]
    assert statuses == [201, 201, 429]


def test_keys_are_limited_but_a_login_always_works_and_never_displaces_a_made_key(app_with):
    client, login = app_with(max_keys=2).test_client(), {"name": "Ada", "password": PASSWORD}
    bearer = {"Authorization": f"Bearer {post(client, '/v1/accounts', login).json['key']}"}
    made, over = (post(client, "/v1/me/keys", {"label": "bot"}, **bearer) for _ in range(2))
    assert (made.status_code, over.status_code) == (201, 403)
    logins = [post(client, "/v1/login", login).json["key_id"] for _ in range(3)]
    keys = client.get("/v1/me/keys", headers=bearer).json["keys"]
    assert [key["id"] for key in keys[1:]] == [made.json["id"], *logins[1:]]


def test_the_operator_lets_an_owner_back_in_and_closes_an_account(line, app_with):
    ada, client = Member(line), app_with(admin_key=ADMIN["Emerald-Admin-Key"]).test_client()
    path = f"/v1/accounts/{ada.name}"
    for method, route in (("POST", f"{path}/keys"), ("DELETE", path)):
        refused(line.send(method, route, headers=ADMIN), "unauthorized", "Emerald-Admin-Key")  # It has none.
        for headers in ({"Emerald-Admin-Key": "b" * 16}, {"Authorization": f"Bearer {ada.key}"}):
            assert client.open(route, method=method, headers=headers).status_code == 401

    key = client.post(f"{path}/keys", headers=ADMIN).json["key"]
    assert ok(line.send("GET", "/v1/me", token=key))["name"] == ada.name
    assert [client.delete(path, headers=ADMIN).status_code for _ in range(2)] == [204, 404]
    refused(line.send("GET", "/v1/me", token=key), "unauthorized")


def test_the_manuals_page_is_true(house, redis, tmp_path):
    run_page("docs/accounts.md", tmp_path, house.url)
