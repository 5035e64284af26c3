"""What is kept in Redis, for how long and in which format, and the editions that games keep."""

import json
from datetime import datetime

import pytest
from msgspec import msgpack

from emerald_engine import Game
from emerald_engine.edition import built_in_editions
from emerald_engine.game import share_board
from emerald_engine.record import load_record, verify
from emerald_service.games import positions
from emerald_service.games.transaction import GameTransaction, commit
from emerald_service.store import connection
from emerald_service.store.keys import game_key
from emerald_service.store.models import FORMAT
from tests.engine.playing import EDITION, FIXTURES, decisions, views
from tests.service.match import HOST, Match, ok, refused
from tests.service.stored_game import FOLDER, restore
from tests.support.server import ONE_PROCESS, Server
from tests.support.table import Line
from tests.support.waiting import wait_until

BUILT_IN = [edition.id for edition in built_in_editions()]
DAY = 86_400
VARIANT = (FIXTURES / "edition.toml").read_text(encoding="utf-8").replace('id = "frozen"', 'id = "variant"')


@pytest.fixture(scope="module")
def plain_server(tmp_path_factory, store):
    """It offers only the built-in editions."""
    with Server(tmp_path_factory.mktemp("plain"), store.url, **ONE_PROCESS) as running:
        yield running


def test_only_a_lobby_expires_and_at_the_time_that_it_shows(line, redis):
    match = Match(line, seated=1, max_rounds=1)
    shown = datetime.fromisoformat(match.view()["expires_at"]).timestamp()
    assert redis.pexpiretime(game_key(match.id)) == round(shown * 1000)
    assert round(redis.ttl(game_key(match.id)) / DAY) == 30
    match.join("Second")
    for step, keys in ((match.view, 2), (match.finish, 3)):
        assert step()["expires_at"] is None
        assert [redis.ttl(key) for key in match.keys(redis)] == [-1] * keys


def test_a_game_that_the_operator_lets_expire_outlasts_its_clock(line, app_with, redis):
    match = Match(line, seated=1, turn_seconds=45 * DAY)
    client = app_with(keep_playing_seconds=30 * DAY).test_client()
    client.post(f"{match.path}/seats", json={"name": "Second"})
    assert [round(redis.ttl(key) / DAY) for key in match.keys(redis)] == [75, 75]


def test_each_lifetime_can_be_set_or_switched_off_and_an_expired_game_leaves_nothing(
    start_server, store, redis
):
    env = {
        "EMERALD_KEEP_OPEN_SECONDS": 500,
        "EMERALD_KEEP_PLAYING_SECONDS": 0,
        "EMERALD_KEEP_FINISHED_SECONDS": 1,
    }
    line = Line(start_server(store.url, env=env, **ONE_PROCESS).url)
    match = Match(line, seated=1)
    assert 400 < redis.ttl(game_key(match.id)) <= 500
    match.join("Second")
    assert match.move(0)["expires_at"] is None
    assert [redis.ttl(key) for key in match.keys(redis)] == [-1] * 3
    ok(match.resign(0))
    wait_until(lambda: not match.keys(redis), "the game to expire")
    refused(match.send(0, "GET", "/view"), "not-found")
    assert ok(line.send("GET", "/v1/games"))["games"] == []

    Match(line, seated=0)
    entries = [
        redis.hgetall(key) if redis.type(key) == b"hash" else redis.zrange(key, 0, -1)
        for key in redis.keys("emerald:{index}:*")
    ]
    assert match.id not in str(entries)


def test_a_move_asks_as_little_of_redis_late_in_a_game_as_early(line, app_with, monkeypatch):
    def exchange(pool, commands, exchange=connection._exchange):
        replies = exchange(pool, commands)
        if commands != [("TIME",)]:  # The clock is read once a second, however many moves there are.
            traffic.append((len(commands), len(msgpack.encode(replies))))
        return replies

    def cost_of_a_round():
        traffic.clear()
        for seat in (0, 1):
            token = {"Authorization": f"Bearer {match.tokens[seat]}"}
            assert client.post(f"{match.path}/actions", json={"action": "end-turn"}, headers=token).json[
                "round"
            ]
        return [sum(column) for column in zip(*traffic, strict=True)]

    match, client, traffic = Match(line, seed=1), app_with().test_client(), []
    match.deploy()
    monkeypatch.setattr(connection, "_exchange", exchange)
    costs = [cost_of_a_round() for _ in range(90)]
    early, late = costs[10], costs[-1]
    assert early[0] == late[0] == 4
    assert late[1] < early[1] * 1.05


