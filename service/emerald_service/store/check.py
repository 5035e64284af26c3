"""Whether a Redis can be used, whether it could lose games, and whether it would store a move now."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, Final

from redis.exceptions import AuthenticationError, NoPermissionError, ResponseError

from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import REDIS_ERRORS, StoreFull, StoreUnavailable

OLDEST_REDIS: Final = (6, 2)
LEAST_ACL: Final = (
    "~emerald:* resetchannels &emerald:* +@read +@write +@scripting +@pubsub +@transaction"
    " +@connection -@dangerous +time +info +cluster|slots"
)
_SECONDS: Final = 3
_PROBE: Final = "emerald:{probe%d}"
_WRITE: Final = Script("redis.call('SET', KEYS[1], '', 'PX', 1000) redis.call('PUBLISH', KEYS[1], '')")
_MEMORY: Final = Script("local info = redis.pcall('INFO', 'memory') return type(info) == 'string' and info")
_NEARLY: Final = 0.8  # The rest is for the games in play to grow into.

# What the service sends, with KEY for a scratch key. Redis checks the right before the key's type or the
# arguments' meaning, so all but a refusal of the right is ignored.
COMMANDS: Final = (
    "SET KEY 1; GET KEY; SETNX KEY 1; EXISTS KEY; INCR KEY; DECR KEY; EXPIRE KEY 9; PTTL KEY; PERSIST KEY; "
    "HKEYS KEY; HEXISTS KEY 1; "
    "HGET KEY 1; HMGET KEY 1; HGETALL KEY; HSET KEY 1 1; HSETNX KEY 1 1; HDEL KEY 1; HINCRBY KEY 1 1; "
    "RPUSH KEY 1; LLEN KEY; LINDEX KEY 1; LRANGE KEY 1 1; LREM KEY 1 1; "
    "ZADD KEY 1 1; ZREM KEY 1; ZCARD KEY; ZSCORE KEY 1; ZRANGE KEY 1 1; ZRANGEBYSCORE KEY 1 1; "
    "ZRANGEBYLEX KEY - +; ZREVRANGEBYLEX KEY + -; ZCOUNT KEY 1 1; "
    "XADD KEY * 1 1; XLEN KEY; XDEL KEY 1; XACK KEY 1 1; XGROUP CREATE KEY 1 0; XCLAIM KEY 1 1 1 1; "
    "XAUTOCLAIM KEY 1 1 1 1; XREADGROUP GROUP 1 1 STREAMS KEY >; "
    "INCRBY KEY 1; HEXISTS KEY 1; ZREMRANGEBYSCORE KEY 1 1; SCAN 0; "
    "PEXPIREAT KEY 1; DEL KEY; EVAL return 1 KEY; EVALSHA 1 1 KEY; TIME; PING; MULTI; EXEC; "
    "PUBLISH KEY 1; SUBSCRIBE KEY; UNSUBSCRIBE KEY"
)


def check_writable(redis: RedisConnection) -> None:
    """Raises `StoreUnavailable` unless every server that holds games takes a write now."""
    for key in redis.key_on_each_primary(_PROBE):
        redis.run(_WRITE, [key])


def is_nearly_full(redis: RedisConnection, key: str, megabytes: int | None) -> bool:
    """Whether the server that holds this key is. False if it may not be asked."""
    if not (info := redis.run(_MEMORY, [key])):
        return False
    sizes = {name: int(size) for name, size in re.findall(r"^(\w+):(\d+)\r", info.decode(), re.MULTILINE)}
    limits = (megabytes or 0) * 1_000_000, sizes.get("maxmemory", 0)
    # Redis needs spare memory to rewrite its journal, so with no limit it gets half of its machine's.
    limit = min(filter(None, limits), default=sizes.get("total_system_memory", 0) // 2)
    return 0 < limit * _NEARLY < sizes.get("used_memory", 0)


def risks_of(url: str) -> list[str]:
    """A warning for each way in which it could lose or refuse games.

    Raises `ValueError` if waiting cannot help. No message quotes the URL, which may hold a password.
    """
    with closing(RedisConnection(url, _SECONDS)) as redis:
        try:
            return list(_risks(redis))
        except (StoreUnavailable, *REDIS_ERRORS) as error:
            cause = error.__cause__ if isinstance(error, StoreUnavailable) else error
            if advice := _advice_on(cause):
                raise ValueError(advice) from None
            return [f"Redis does not answer, so requests get 503 until it does: {cause}"]


def _advice_on(error: BaseException | None) -> str | None:
    if isinstance(error, AuthenticationError):
        return "Redis refused the user or password: correct them in the Redis URL."
    if "DB index" in str(error) or "SELECT is not allowed" in str(error):
        return "Redis has no database of that number: end the Redis URL in /0."
    if isinstance(error, NoPermissionError) or "Cluster mode is not enabled" in str(error):
        return _lacking("all that it needs to connect")
    return None


def _lacking(rights: str) -> str:
    return f"The Redis user may not run {rights}: give it the ACL {LEAST_ACL}"


def _risks(redis: RedisConnection) -> Iterator[str]:
    connection = redis.own_connection()
    try:
        _refuse_unfit(redis.greeting)
        if refused := list(_refused_commands(connection)):
            raise ValueError(_lacking(f"{', '.join(refused[:5])} on the service's keys and channels"))
        yield from _ways_to_lose_games(connection)
    finally:
        connection.disconnect()
    try:
        check_writable(redis)
    except StoreFull as error:
        yield f"Redis refuses writes, so moves get 503 until it takes them: {error.__cause__}"


def _refuse_unfit(greeting: dict[bytes, Any]) -> None:
    if greeting.get(b"mode") == b"sentinel":
        raise ValueError("The Redis URL names a Sentinel, which stores nothing: name the primary instead.")
    version = greeting.get(b"version", b"").decode()
    if version and tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        oldest = ".".join(map(str, OLDEST_REDIS))
        raise ValueError(f"Redis {version} is too old: use Redis {oldest} or later, or Valkey.")


def _refused_commands(connection: Any) -> Iterator[str]:
    for command in COMMANDS.split("; "):
        words = [_PROBE % 0 if word == "KEY" else word for word in command.split()]
        try:
            _ask(connection, *words)
        except ResponseError as error:
            if isinstance(error, NoPermissionError) or "unknown command" in str(error):
                yield words[0]


def _ways_to_lose_games(connection: Any) -> Iterator[str]:
    try:
        lines = _ask(connection, "INFO").decode(errors="replace").splitlines()
    except ResponseError:
        yield "Redis did not say whether it persists or evicts: check that yourself, or give the user +info."
        return
    info = dict(line.split(":", 1) for line in lines if ":" in line)
    # A lobby has an expiry, so the volatile policies evict games too.
    if info.get("maxmemory", "0") != "0" and info.get("maxmemory_policy") != "noeviction":
        yield "Redis may evict live games when it is full: set its maxmemory-policy to noeviction."
    if info.get("aof_enabled") != "1":
        yield "Redis does not persist each move, so a restart loses games: set its appendonly to yes."
        return
    with suppress(ResponseError):  # Hosted services often turn CONFIG off.
        if _ask(connection, "CONFIG", "GET", "appendfsync")[1:] != [b"always"]:
            yield "Redis may lose the latest moves in a power cut: set its appendfsync to always."


def _ask(connection: Any, *command: str) -> Any:
    connection.send_command(*command)
    return connection.read_response()
