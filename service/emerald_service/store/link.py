"""The way to Redis, be it one server or a Cluster."""

import random
from collections.abc import Iterable, Sequence
from hashlib import sha1
from typing import Any, Final

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisClusterException, RedisError
from redis.retry import Retry

UNAVAILABLE: Final = (RedisError, RedisClusterException)
_CONNECTIONS: Final = 64


class Script:
    """Lua that Redis runs as one step."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Link:
    """Connects at first use, so the service starts without Redis. Any call may raise one of `UNAVAILABLE`.

    Nothing is ever sent twice from here: a write whose reply was lost may have happened.
    """

    def __init__(self, url: str, timeout: float) -> None:
        self._url = url
        self._options: dict[str, Any] = {
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "retry": Retry(NoBackoff(), 0),
            "max_connections": _CONNECTIONS,
            "timeout": timeout,
            "protocol": 2,
        }
        try:
            self._single = Redis(connection_pool=BlockingConnectionPool.from_url(url, **self._options))
        except ValueError:  # Its message may quote a password.
            raise ValueError(
                "Write the Redis URL as redis://HOST:PORT/DB, rediss://... or unix://PATH."
            ) from None
        self._found: Any = None

    @property
    def _client(self) -> Any:
        # No lock: while Redis is silent, requests must each give up in their own time, not one after another.
        if self._found is None:
            server: Any = self._single.info("cluster")
            self._found = self._join_cluster() if server.get("cluster_enabled") else self._single
        return self._found

    def _join_cluster(self) -> RedisCluster:
        return RedisCluster.from_url(
            self._url,
            connection_pool_class=BlockingConnectionPool,
            require_full_coverage=False,
            **self._options,
        )

    def call(self, *command: object) -> Any:
        return self._client.execute_command(*command)

    def call_all(self, commands: Iterable[Sequence[object]]) -> list[Any]:
        """In one round trip to each server, but not as one step."""
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(pipeline.execute())

    def run(self, script: Script, keys: Sequence[str], *arguments: object) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)

    def now(self) -> int:
        """Redis's clock, in microseconds, which every worker shares."""
        seconds, microseconds = self.call("TIME")
        return int(seconds * 1_000_000 + microseconds)

    def own_connection(self) -> AbstractConnection:
        """One outside the pool, to subscribe on. In a Cluster, any node hears all that is published."""
        server = self._client
        if isinstance(server, RedisCluster):
            server = server.get_redis_connection(random.choice(server.get_primaries()))
        pool = server.connection_pool
        connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
        return connection
