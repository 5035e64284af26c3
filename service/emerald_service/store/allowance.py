"""How much one address may add to the store in a day."""

from math import ceil
from typing import Final

from emerald_engine.words.language import _
from emerald_engine.words.times import span
from emerald_service.problems import Problem
from emerald_service.settings import DAY
from emerald_service.store.connection import RedisConnection, Script

# About how many bytes each thing keeps in Redis for good.
GAME: Final = 8_000
QUEUE_PLACE: Final = GAME // 2
TOURNAMENT: Final = 4_000
ACCOUNT: Final = 1_000
ENTRY: Final = 100  # a join, or a message beside its text

# ARGV: the bytes, the most. Returns the milliseconds to wait, if they do not fit.
_SPEND: Final = Script(f"""
if (redis.call('GET', KEYS[1]) or 0) + ARGV[1] > tonumber(ARGV[2]) then return redis.call('PTTL', KEYS[1]) end
if redis.call('INCRBY', KEYS[1], ARGV[1]) == tonumber(ARGV[1]) then redis.call('EXPIRE', KEYS[1], {DAY}) end
""")


class DailyAllowance:
    """An address's day begins with the first thing that it adds. 0 is no limit."""

    def __init__(self, redis: RedisConnection, megabytes: int) -> None:
        self._redis = redis
        self._megabytes = megabytes

    def spend(self, address: str, size: int) -> None:
        if not (most := self._megabytes * 1_000_000):
            return
        if (wait := self._redis.run(_SPEND, [f"emerald:allowance:{address}"], size, most)) is not None:
            seconds = max(1, ceil(wait / 1000))
            detail = _(
                "One address may add {megabytes} MB of games, accounts and talk in a day, which is about"
                " {games} games. You can still make moves. Try again in {time}."
            ).format(megabytes=self._megabytes, games=most // GAME, time=span(seconds))
            raise Problem("rate-limited", detail, retry_after=seconds)