def test_a_move_needs_one_call_to_redis_but_is_never_made_on_a_game_that_has_changed(line, app_with, redis):
    def post(seat, move, token=None):
        headers = {"Authorization": f"Bearer {token or match.tokens[seat]}"}
        return client.post(f"{match.path}/actions", json=move, headers=headers)

    def look():
        """Has the process see the game, which then changes behind its back."""
        seat = client.get(f"{match.path}/view").json["waiting_for"][0]
        return seat, match.moves(seat)

    match, client = Match(line, seed=1), app_with().test_client()
    seat, moves = look()
    redis.config_resetstat()
    assert post(seat, moves[0]).status_code == 200
    assert "cmdstat_hmget" not in redis.info("commandstats")

    seat, moves = look()
    match.move(seat, moves[0])
    assert post(seat, moves[1]).json["code"] == "stale-prompt"
    seat, moves = look()
    match.move(seat, moves[0])
    assert post(seat, moves[0]).json == match.view(seat)

    for move in (None, {"action": "claim", "target": "city:atlantis"}):
        seat, moves = look()
        old = match.tokens[seat]
        match.tokens[seat] = ok(match.send(seat, "POST", f"/seats/{seat}/token"), 201)["token"]
        sent = (move or moves[0]) | {"prompt_id": moves[0]["prompt_id"]}
        assert post(seat, sent, old).json["code"] == "unauthorized"

    seat, moves = look()
    ok(match.say(seat, "Meanwhile"), 201)
    assert post(seat, moves[0]).json == match.view(seat)
    assert len(match.events("message")) == 1


def test_a_process_keeps_few_positions_with_short_logs():
    first = snapshot = Game.new(2, 1, edition=EDITION, max_rounds=200).snapshot()
    for _ in range(300):
        for _ in range(2):  # The first stands for a move that lost its race.
            game = positions.opened(snapshot, EDITION).copy()
            assert (game.snapshot(), len(game.log) <= 100) == (snapshot, True)
            game.apply(seat := game.waiting_for[0], game.moves(seat)[-1])
        snapshot = positions.saved(game, in_place_of=None)
    assert len(positions._positions) == 256
    assert positions.opened(first, EDITION).snapshot() == first


