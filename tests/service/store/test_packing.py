"""A packed game is smaller, and nobody can tell."""

from hashlib import sha256
from importlib.resources import files

import pytest

from emerald_engine.model.moves import parse_move
from emerald_service.games.access import Credentials
from emerald_service.games.play import make_move
from emerald_service.games.transaction import GameTransaction
from emerald_service.store.jobs import Job, jobs_key
from emerald_service.store.keys import game_key
from emerald_service.store.models import SECOND
from emerald_service.worker.packing import pack_game
from tests.service.match import Match, new_key, ok

HOUR = 3600


@pytest.fixture
def pack(services, redis):
    def pack_now(match):
        assert services.games.pack(services.games.load(match.id))
        assert match.keys(redis) == [game_key(match.id).encode()]

    return pack_now


def all_that_can_be_read(match, *paths):
    paths = "", "/view?events_after=0", "/events?after=3&limit=4", "/orders", *paths
    replies = [match.send(who, "GET", path) for path in paths for who in (0, 1)]
    return [(reply.status_code, reply.headers.get("ETag"), reply.content) for reply in replies]


def test_a_finished_game_reads_the_same_and_takes_talk(line, redis, pack):
    match, key = Match(line, seed=1, max_rounds=3), new_key()
    said = ok(match.say(0, "Good luck", headers=key), 201)
    match.finish()
    paths = "/record", "/scores", "/replay?at=3&seat=0&events_after=0"
    stored = match.stored(redis)
    pack(match)
    packed = all_that_can_be_read(match, *paths)
    assert ok(match.say(0, "Good luck", headers=key), 201) == said
    assert len(match.keys(redis)) == 1, "Reading it, or sending a request again, unpacked it."

    redis.delete(game_key(match.id))
    redis.hset(game_key(match.id), mapping=stored[0])
    for name, entries in zip(("events", "moves"), stored[1:], strict=True):
        redis.rpush(f"emerald:{{{match.id}}}:{name}", *entries)
    assert all_that_can_be_read(match, *paths) == packed

    pack(match)
    ok(match.say(1, "Well played"), 201)
    fields, events, moves = match.stored(redis)
    assert (fields.keys(), events[:-1], moves) == (stored[0].keys(), *stored[1:])


def test_an_idle_game_wakes_at_the_next_move_with_its_orders_and_its_take_back(line, redis, pack):
    match, orders = Match(line, takebacks=True, interrupts="orders"), {"interrupt_with": [], "against": "me"}
    first = match.moves(0)[0]
    version = match.move(0, first)["version"]
    before = all_that_can_be_read(match)
    pack(match)
    assert all_that_can_be_read(match) == before
    assert match.move(0, first)["version"] == version
    ok(match.send(1, "PUT", "/orders", orders))
    ok(match.send(0, "POST", "/takeback", {"version": version}))
    redis.delete(jobs_key("pack:due"))
    pack(match)
    match.move(0)
    assert (len(match.keys(redis)), match.get(1, "/orders")) == (3, orders)
    assert redis.zrange(jobs_key("pack:due"), 0, -1) == [match.id.encode()]


@pytest.mark.parametrize("rival", [lambda match: match.move(1), lambda match: match.say(0, "Wait")])
@pytest.mark.parametrize("after_step", ["read_hash", "call_all"])
def test_packing_loses_to_a_move_or_a_message(line, redis, services, monkeypatch, rival, after_step):
    match = Match(line)
    match.move(0)
    stored, step, won = services.games.load(match.id), getattr(services.redis, after_step), []

    def then_the_rival(*arguments):
        reply = step(*arguments)
        if not won:
            won.extend([rival(match), match.stored(redis)])
        return reply

    monkeypatch.setattr(services.redis, after_step, then_the_rival)
    assert not services.games.pack(stored)
    assert match.stored(redis) == won[1]


def test_a_move_that_loses_a_race_to_packing_is_made_all_the_same(line, services, pack):
    match = Match(line)
    match.move(0)
    tx, move = GameTransaction.open(services, match.id, Credentials(match.tokens[1])), match.moves(1)[0]
    before = match.events()
    pack(match)
    make_move(tx, parse_move(move))
    assert match.events()[: len(before)] == before
    assert len(match.events("main-agent-placed")) == 2


def test_two_workers_that_pack_at_once_lose_nothing(line, app_with, services, monkeypatch, pack):
    match, slow = Match(line), app_with().extensions["emerald"]
    match.move(0)
    before, read_hash = all_that_can_be_read(match), slow.redis.read_hash
    monkeypatch.setattr(slow.redis, "read_hash", lambda key: (read_hash(key), pack(match))[0])
    assert not slow.games.pack(slow.games.load(match.id))
    assert all_that_can_be_read(match) == before


def test_the_job_is_stored_with_the_commit_and_waits_a_minute_after_the_end_or_an_idle_hour(
    line, redis, services, monkeypatch
):
    def run_in(seconds):
        monkeypatch.setattr(services.redis, "about_now", lambda: services.redis.now() + seconds * SECOND)
        return [
            (pack_game(services, Job("pack", one.id, 0, b"")) is None, len(one.keys(redis))) for one in games
        ]

    games = ended, playing = Match(line), Match(line)
    Match(line, seated=1)
    ended.resign(0)
    playing.move(0)
    assert set(redis.zrange(jobs_key("pack:due"), 0, -1)) == {one.id.encode() for one in games}
    assert run_in(0) == [(False, 3), (False, 3)]
    assert run_in(61) == [(True, 1), (False, 3)]
    assert run_in(HOUR + 1) == run_in(HOUR + 1) == [(True, 1), (True, 1)]


def test_the_dictionary_that_packed_games_need_never_changes():
    dictionary = files("emerald_service.store").joinpath("packing.zdict").read_bytes()
    assert sha256(dictionary).hexdigest()[:16] == "9b864130b8bc34ce"
