"""Callers who share a round trip to Redis must not be able to tell."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hiredis import pack_command
from redis import ConnectionError, ConnectionPool, ResponseError

from emerald_service.store import batching
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import StoreUnavailable
from emerald_service.store.pool import Pool
from tests.support.waiting import PATIENCE, free_port, wait_until


@pytest.fixture
def trips(monkeypatch):
    """The number of commands in each round trip."""

    def send(pool, commands, send=Pool._send):
        sizes.append(len(commands))
        return send(pool, commands)

    sizes = []
    monkeypatch.setattr(Pool, "_send", send)
    return sizes


@pytest.fixture
def pool(store, redis, trips):
    pool = pool_of(store.url)
    yield pool
    pool.close()


@pytest.fixture
def together(monkeypatch):
    """Have each list of commands sent by a thread of its own, as if at one moment. Return the futures."""

    def send(pool, *callers, in_the_pause=lambda: None):
        def sleep(_):
            all_have_come.wait(PATIENCE)
            in_the_pause()

        def has_joined(commands):
            return pool._batcher._open and pool._batcher._open.commands[-1:] == [pack_command(commands[-1])]

        all_have_come, futures = threading.Event(), []
        with monkeypatch.context() as patch, ThreadPoolExecutor(len(callers)) as threads:
            patch.setattr(batching, "time", SimpleNamespace(sleep=sleep))
            for commands in callers:
                futures.append(threads.submit(pool.exchange, commands))
                wait_until(lambda commands=commands: has_joined(commands), "the caller to join")
            all_have_come.set()
        return futures

    return send


def pool_of(url):
    return Pool(ConnectionPool.from_url(url, protocol=2), 4, PATIENCE)


def echoes(caller, count):
    return [("ECHO", f"{caller}.{n}".encode()) for n in range(count)]


def test_callers_at_one_moment_share_a_trip_and_each_gets_its_own_replies(pool, together, trips):
    callers = [echoes(caller, count) for caller, count in enumerate([2, 1, 3])]
    replies = [future.result() for future in together(pool, *callers)]
    assert replies == [[b"0.0", b"0.1"], [b"1.0"], [b"2.0", b"2.1", b"2.2"]]
    assert trips == [6]


def test_a_caller_who_does_not_fit_starts_another_batch(pool, together, trips):
    futures = together(pool, echoes(0, 60), echoes(1, 10), echoes(2, 1))
    assert [future.result()[-1] for future in futures] == [b"0.59", b"1.9", b"2.0"]
    assert sorted(trips) == [11, 60]


def test_a_refusal_reaches_only_its_own_caller(pool, together, redis):
    refused = [("MULTI",), ("INCR", "lost"), ("INCR",), ("EXEC",)]
    before, culprit, after = together(pool, [("INCR", "a")], refused, [("INCRBY", "a", 2)])
    assert (before.result(), after.result()) == ([1], [3])
    assert isinstance(culprit.exception(), ResponseError)
    assert redis.mget("a", "lost") == [b"3", None]


def test_a_trip_that_fails_fails_for_all_and_is_not_made_again(together, trips):
    futures = together(pool_of(f"redis://127.0.0.1:{free_port()}"), echoes(0, 1), echoes(1, 1))
    assert [type(future.exception()) for future in futures] == [ConnectionError, ConnectionError]
    assert trips == [2]


def test_nobody_is_left_waiting_when_the_first_caller_is_interrupted(pool, together, trips):
    def interrupt():
        raise SystemExit

    futures = together(pool, echoes(0, 1), echoes(1, 1), in_the_pause=interrupt)
    assert [type(future.exception()) for future in futures] == [SystemExit, ConnectionError]
    assert (pool.exchange(echoes(2, 1)), trips) == ([b"2.0"], [1])


@pytest.mark.parametrize("fault", ["Redis is down", "refused", "refused within a transaction"])
def test_a_failed_request_is_freed_without_the_garbage_collector(store, redis, fault):
    def fail():
        held_by_the_request = set()
        first = [("INCR", "note")] if "transaction" in fault else []
        try:
            connection.run(script, [], first=first)
        except StoreUnavailable:
            return weakref.ref(held_by_the_request)

    script = Script("return redis.error_reply('ERR no')")
    redis.script_load(script.source)
    connection = RedisConnection(
        f"redis://127.0.0.1:{free_port()}" if "down" in fault else store.url, PATIENCE
    )
    gc.disable()
    try:
        assert fail()() is None
    finally:
        gc.enable()
        connection.close()


def test_threads_that_race_lose_nothing_and_double_nothing(pool, redis):
    def work(caller):
        for n in range(1, 101):
            assert pool.exchange([("INCR", caller), ("ECHO", caller)]) == [n, b"%d" % caller]

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(work, range(8)))
    assert redis.mget(range(8)) == [b"100"] * 8
