"""What keeping every game costs: Redis's memory for each, and speed with a million of them."""

import base64
import contextlib
import itertools
import random
import zlib
from concurrent.futures import ThreadPoolExecutor

from benchmarks.games import PLAYERS, start_game
from benchmarks.load import request
from benchmarks.measuring import Figure, alternate
from benchmarks.size_rows import SAMPLES, one_by_one, serving
from emerald_service.store.jobs import jobs_key
from emerald_service.store.packing import is_packed, unpack_head
from tests.support.accounts import Member
from tests.support.table import Line, Table
from tests.support.waiting import wait_until

MANY = 1_000_000
OF_THE_ACCOUNT = 10_000
FINISHED_GAMES = 30
PACKED_WITHIN_SECONDS = 120


def memory(folder):
    # A short list is stored more tightly than the long ones of a real server.
    with serving(folder, zset_max_ziplist_entries=0) as (server, redis):
        keys = [Member(Line(server.url)).key for _ in range(PLAYERS)]
        _finish(server, redis, [0], keys=keys)  # It makes the keys that games share.
        before = _bytes_in(redis)
        _finish(server, redis, range(1, FINISHED_GAMES + 1), keys=keys)
        size = (_bytes_in(redis) - before) / FINISHED_GAMES / 1000
    yield Figure("Redis memory for a finished game of four accounts, KB", [size])


def _finish(server, redis, seeds, **options):
    """Play the games, and wait until the worker has packed them."""

    def play(seed):
        Table([Line(server.url)], PLAYERS, seed=seed, **options).finish()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(play, seeds))
    wait_until(lambda: not redis.keys("emerald:*:events"), "packing", PACKED_WITHIN_SECONDS)


def _bytes_in(redis):
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.keys("emerald:*"))


def stored(folder):
    with _filled(folder / "few", 100) as few, _filled(folder / "many", 1) as many:
        for work in few:
            times = alternate(SAMPLES, few=few[work](), many=many[work]())
            yield Figure(f"{work}, among {MANY:,}, ms", times["many"], f"Among {MANY // 100:,}", times["few"])


@contextlib.contextmanager
def _filled(folder, fraction):
    """Yield what to time on a server with that fraction of the games, each as a maker of its contender."""
    with serving(folder) as (server, redis):
        line, own = Line(server.url), OF_THE_ACCOUNT // fraction
        veteran, idler = Member(line, "Veteran"), Member(line, "Idler")
        playing, finished = idler.start(bots=["random"]), veteran.start(bots=["random"])
        veteran.resign(finished)
        wait_until(lambda: not redis.keys(f"*{finished}*:events"), "packing", PACKED_WITHIN_SECONDS)
        idler.inbox()
        _copy(redis, playing, own)
        _copy(redis, finished, own)
        _copy(redis, finished, MANY // fraction - 2 * own, not_for=veteran)
        assert redis.zcard("emerald:{index}:public") >= MANY // fraction
        assert len(veteran.games(status="finished")) == len(idler.games()) == 50

        def asking(path, token=None):
            return lambda: one_by_one(server, itertools.repeat(request("GET", path, token=token)))

        moves = (move for seed in itertools.count(1) for move in start_game(Line(server.url), seed)[1])
        yield {
            "The lobby's games": asking("/v1/games"),
            f"An account's {OF_THE_ACCOUNT:,} finished games": asking(
                "/v1/me/games?status=finished", veteran.key
            ),
            f"An inbox of {OF_THE_ACCOUNT:,} games in play": asking("/v1/me/games", idler.key),
            "One move": lambda: one_by_one(server, moves),
        }


def _renamed(head, game, id):
    renamed = unpack_head(head).replace(game, id)
    return zlib.compress(renamed, 1) if is_packed(head) else renamed


def _copy(redis, game, count, not_for=None):
    """Store the game again under new ids, each listed wherever it is, but not in the lists of `not_for`."""
    hash_key, *others = sorted(redis.keys(f"emerald:{{{game}}}:*"), key=lambda key: b":game" not in key)
    head, game = redis.hget(hash_key, "head"), game.encode()
    entries = [
        (key, *entry)
        for key in redis.scan_iter("emerald:*", 10_000, _type="zset")
        if not (key.startswith(jobs_key("").encode()) or (not_for and not_for.id.encode() in key))
        for entry in redis.zscan_iter(key, b"*" + game, 10_000)
    ]
    for start in range(0, count, 1000):
        ids = [base64.b32encode(random.randbytes(10)).lower()[:12] for _ in range(min(1000, count - start))]
        with redis.pipeline(transaction=False) as pipe:
            for id in ids:
                for key in (hash_key, *others):
                    pipe.copy(key, key.replace(game, id))
                pipe.hset(hash_key.replace(game, id), "head", _renamed(head, game, id))
            for key, entry, score in entries:
                pipe.zadd(key, {entry.replace(game, id): score for id in ids})
            pipe.execute()
