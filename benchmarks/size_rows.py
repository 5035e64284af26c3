"""A move must cost the same however long its game has run."""

import contextlib
import itertools

from benchmarks.games import PLAYERS, start_game
from benchmarks.load import Connection, drive
from benchmarks.measuring import Figure, alternate
from emerald_engine import Game, standard_edition
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.table import Line, as_sent

SAMPLES = 400


def rounds(folder):
    with serving(folder) as (server, _):
        early, late = (one_by_one(server, _idle_play(server, around)) for around in (10, 100))
        times = alternate(SAMPLES, early=early, late=late)
    yield Figure("One move around round 100, ms", times["late"], "Round 10", times["early"])


@contextlib.contextmanager
def serving(folder, **config):
    """This Redis writes nothing to disk, because waiting for the disk would hide a difference."""
    with RedisServer(folder / "redis", **config) as redis, Server(folder, redis.url, workers=1) as server:
        yield server, redis.client


def one_by_one(server, requests):
    """A contender that times the next request."""
    connection, requests = Connection(server.port), list(itertools.islice(requests, SAMPLES + 1))
    return lambda turn: connection.timed(requests[turn])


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
