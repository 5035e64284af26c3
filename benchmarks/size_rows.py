"""What grows and what must not: more games stored, longer games, and Redis's memory."""

import base64
import contextlib
import itertools
import random
from statistics import median

from benchmarks.games import PLAYERS, start_game
from benchmarks.load import Connection, drive, request
from benchmarks.measuring import Figure, alternate
from emerald_engine import Game, standard_edition
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.table import Line, as_sent

FEW, MANY = 10_000, 100_000
SAMPLES = 400
FINISHED_GAMES = 15

# Stores the game ARGV[1] again under each further id, and lists each copy wherever the original is listed.
COPY_GAME = """
local original = ARGV[1]
for _, key in ipairs(KEYS) do
    local entry, score, head
    if key:find(original) then
        head = key:find(':game$') and redis.call('HGET', key, 'head')
    else
        entry, score = unpack(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES'))
    end
    for at = 2, #ARGV do
        local copy = key:gsub(original, ARGV[at])
        if entry then redis.call('ZADD', key, score, entry:sub(1, -#original - 1) .. ARGV[at])
        else redis.call('COPY', key, copy) end
        if head then redis.call('HSET', copy, 'head', (head:gsub(original, ARGV[at]))) end
    end
end
"""


def stored(folder):
    with _serving(folder / "few", FEW) as few, _serving(folder / "many", MANY) as many:
        moves = alternate(SAMPLES, few=_one_by_one(few, _play(few)), many=_one_by_one(many, _play(many)))
        lobby = itertools.repeat(request("GET", "/v1/games"))
        pages = alternate(SAMPLES, few=_one_by_one(few, lobby), many=_one_by_one(many, lobby))
    for work, times in (("One move", moves), ("First page of the lobby", pages)):
        yield Figure(f"{work}, {MANY:,} games stored, ms", times["many"], f"{FEW:,}", times["few"], "<= 1.2")


def rounds(folder):
    with _serving(folder) as server:
        early, late = (_one_by_one(server, _idle_play(server, around)) for around in (10, 100))
        times = alternate(SAMPLES, early=early, late=late)
    yield Figure("One move around round 100, ms", times["late"], "Round 10", times["early"], "<= 1.2")


def memory(folder):
    with RedisServer(folder / "redis") as redis, Server(folder, redis.url) as server:
        games = [start_game(Line(server.url), seed) for seed in range(1, FINISHED_GAMES + 1)]
        drive(server.port, [script for _, script in games])
        sizes = [
            sum(redis.client.memory_usage(key, samples=0) for key in redis.client.keys(f"*{table.id}*"))
            / 1000
            for table, _ in games
        ]
        length = median(table.view(0).round for table, _ in games)
    moves = median(len(script) for _, script in games)
    yield Figure(
        f"Redis memory for a finished game ({length} rounds, {moves} moves), KB", sizes, target="< 100"
    )


@contextlib.contextmanager
def _serving(folder, games=0):
    """This Redis writes nothing to disk, because waiting for the disk would hide a difference."""
    with RedisServer(folder / "redis") as redis, Server(folder, redis.url, workers=1) as server:
        if games:
            _store_games(server, redis.client, games)
        yield server


def _store_games(server, client, count):
    table, script = start_game(Line(server.url), 1)
    drive(server.port, [script[:PLAYERS]])
    keys = client.keys(f"*{table.id}*") + [
        key for key in client.keys("*{index}*") if client.type(key) == b"zset"
    ]
    for _ in range(count // 1000):
        ids = [base64.b32encode(random.randbytes(10)).lower()[: len(table.id)] for _ in range(1000)]
        client.eval(COPY_GAME, len(keys), *keys, table.id, *ids)
    page = Line(server.url).ask("GET", "/v1/games").json()
    assert client.dbsize() > count
    assert page["games"]
    assert page["next_cursor"]


def _one_by_one(server, requests):
    """A contender that times the next request."""
    connection, requests = Connection(server.port), list(itertools.islice(requests, SAMPLES + 1))
    return lambda turn: connection.timed(requests[turn])


def _play(server):
    for seed in itertools.count(1):
        yield from start_game(Line(server.url), seed)[1]


def _idle_play(server, around):
    """The moves within five rounds of `around`, in games whose positions stay alike as their logs grow."""
    for seed in itertools.count(1):
        game, moves, skipped = Game.new(PLAYERS, seed, edition=standard_edition(), max_rounds=200), [], 0
        while game.round <= around + 5:
            seat = game.waiting_for[0]
            listed = game.moves(seat)
            move = next((move for move in listed if move.action == "discard"), listed[0])
            skipped += game.round < around - 5
            moves.append((seat, as_sent(move, game.prompt_id)))
            game.apply(seat, move)
        _, script = start_game(Line(server.url), seed, moves, max_rounds=200)
        drive(server.port, [script[:skipped]])
        yield from script[skipped:]
