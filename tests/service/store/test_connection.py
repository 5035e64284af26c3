"""A burst of requests waits for redis-py's pool, but not for a silent Redis or a closed connection."""

import time
from contextlib import closing
from threading import Timer

import pytest

from emerald_service.store import connection
from emerald_service.store.errors import StoreUnavailable
from tests.support.waiting import PATIENCE


def test_a_busy_pool_is_an_outage_only_if_redis_has_stopped_answering(store, monkeypatch):
    monkeypatch.setattr(connection, "_CONNECTIONS", 1)
    with closing(connection.RedisConnection(store.url, PATIENCE)) as redis:
        redis.call("PING")
        pool = redis._pool
        pool.timeout = 0.01
        Timer(0.1, pool.release, [pool.get_connection()]).start()
        assert redis.call("PING") == b"PONG"

        pool.get_connection()
        redis._answered_at -= PATIENCE
        with pytest.raises(StoreUnavailable):
            redis.call("PING")


def test_a_connection_that_redis_closed_while_it_was_idle_costs_no_request(store):
    with closing(connection.RedisConnection(store.url, PATIENCE)) as redis:
        assert store.client.client_kill_filter(redis.call("CLIENT", "ID")) == 1
        time.sleep(2 * connection._A_MOMENT_SECONDS)
        assert redis.call("PING") == b"PONG"