CHANGES = {
    "move": lambda loaded, seat, first: loaded.play(seat, loaded.game.moves(seat)[0], "player"),
    "resignation": lambda loaded, seat, first: loaded.resign(seat, "player"),
    "abort": lambda loaded, seat, first: loaded.abort(),
    "take-back": lambda loaded, seat, first: loaded.take_back(seat, first),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_that_is_never_committed_shows_to_no_other_request(line, services, change):
    match = Match(line)

    def load():
        return GameTransaction.open(services, match.id).loaded

    def assert_untouched_by_a_change_to(loaded):
        stored = loaded.snapshot
        CHANGES[change](loaded, loaded.meta.waiting_for[0], first)
        assert loaded.game.snapshot() != stored == load().game.snapshot()

    first = load().snapshot
    assert_untouched_by_a_change_to(load())
    CHANGES["move"](mover := load(), mover.meta.waiting_for[0], first)
    assert commit(services, mover)
    assert_untouched_by_a_change_to(mover)


def test_views_that_share_a_board_equal_those_that_do_not():
    game = Game.new(3, 1, edition=EDITION, max_rounds=5)
    share_board(game)
    assert game.view(0).cities is game.view(None).cities
    for seat, move in decisions(game, 1):
        assert views(game) == views(game.copy())
        share_board(game)
        game.apply(seat, move)


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_games_stored_by_each_release_load_and_play_out(plain_server, redis, format):
    saved, line = restore(FOLDER / f"format-{format}.json", redis), Line(plain_server.url)
    games, ended = {}, saved["finished"]
    # Format 2 logged a take-back as a message, and this game has no talk.
    ended["events"] = ["taken-back" if kind == "message" else kind for kind in ended["events"]]
    for status in ("open", "playing", "finished"):  # Sending its create again finds each game.
        match = games[status] = Match(line, seated=0, key=saved[status]["key"], **saved[status]["options"])
        match.tokens |= enumerate(saved[status]["tokens"])
        assert (match.id, match.get(0)["status"]) == (saved[status]["id"], status)
        assert [event["type"] for event in match.events()] == saved[status]["events"]
        told = ok(match.send(0, "GET", "/events?lang=zh-Hant"))["events"]
        assert [event["text"].isascii() for event in told] == [event["type"] == "message" for event in told]
    results = [game["result"] for game in ok(line.send("GET", "/v1/games"))["games"]]
    assert results == [games["finished"].view()["result"], None] == [games["finished"].get(0)["result"], None]

    playing = games["playing"]
    ok(playing.say(3, "Still here", headers=saved["message_key"]), 201)
    assert playing.move(1, saved["answer"])["last_seq"] == len(saved["playing"]["events"])
    games["open"].join("Second")
    for status in ("open", "playing"):
        for _ in range(12):
            games[status].move(games[status].view()["waiting_for"][0])
        for seat in range(games[status].options["players"]):
            if seat in games[status].tokens:
                games[status].resign(seat)
    for match in games.values():
        verify(load_record(match.send(0, "GET", "/record").content))


def test_with_redis_full_a_game_that_has_a_move_due_can_still_be_read(line, redis):
    timed, bots = Match(line, turn_seconds=60), Match(line, bots=["random"] * 2)
    Match(line).resign(0)
    timed.age(redis, 61)
    redis.config_set("maxmemory", 1)
    try:
        redis.config_resetstat()
        for match in (timed, bots):
            assert match.view(wait=0.1)["status"] == match.get(None, "/events")["status"] == "playing"
        assert redis.info("commandstats")["cmdstat_hmget"]["calls"] < 30, "A held poll spun."
        assert len(ok(line.send("GET", "/v1/games"))["games"]) == 3
        refused(timed.post(0, timed.moves(0)[0]), "store-unavailable")
    finally:
        redis.config_set("maxmemory", 0)
    assert timed.events("timed-out")


def raise_the_games_format(match, redis):
    redis.hset(game_key(match.id), mapping={"format": FORMAT + 1, "head": "unheard of"})


def raise_the_snapshots_format(match, redis):
    snapshot = json.loads(redis.hget(game_key(match.id), "snapshot"))
    redis.hset(game_key(match.id), "snapshot", json.dumps(snapshot | {"format": 99}))


@pytest.mark.parametrize("upgrade", [raise_the_games_format, raise_the_snapshots_format])
def test_a_newer_format_is_refused_and_left_untouched(line, redis, upgrade):
    match = Match(line)
    move = match.moves(0)[0]
    upgrade(match, redis)
    before = match.stored(redis)
    for reply in (match.send(0, "GET", "/view"), match.post(0, move), match.resign(1)):
        assert "upgrad" in refused(reply, "newer-format").lower()
    assert not match.send(HOST, "DELETE").ok
    ok(line.send("GET", "/v1/games"))
    assert (match.stored(redis), redis.zcard("emerald:{index}:public")) == (before, 1)


def test_a_damaged_game_is_a_500_whose_log_quotes_none_of_it(house, line, redis):
    match = Match(line, seed="tell-tale")
    redis.hset(game_key(match.id), "snapshot", '{"format": 1, "seed": 1, "tell-tale": 1}')
    refused(match.send(0, "GET", "/view"), "internal")
    assert "get_view raised UnreadableData" in house.log
    assert "tell-tale" not in house.log


def test_a_game_keeps_its_edition_when_the_file_changes_or_goes(
    start_server, plain_server, store, redis, tmp_path
):
    def serve():
        return Line(start_server(store.url, args=["--editions", tmp_path], **ONE_PROCESS).url)

    (tmp_path / "notes.txt").write_text("Not an edition")
    (file := tmp_path / "My box.TOML").write_text(VARIANT, encoding="utf-8-sig")
    line = serve()
    assert [one["id"] for one in ok(line.send("GET", "/v1/editions"))["editions"]] == [*BUILT_IN, "variant"]
    first = ok(line.send("GET", "/v1/editions/variant"))
    matches = [Match(line, edition="variant", seated=seated, max_rounds=2) for seated in (1, 2)]
    assert len(redis.keys("emerald:edition:*")) == 1

    file.write_text(VARIANT.replace('name = "London"', 'name = "Londinium"'), encoding="utf-8")
    line = serve()
    assert Match(line, edition="variant").get(None, "/edition") != first
    assert matches[1].get(None, "/edition", line=line) == first

    line = Line(plain_server.url)
    refused(line.send("GET", "/v1/editions/variant"), "not-found")
    for match in matches:
        match.line = line
    matches[0].join("Second")
    for match in matches:
        assert match.moves(0)[0]["label"].endswith("London")
        assert match.finish()["edition"] == "variant"
        assert match.get(None, "/record")["edition"] == first


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("id = ", "cannot be played"),
        (VARIANT.replace('id = "variant"', 'id = "standard"'), "already has the id"),
    ],
    ids=["faulty", "same id"],
)
def test_an_edition_file_that_cannot_be_offered_stops_the_start(app_with, tmp_path, text, fault):
    (tmp_path / "box.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=f"box.toml.*{fault}"):
        app_with(editions=str(tmp_path))
    with pytest.raises(ValueError, match=r"Cannot read editions.*missing"):
        app_with(editions=str(tmp_path / "missing"))
