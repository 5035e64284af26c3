"""The way to Redis, be it one server or a Cluster."""

import contextlib
import itertools
import math
import random
import time
from collections.abc import Iterator, Sequence
from copy import copy
from hashlib import sha1
from typing import Any, Final

from hiredis import pack_command
from redis import BlockingConnectionPool, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, NoScriptError, ResponseError
from redis.retry import Retry

from emerald_service.store.addresses import RedisAddresses
from emerald_service.store.errors import REDIS_ERRORS, store_error
from emerald_service.store.models import SECOND

Command = tuple[Any, ...]
_CONNECTIONS: Final = 64
_A_MOMENT_SECONDS: Final = 0.02  # A connection that breaks within it costs a 503, as if it broke in use.
_POOL_IS_BUSY: Final = "No connection available"  # redis-py has no class for this error
# Begins a compare-and-set on the hash in KEYS[1]. ARGV[1] is the revision that was read.
IF_UNCHANGED: Final = "if (redis.call('HGET', KEYS[1], 'revision') or '0') ~= ARGV[1] then return 0 end"


class Script:
    """Lua that Redis runs as one step."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


_READ_HASH: Final = Script("return redis.call('HGETALL', KEYS[1])")


# KEYS[1] only picks the server.
_SCAN: Final = Script("return redis.call('SCAN', ARGV[1], 'MATCH', ARGV[2], 'COUNT', 500)")


class _Cluster(RedisCluster):
    """redis-py asks one fixed node for the commands and the time, and fails while that node is down."""

    def execute_command(self: Any, *command: Any, **options: Any) -> Any:
        execute: Any = super().execute_command
        if command[0] in ("COMMAND", "TIME"):
            for node in [node for node in self.get_nodes() if node != self.get_default_node()]:
                with contextlib.suppress(*REDIS_ERRORS):
                    return execute(*command, **options)
                self.set_default_node(node)
        return execute(*command, **options)


class _Pool(BlockingConnectionPool):
    """Does not probe a connection that was in use a moment ago, since under gevent a probe is slow."""

    def release(self, connection: Any) -> None:
        connection.trusted_until = time.monotonic() + _A_MOMENT_SECONDS
        super().release(connection)  # type: ignore[no-untyped-call]

    def ensure_connection(self, connection: Any) -> None:
        if time.monotonic() > getattr(connection, "trusted_until", 0):
            super().ensure_connection(connection)


def _exchange(pool: Any, commands: Sequence[Command]) -> list[Any]:
    """Send the commands in one round trip, and return their replies as Redis gave them."""
    time.sleep(0)  # Other requests that are ready go first, so that Redis saves several writes at once.
    connection = pool.get_connection()
    try:
        connection.send_packed_command([b"".join(map(pack_command, commands))], check_health=False)
        return [connection.read_response() for _ in commands]
    except BaseException:
        # Replies may be left unread. And after a failover, the same address may lead to the new primary.
        connection.disconnect()
        raise
    finally:
        pool.release(connection)


class RedisConnection:
    """Connects at first use, so the service starts without Redis. Any call may raise `StoreUnavailable`.

    Nothing is ever sent twice from here: a write whose reply was lost may have happened.

    On a Cluster, redis-py reshapes some replies, such as those of HGETALL and WITHSCORES. Read those in
    a script, whose reply is the same everywhere.
    """

    def __init__(self, url: str, timeout: float) -> None:
        self.greeting: dict[bytes, Any] = {}  # what the first node to answer said of itself
        self._addresses = RedisAddresses(url)
        self._timeout, self._answered_at = timeout, -math.inf
        self._options: dict[str, Any] = {
            "max_connections": _CONNECTIONS,
            "timeout": timeout,
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
        }
        self._clock_reading = 0, -math.inf  # Redis's time, and this machine's at that moment
        self._pool: BlockingConnectionPool | None = None
        self._cluster: Any = None

    def call(self, *command: object) -> Any:
        return self.call_all([command])[0]

    def call_all(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip to each server, but not as one step."""
        try:
            return self._send(commands) if commands else []
        except REDIS_ERRORS as error:
            raise store_error(error) from error

    def run(
        self, script: Script, keys: Sequence[str], *arguments: object, first: Sequence[Command] = ()
    ) -> Any:
        """The script runs only once the commands in `first` are stored. Their keys may lie in any slot."""
        try:
            try:
                return self._send_after(first, ("EVALSHA", script.sha, len(keys), *keys, *arguments))
            except NoScriptError:
                return self.call("EVAL", script.source, len(keys), *keys, *arguments)
        except REDIS_ERRORS as error:
            raise store_error(error) from error

    def read_hash(self, key: str) -> dict[str, bytes]:
        pairs = self.run(_READ_HASH, [key])
        return {name.decode(): value for name, value in zip(pairs[::2], pairs[1::2], strict=True)}

    def now(self) -> int:
        """Redis's clock, which every process shares."""
        seconds, microseconds = self.call("TIME")
        now = int(seconds) * SECOND + int(microseconds)
        self._clock_reading = now, time.monotonic()
        return now

    def about_now(self) -> int:
        """The same, but carried forward from the last reading while that is under a second old."""
        reading, read_at = self._clock_reading
        since = time.monotonic() - read_at
        return reading + int(since * SECOND) if since < 1 else self.now()

    def own_connection(self) -> Any:
        """One outside the pool, which raises redis-py's errors. Any node hears all that is published."""
        if not (pool := self._connect()):
            node = random.choice(self._cluster.get_primaries())
            pool = self._cluster.get_redis_connection(node).connection_pool
        return pool.connection_class(**pool.connection_kwargs)

    def scan(self, pattern: str) -> Iterator[str]:
        """Every key that matches, on every server."""
        for server in self.key_on_each_primary("emerald:{probe%d}"):
            cursor = None
            while cursor != b"0":
                cursor, keys = self.run(_SCAN, [server], cursor or 0, pattern)
                yield from map(bytes.decode, keys)

    def key_on_each_primary(self, pattern: str) -> list[str]:
        """Keys made by putting a number in place of `%d`: one for each server that takes writes."""
        try:
            if self._connect():
                return [pattern % 0]
            primaries, keys = self._cluster.get_primaries(), dict[str, str]()
            for number in itertools.takewhile(lambda _: len(keys) < len(primaries), range(10_000)):
                keys.setdefault(self._cluster.get_node_from_key(pattern % number).name, pattern % number)
            return list(keys.values())
        except REDIS_ERRORS as error:
            raise store_error(error) from error

    def close(self) -> None:
        if self._pool:
            self._pool.disconnect()
        if self._cluster:
            self._cluster.disconnect_connection_pools()

    def _send(self, commands: Sequence[Command]) -> list[Any]:
        while pool := self._connect():
            try:
                replies = _exchange(pool, commands)
            except ConnectionError as error:
                # A long wait for a connection is no outage while Redis answers others. Nothing was sent yet.
                if _POOL_IS_BUSY in str(error) and time.monotonic() - self._answered_at < self._timeout:
                    continue
                raise
            self._answered_at = time.monotonic()
            return replies
        if len(commands) == 1:  # A Cluster's pipeline takes only commands that have a key.
            return [self._cluster.execute_command(*commands[0])]
        pipeline = self._cluster.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        return list(pipeline.execute())

    def _send_after(self, first: Sequence[Command], command: Command) -> Any:
        if not (first and self._connect()):
            self.call_all(first)
            return self._send([command])[0]
        replies = self._send([("MULTI",), *first, command, ("EXEC",)])[-1]
        if refusal := next((reply for reply in replies if isinstance(reply, Exception)), None):
            raise copy(refusal)  # The original's traceback would make a reference cycle.
        return replies[-1]

    def _connect(self) -> Any:
        """The pool of the one server, or None if it is a Cluster."""
        # No lock: while Redis is silent, requests must each give up in their own time, not one after another.
        if not (self._pool or self._cluster):
            *urls, last = self._addresses.urls()
            for url in urls:
                with contextlib.suppress(*REDIS_ERRORS):
                    return self._connect_to(url)
            return self._connect_to(last)
        return self._pool

    def _connect_to(self, url: str) -> BlockingConnectionPool | None:
        pool = _Pool.from_url(url, **self._options)
        try:
            [reply] = _exchange(pool, [("HELLO", 2)])  # Unlike INFO, it needs no right.
            self.greeting = dict(zip(reply[::2], reply[1::2], strict=True))
        except ResponseError as error:  # Some proxies lack it.
            if "unknown command" not in str(error):
                raise
        if self.greeting.get(b"mode") != b"cluster":
            self._pool = pool
            return pool
        pool.disconnect()
        self._cluster = _Cluster.from_url(
            url, connection_pool_class=_Pool, require_full_coverage=False, **self._options
        )
        self._addresses.remember((node.host, node.port) for node in self._cluster.get_nodes())
        return None
