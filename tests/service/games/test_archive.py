"""Exports, imports, a guest's seats, results, and the cookies that keep a browser's tokens."""

import json

import msgspec
import pytest

from emerald_engine import Game
from emerald_engine.match import Match as OfflineMatch
from emerald_engine.record import load_record, verify
from emerald_service.games import exports
from emerald_service.store.errors import StoreUnavailable
from tests.engine.playing import EDITION
from tests.engine.stored import FORMAT_1
from tests.service.match import HOST, Match, new_key, ok, refused
from tests.support import release_1_1
from tests.support.accounts import Member
from tests.support.release_1_1 import FOLDER, KNOWN, member

TAKEN_BACK = (FOLDER / "engine/taken-back.record.json").read_bytes()


def lines(reply):
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, "application/x-ndjson")
    return [json.loads(one) for one in reply.content.splitlines()]


def imported(line, record, **options):
    made = ok(line.send("POST", "/v1/imports", record, **options), 201)
    invite = {"Emerald-Invite": made["invite"]}
    return lambda path="", method="GET", **query: line.send(
        method, f"/v1/games/{made['id']}{path}", headers=invite, **query
    )


def results(asker, name):
    rows = ok(asker.send("GET", f"/v1/accounts/{name}"))["results"]
    return {(one["players"], one["side"]): (one["games"], one["wins"]) for one in rows}


def test_an_export_has_every_finished_game_and_only_a_seats_own_has_the_talk(line):
    ada, bob = Member(line), Member(line)
    games = [ada.start(bob, private=private, reserved=[bob.name]) for private in (False, True, False)]
    ada.start(bob)
    bob.ask("POST", f"/v1/games/{games[1]}/messages", {"text": "One\ntwo\u2028三"})
    for game in games:
        bob.resign(game)
    ada.ask("DELETE", f"/v1/me/games/{games[2]}")
    found = lines(ada.send("GET", "/v1/me/export"))
    assert [(one["game"], one["your_seat"]) for one in found] == [(game, 0) for game in reversed(games)]
    assert [[said["text"] for said in one["talk"]] for one in found] == [[], ["One\ntwo\u2028三"], []]
    assert {verify(load_record(json.dumps(one))).result.reason for one in found} == {"resignation"}
    assert lines(Member(line).send("GET", "/v1/me/export")) == []
    refused(line.send("GET", "/v1/me/export"), "unauthorized")


def test_an_export_that_breaks_off_does_not_end_like_a_whole_one(line, services):
    def ids():
        yield match.id
        raise StoreUnavailable("down")

    ok((match := Match(line)).resign(0))
    parts = exports.export(services, ids(), None)
    assert [next(parts).endswith(b"\n") for _ in range(2)] == [True, False]
    with pytest.raises(StoreUnavailable):
        next(parts)


def test_a_tournaments_games_are_listed_page_by_page_and_exported(line, redis):
    release_1_1.load(redis)
    cup = KNOWN["tournaments"]["playing"]
    games, listed, cursor = cup["shown"]["games"], [], None
    for size in (3, 1):
        page = ok(line.send("GET", "/v1/games", tournament=cup["id"], limit=3, cursor=cursor))
        listed, cursor = listed + [one["id"] for one in page["games"]], page["next_cursor"]
        assert len(page["games"]) == size
    assert (listed, cursor) == (games[::-1], None)
    playing = ok(line.send("GET", "/v1/games", tournament=cup["id"], status="playing"))["games"]
    assert [one["id"] for one in playing] == games[3:]
    assert ok(line.send("GET", "/v1/games", tournament="nope"))["games"] == []

    path = f"/v1/tournaments/{cup['id']}/export"
    assert [(one["game"], "talk" in one) for one in lines(line.send("GET", path))] == [
        (game, False) for game in games[:3]
    ]
    own = lines(member(line, "Bob").send("GET", path))
    assert ["talk" in one for one in own] == ["Bob" in one["options"]["names"] for one in own]
    refused(line.send("GET", "/v1/tournaments/nope/export"), "not-found")


