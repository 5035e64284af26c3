"""A look at the Redis before serving from it: can it be used, and could it lose games?"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from emerald_service.launcher.errors import LaunchError

_SECONDS = 3


def risks_of(url: str) -> list[str]:
    """A warning for each way in which it could lose games. Raises LaunchError if waiting cannot help.

    No message quotes the URL, which may hold a password.
    """
    try:
        with redis.Redis.from_url(
            url,
            socket_timeout=_SECONDS,
            socket_connect_timeout=_SECONDS,
            retry=Retry(NoBackoff(), 0),
            decode_responses=True,
        ) as client:
            return list(_risks(client))
    except (ValueError, TypeError):  # TypeError is how an unknown option in the query is refused.
        raise LaunchError(
            "Give --redis-url or REDIS_URL in the form redis://:PASSWORD@HOST:6379/0."
        ) from None
    except redis.AuthenticationError:
        raise LaunchError("Redis refused the user or password: correct them in the Redis URL.") from None
    except redis.ResponseError as error:
        return [f"Redis did not say whether it persists or evicts: {error}"]
    except redis.RedisError as error:
        return [f"Redis does not answer, so requests get 503 until it does: {error}"]


def _risks(client: Any) -> Iterator[str]:
    info = client.info()
    # Every game has an expiry, so the volatile policies evict games too.
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        yield "Redis may evict live games when it is full: set its maxmemory-policy to noeviction."
    if not info.get("aof_enabled"):
        yield "Redis does not persist each move, so a restart loses games: set its appendonly to yes."
        return
    with suppress(redis.ResponseError):  # Hosted services often turn CONFIG off.
        if client.config_get("appendfsync").get("appendfsync") != "always":
            yield "Redis may lose the latest moves in a power cut: set its appendfsync to always."
