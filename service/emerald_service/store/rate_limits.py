"""Rate limits, counted in Redis so that all processes share them."""

import contextlib
import time
from collections.abc import Callable, Iterator
from math import ceil
from typing import Final

from emerald_engine.words.language import N_, _, sentences
from emerald_service.problems import Problem
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.models import SECOND

_SPEND: Final = Script("""
local spent = redis.call('INCR', KEYS[1])
if spent == 1 then redis.call('EXPIRE', KEYS[1], 60) end
return {spent, redis.call('PTTL', KEYS[1])}
""")

_REFUND: Final = Script("if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('DECR', KEYS[1]) end")

# Books the next free moment, and returns the microseconds until then. ARGV: now, the gap, the longest wait.
_BOOK: Final = Script("""
local wait = math.max(0, (redis.call('GET', KEYS[1]) or 0) - ARGV[1])
if wait <= tonumber(ARGV[3]) then
    local free_at = string.format('%.0f', ARGV[1] + wait + ARGV[2])
    redis.call('SET', KEYS[1], free_at, 'PX', math.ceil((wait + ARGV[2]) / 1000))
end
return wait
""")
_LONGEST_WAIT: Final = 2 * SECOND
_RULES: Final = {
    "new tournaments": N_("The limit is {most} new tournaments a minute."),
    "registrations": N_("The limit is {most} registrations a minute."),
    "logins": N_("The limit is {most} logins a minute."),
    "logins to one account": N_("The limit is {most} logins to one account a minute."),
    "creates": N_("The limit is {most} creates a minute."),
    "imports": N_("The limit is {most} imports a minute."),
    "exports": N_("The limit is {most} exports a minute."),
    "joins": N_("The limit is {most} joins a minute."),
    "messages": N_("The limit is {most} messages a minute."),
}


class RateLimit:
    """So many a minute for each spender, counted from their first. 0 is no limit.

    `then` is a further check, for a spender who has passed this one.
    """

    def __init__(
        self, redis: RedisConnection, name: str, per_minute: int, then: Callable[[str], None] | None = None
    ) -> None:
        self._redis = redis
        self._name = name
        self._per_minute = per_minute
        self._then = then

    def spend(self, spender: str) -> None:
        if self._per_minute:
            self._count(spender)
        if self._then:
            self._then(spender)

    def _count(self, spender: str) -> None:
        spent, milliseconds = self._redis.run(_SPEND, [self._key(spender)])
        if spent > self._per_minute:
            seconds = max(1, ceil(milliseconds / 1000))
            rule = _(_RULES[self._name]).format(most=self._per_minute)
            advice = _("Try again in {seconds} s.").format(seconds=seconds)
            raise Problem("rate-limited", sentences([rule, advice]), retry_after=seconds)

    @contextlib.contextmanager
    def spending(self, spender: str) -> Iterator[None]:
        """As `spend`, but work that is refused costs nothing."""
        self.spend(spender)
        try:
            yield
        except Problem:
            self.refund(spender)
            raise

    def refund(self, spender: str) -> None:
        if self._per_minute:
            self._redis.run(_REFUND, [self._key(spender)])

    def _key(self, spender: str) -> str:
        return f"emerald:rate:{self._name}:{spender}"


class Throttle:
    """Turns a burst into so many requests a second, by making each wait for its turn. 0 is no limit."""

    def __init__(self, redis: RedisConnection, per_second: int) -> None:
        self._redis = redis
        self._per_second = per_second

    def wait_in(self, line: str) -> bool:
        """True if this caller had to wait."""
        if not self._per_second:
            return False
        gap = ceil(SECOND / self._per_second)
        wait = self._redis.run(_BOOK, [f"emerald:pace:{line}"], self._redis.about_now(), gap, _LONGEST_WAIT)
        if wait > _LONGEST_WAIT:
            raise Problem(
                "rate-limited",
                _("The limit is {most} such requests a second.").format(most=self._per_second),
            )
        if wait:
            time.sleep(wait / SECOND)
        return bool(wait)
