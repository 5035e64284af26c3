"""Since when the service has been up, so that its own outage need not cost a player their time.

Every web process leaves a pulse in Redis. A gap between pulses means that no server could store a move.
Nothing is written until the first game with a clock or an account, so that an unused server is silent.
"""

import time
from contextlib import suppress
from typing import Final, NoReturn

from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import StoreUnavailable
from emerald_service.store.jobs import LUA_NOW, jobs_key
from emerald_service.store.models import SECOND, GameMeta

_PULSE_SECONDS: Final = 0.5
_OUTAGE: Final = 2 * SECOND
_KEY: Final = jobs_key("uptime")
START_WATCHING: Final = "HSETNX", _KEY, "pulse"  # The time follows.

# However many processes there are, a pulse is written only about as often as one of them sends it.
_PULSE: Final = Script(f"""
local pulse, since = unpack(redis.call('HMGET', KEYS[1], 'pulse', 'since'))
if not pulse then return end
{LUA_NOW}
if now - pulse > {_OUTAGE} then since = now end
if now - pulse > {int(_PULSE_SECONDS * SECOND)} then
    redis.call('HSET', KEYS[1], 'pulse', now, 'since', since or 0)
end
""")


class Uptime:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis
        self._pulse = self._since = 0  # as last read

    def keep_pulsing(self) -> NoReturn:
        while True:
            with suppress(StoreUnavailable):
                self._redis.run(_PULSE, [_KEY])
            time.sleep(_PULSE_SECONDS)

    def forgive_outage(self, meta: GameMeta, now: int) -> None:
        """A clock that ran while the service was down starts again from its return.

        This changes only the copy in hand. Every reader works out the same, and the next commit stores it.
        """
        if meta.deadline is None:
            return
        # No outage can have ended since a recent pulse. A timeout is never played on an old reading.
        if now - self._pulse > _OUTAGE or meta.deadline <= now:
            self._read(now)
        if (lost := self._since - meta.asked_at) > 0:
            meta.due_at = meta.deadline + lost if meta.due_at == meta.deadline else meta.due_at
            meta.asked_at, meta.deadline = self._since, meta.deadline + lost

    def _read(self, now: int) -> None:
        pulse, since = self._redis.call("HMGET", _KEY, "pulse", "since")
        if pulse is None:  # An earlier release stored this game, and kept no pulse for guests.
            with suppress(StoreUnavailable):
                self._redis.call("HSET", _KEY, "pulse", pulse := 0, "since", since := 0)
        self._pulse = int(pulse)
        is_still_down = now - self._pulse > _OUTAGE
        self._since = 0 if since is None else now if is_still_down else int(since)