def test_results_count_each_game_once_with_those_of_an_earlier_release(line, redis, services):
    release_1_1.load(redis)
    results(line, "Ada")  # Asked before the upgrade has found her hidden game.
    services.upgrade_old_data()
    expected = {}
    for known in KNOWN["games"].values():
        game = known["summary"]
        for seat in game["seats"]:
            if game["result"] and seat["account"] == "Ada":
                kind = game["players"], game["result"]["scores"][seat["seat"]]["identity"]
                games, wins = expected.get(kind, (0, 0))
                expected[kind] = games + 1, wins + (seat["seat"] in game["result"]["winners"])
    assert sum(games for games, _ in expected.values()) == 6
    ada = member(line, "Ada")
    assert results(ada, "Ada") == results(ada, "Ada") == expected


@pytest.mark.parametrize(
    "record",
    [
        TAKEN_BACK,
        (FOLDER / "engine/aborted.record.json").read_bytes(),
        (FORMAT_1 / "record.json").read_bytes(),
    ],
    ids=["a take-back", "an abort", "the first release's, with its own edition"],
)
def test_an_import_replays_as_its_record_does(line, record):
    get, saved = imported(line, json.loads(record)), load_record(record)
    game, summary = verify(saved), ok(get())
    assert (summary["status"], summary["private"], summary["imported"]) == ("finished", True, True)
    assert [seat["name"] for seat in summary["seats"]] == saved.options.names
    again = load_record(get("/record").content)
    assert (again.moves, again.edition, again.result) == (saved.moves, saved.edition, game.result)
    assert [event["type"] for event in ok(get("/events"))["events"]] == [event.type for event in game.log]
    assert ok(get("/scores"))["scores"][-1] == game.scores
    assert ok(get("/replay", at=2, seat=1))["you"]["seat"] == 1
    refused(line.send("GET", f"/v1/games/{summary['id']}"), "unauthorized")
    assert ok(line.send("GET", "/v1/games"))["games"] == []


def test_an_import_counts_for_nothing_is_made_once_and_can_be_deleted_by_its_account(line):
    ada, key, record = Member(line, "Ada"), new_key(), json.loads(TAKEN_BACK)
    first, again = (ok(ada.send("POST", "/v1/imports", record, headers=key), 201) for _ in range(2))
    assert first == again
    refused(
        ada.send("POST", "/v1/imports", record | {"game": "x"}, headers=key), "invalid", "Idempotency-Key"
    )
    assert (ada.games(), results(line, "Ada"), lines(ada.send("GET", "/v1/me/export"))) == ([], {}, [])
    ok(ada.send("DELETE", f"/v1/games/{first['id']}"), 204)


def test_a_game_of_thousands_of_moves_is_imported_whole(line):
    match = OfflineMatch(Game.new(5, 1, edition=EDITION, max_rounds=200), [None] * 5, takebacks=True)
    while not match.game.result:
        seat = match.game.waiting_for[0]
        if match.game.prompt_kind == "turn" and match.game.view(moves=False).turn.actions_left == 2:
            match.apply(seat, {"action": "pass"})
            match.take_back(seat)
        match.apply(
            seat,
            {"action": "pass"} if match.game.prompt_kind == "turn" else match.game.moves(seat)[0],
            "timeout",
        )
    get = imported(line, msgspec.to_builtins(match.record()))
    assert len(ok(get("/record"))["moves"]) == len(match.moves) > 4000
    assert match.game.last_seq > 7000
    assert ok(get("/events", after=match.game.last_seq - 1))["events"][0]["type"] == "game-ended"


@pytest.mark.parametrize(
    ("alter", "code", "words"),
    [
        (lambda record: record["result"].update(winners=[]), "invalid", "do not lead to its result"),
        (lambda record: record["moves"].insert(0, record["moves"][9]), "invalid", "move 1 is illegal"),
        (lambda record: record.update(format=99), "invalid", "Upgrade"),
        (lambda record: record.update(edition="standard-v9"), "invalid", "not built in"),
        (lambda record: record.clear(), "invalid", "not a game record"),
        (lambda record: record["options"].update(names=["A\x1b[2J", "B", "C"]), "invalid", "U+001B"),
        (lambda record: record.update(moves=record["moves"][:1] * 5001), "too-large", "5000 moves"),
        (lambda record: record.update(game="x" * 1_000_000), "too-large", "1000000 bytes"),
    ],
)
def test_a_bad_record_is_refused_and_nothing_is_stored(line, redis, alter, code, words):
    alter(record := json.loads(TAKEN_BACK))
    assert words in refused(line.send("POST", "/v1/imports", record), code)
    assert redis.keys("*game*") == redis.keys("*edition*") == []


