"""A server of today on the Redis that release 1.1.0 left: all of it reads as it did, and play goes on."""

import json
import re
import shutil

import pytest

from emerald_client.parsing.links import Where
from emerald_client.storage.keys import saved_key
from emerald_client.storage.seats import find_seat
from emerald_engine.record import load_record, verify
from tests.support import release_1_1
from tests.support.accounts import once
from tests.support.receiver import Receiver
from tests.support.redis_server import RedisServer
from tests.support.release_1_1 import FOLDER, KNOWN, ask, member
from tests.support.server import Server
from tests.support.table import Line
from tests.support.waiting import wait_until

GAMES, ACCOUNTS = KNOWN["games"], KNOWN["accounts"]
# These follow the server's address, its settings, its wording or the form of a view, not what it stored.
NOT_STORED = {"url", "choosing_side", "expires_at", "deadline", "text", "webhook_url"}


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, receiver):
    """The tests share it, and those that change anything come after those that compare."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as store:
        release_1_1.load(store.client, receiver)
        with Server(tmp_path_factory.mktemp("server"), store.url, workers=1) as server:
            yield server


@pytest.fixture
def line(upgraded):
    return Line(upgraded.url)


def assert_kept(old, new, place=""):
    """Today's reply may have more fields, but it has all that 1.1.0's had."""
    if isinstance(old, dict):
        for field in old.keys() - NOT_STORED:
            assert_kept(old[field], new[field], f"{place}.{field}")
    elif isinstance(old, list):
        assert len(old) == len(new), place
        for at, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{place}[{at}]")
    else:
        assert old == new, place


def as_today(event):
    types = {"take-back": "taken-back", "new-token": "token-replaced", "rematch": "rematch-offered"}
    if "notice" not in event:
        return event
    return {"type": types[event["notice"]], "seat": event["seat"], "seq": event["seq"]}


def rated_games(line, name):
    ratings = line.ask("GET", f"/v1/accounts/{name}").json()["ratings"]
    return {one["players"]: (one["games"], one["wins"]) for one in ratings}


@pytest.mark.parametrize("name", ACCOUNTS)
def test_an_account_keeps_its_keys_and_its_inbox(line, name):
    known, account = ACCOUNTS[name], member(line, name)
    assert_kept(known["me"], account.ask("GET", "/v1/me"))
    assert_kept(known["keys"], account.ask("GET", "/v1/me/keys")["keys"])
    for status, games in known["inbox"].items():
        shown = {game["id"]: game for game in account.inbox(status=status)["games"]}
        assert_kept({game["id"]: game for game in games}, shown)
        assert len(shown) == len(games)


@pytest.mark.parametrize("label", GAMES)
def test_a_game_reads_as_it_did(line, label):
    known = GAMES[label]
    assert_kept(known["summary"], ask(line, label, "GET"))
    assert_kept(known["view"] | {"prompt": None}, ask(line, label, "GET", "/view") | {"prompt": None})
    if known["events"]:
        events = ask(line, label, "GET", "/events")["events"]
        assert_kept([as_today(one) for one in known["events"]], events)
        assert [one["text"] for one in events if one["type"] == "message"] == [
            one["text"] for one in known["events"] if one["type"] == "message" and "notice" not in one
        ]
    if "record" in known:
        record = ask(line, label, "GET", "/record")
        assert_kept({part: known["record"][part] for part in ("options", "seed", "moves", "result")}, record)
        assert verify(load_record(json.dumps(record))).edition.id == known["record"]["edition"]


@pytest.mark.parametrize("label", [label for label, game in GAMES.items() if game["events"]])
def test_a_game_reads_in_chinese(line, label):
    log, names = ask(line, label, "GET", "/events", lang="zh-Hant"), GAMES[label]["summary"]["seats"]
    told = "".join(event["text"] for event in log["events"] if event["type"] != "message")
    for seat in names:
        told = told.replace(seat["name"], "")
    assert "遊戲開始" in told and not re.search("[A-Za-z]", told)


@pytest.mark.parametrize("label", KNOWN["tournaments"])
def test_a_tournament_reads_as_it_did(line, label):
    known = KNOWN["tournaments"][label]
    assert_kept(known["shown"], line.ask("GET", f"/v1/tournaments/{known['id']}").json())
    assert known["id"] in [one["id"] for one in line.ask("GET", "/v1/tournaments").json()["tournaments"]]


def test_ratings_keep_their_games_and_the_one_not_yet_counted_counts_once(line):
    stored = {
        name: {one["players"]: (one["games"], one["wins"]) for one in known["profile"]["ratings"]}
        for name, known in ACCOUNTS.items()
    }
    for name, won in (("Bob", 1), ("Eve", 0)):
        games, wins = stored[name][2]
        stored[name][2] = games + 1, wins + won
    wait_until(lambda: {name: rated_games(line, name) for name in ACCOUNTS} == stored, "the ratings")
    for known in KNOWN["leaderboards"]:
        rows = line.ask("GET", "/v1/leaderboard", edition="standard-v2", players=known["players"]).json()
        assert {one["account"] for one in rows["rows"]} >= {one["account"] for one in known["rows"]}


def test_old_secrets_open_what_they_did_and_no_more(line):
    ada, replaced = ACCOUNTS["Ada"], GAMES["replaced"]
    login = line.ask("POST", "/v1/login", {"name": "Ada", "password": ada["password"]}, headers=once())
    for key in (login.json()["key"], ada["laptop"]["key"]):
        assert line.ask("GET", "/v1/me", token=key).json()["name"] == "Ada"
    assert line.send("GET", "/v1/me", token=ada["revoked"]["key"]).status_code == 401
    refusal = line.send("GET", f"/v1/games/{replaced['id']}/view", token=replaced["replaced_token"])
    assert refusal.json()["reason"] == "replaced"
    path = f"/v1/games/{GAMES['private']['id']}"
    assert line.send("GET", path).status_code == 401
    assert line.send("GET", path, headers={"Emerald-Invite": GAMES["private"]["invite"]}).ok
    assert not line.send("POST", "/v1/accounts", {"name": "Gone"}, headers=once()).ok
    assert ask(line, "playing", "GET", "/orders") == {"interrupt_with": ["ravachol"], "against": "me"}


def test_the_webhook_tells_of_what_was_waiting(receiver, line):
    assert receiver.wait_for("/ada", "invited", GAMES["invitation"]["id"])


def test_saved_seats_and_keys_still_open_their_games(upgraded, tmp_path, monkeypatch):
    monkeypatch.setenv("EMERALD_HOME", str(shutil.copytree(FOLDER / "home", tmp_path / "home")))
    line, key = Line(upgraded.url), saved_key(KNOWN["server"]).key
    assert line.ask("GET", "/v1/me", token=key).json()["name"] == "Fay"
    for name in ("Wanderer", "Fay"):
        seat = find_seat(Where(player=name))
        view = line.ask("GET", f"/v1/games/{seat.game}/view", token=seat.token or key).json()
        assert (view["seats"][view["you"]["seat"]]["name"], bool(view["prompt"])) == (name, True)


def test_lobbies_fill_and_a_rated_rematch_starts(line):
    ada, bob, cy = (member(line, name) for name in ("Ada", "Bob", "Cy"))
    for account in (cy, ada):
        account.join(GAMES["lobby"]["id"])
    ada.join(GAMES["invitation"]["id"])
    assert bob.ask("POST", f"/v1/games/{GAMES['rated']['id']}/rematch")["id"] == GAMES["rated-rematch"]["id"]
    for label in ("lobby", "invitation", "rated-rematch"):
        assert ask(line, label, "GET")["status"] == "playing"


@pytest.mark.parametrize("label", ["playing", "guests", "rematch", "replaced", "rated-playing", "queued"])
def test_a_game_plays_on_to_a_record_that_verifies(line, label):
    for _ in range(6):
        seat = ask(line, label, "GET")["waiting_for"][0]
        move = ask(line, label, "GET", "/view", seat=seat)["prompt"]["moves"][-1]
        ask(line, label, "POST", "/actions", move, seat=seat)
    for seat in GAMES[label]["tokens"]:
        if not ask(line, label, "GET")["result"]:
            ask(line, label, "POST", "/resignation", seat=seat)
    assert verify(load_record(json.dumps(ask(line, label, "GET", "/record")))).result


def test_whoever_waited_in_the_queue_is_paired(line):
    cy, wish = member(line, "Cy"), {"players": 2, "edition": "standard-v2", "turn_seconds": 600}
    assert cy.ask("GET", "/v1/queue")["since"] == KNOWN["queue"]["since"]
    member(line, "Di").ask("POST", "/v1/queue", wish, headers=once())
    game = wait_until(lambda: cy.ask("GET", "/v1/queue")["game"], "a pairing")
    assert {seat["account"] for seat in cy.ask("GET", f"/v1/games/{game}")["seats"]} == {"Cy", "Di"}


def test_a_tournament_in_the_middle_of_a_round_is_played_to_its_end(line):
    def concede():
        shown = line.ask("GET", f"/v1/tournaments/{KNOWN['tournaments']['playing']['id']}").json()
        for id in shown["games"]:
            if (game := line.ask("GET", f"/v1/games/{id}").json())["status"] == "playing":
                member(line, max(seat["account"] for seat in game["seats"])).resign(id)
        return shown["status"] == "finished" and shown

    standings = wait_until(concede, "the last round")["standings"]
    assert [(row["entrant"], row["points"], row["games"]) for row in standings] == [
        ("Bob", 3, 3), ("Cy", 2, 3), ("Di", 1, 3), ("Eve", 0, 3),
    ]  # fmt: skip