def test_an_import_brings_no_words_but_its_names(line):
    record = json.loads(TAKEN_BACK)
    record["options"]["names"][0] = "<b>" + "x" * 100
    record["moves"][0]["move"]["label"] = "Visit my site"
    get = imported(
        line, record | {"talk": [{"type": "message", "seat": 0, "name": "A", "text": "Visit my site"}]}
    )
    assert ok(get())["seats"][0]["name"] == "<b>" + "x" * 57
    assert "Visit" not in get("/record").text + get("/events").text


def claim(account, match, who):
    return account.send("POST", "/v1/me/seats", {"game": match.id, "token": match.tokens[who]})


def test_a_guests_games_become_their_accounts(line):
    ada, playing, ended = Member(line), Match(line), Match(line, private=True)
    winner = ok(ended.resign(0))["result"]["scores"][1]
    for match in (playing, ended, ended):
        assert ok(claim(ada, match, 1))["your_seat"] == 1
    assert ada.games() == [playing.id, ended.id]
    assert ada.view(playing.id)["you"] == playing.view(1)["you"]
    assert [one["game"] for one in lines(ada.send("GET", "/v1/me/export"))] == [ended.id]
    assert results(ada, ada.name) == {(2, winner["identity"]): (1, 1)}
    assert results(line, ada.name) == results(Member(line), ada.name) == {}, "That game is private."
    assert [one["id"] for one in ok(line.send("GET", "/v1/games", account=ada.name))["games"]] == [playing.id]
    assert ok(claim(ada, ended, HOST))["is_host"]


def test_only_a_guests_own_token_claims_a_seat_and_only_one(line):
    ada, bob, match = Member(line), Member(line), Match(line, private=True)
    for token in (Match(line).tokens[0], match.created["invite"], ada.key, ""):
        refused(ada.send("POST", "/v1/me/seats", {"game": match.id, "token": token}), "invalid", "token")
    refused(ada.send("POST", "/v1/me/seats", {"game": "nope", "token": "x"}), "not-found")
    ok(claim(ada, match, 0))
    refused(claim(ada, match, 1), "already-seated")
    refused(claim(bob, match, 0), "forbidden")
    assert [seat["account"] for seat in match.get(0)["seats"]] == [ada.name, None]


def test_cookies_hand_tokens_back_to_this_sites_pages_and_open_nothing_themselves(line, app_with):
    match, browser, page = Match(line, private=True), app_with().test_client(), {"Emerald-Page": "1"}
    path, secret = f"/kept-seats/{match.id}", {"Emerald-Token": match.tokens[0]}
    cookie = browser.put(path, headers=page | secret | {"Origin": "https://example.org"}).headers[
        "Set-Cookie"
    ]
    assert {"HttpOnly", "Secure", "SameSite=Strict", "Path=/kept-seats"} < set(cookie.split("; "))
    assert browser.get("/kept-seats", headers=page).json[match.id]["token"] == match.tokens[0]
    for foreign in ({}, page | {"Sec-Fetch-Site": "same-site"}):
        assert browser.get("/kept-seats", headers=foreign).status_code == 403
        assert browser.put(path, headers=foreign).status_code == 403
    assert match.send(None, "GET", "/view", headers={"Cookie": cookie.partition(";")[0]}).status_code == 401
    assert browser.put(path, headers=page | {"Emerald-Token": "a; Path=/"}).status_code == 404
    browser.put(path, headers=page)
    assert browser.get("/kept-seats", headers=page).json == {}

    for first in "abcdefghijklmnopqrstuvwxyz":
        for second in "ab":
            browser.put(f"/kept-seats/{first}{second}{'a' * 10}", headers=page | secret)
    assert len(browser.get("/kept-seats", headers=page).json) == 50
