"""Since when the service has been up, so that its own outage need not cost a player their time.

Every web process leaves a pulse in Redis. A gap between pulses means that no server could store a move.
Nothing is written until the first account sits down, since only games with accounts ask.
"""

import time
from contextlib import suppress
from typing import Final, NoReturn

from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import StoreUnavailable
from emerald_service.store.jobs import LUA_NOW, jobs_key
from emerald_service.store.models import SECOND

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

    def keep_pulsing(self) -> NoReturn:
        while True:
            with suppress(StoreUnavailable):
                self._redis.run(_PULSE, [_KEY])
            time.sleep(_PULSE_SECONDS)

    def since(self) -> int:
        """When the last outage ended: 0 if there has been none, and now if it is still going on."""
        pulse, since = self._redis.call("HMGET", _KEY, "pulse", "since")
        now = self._redis.about_now()
        return 0 if since is None else now if now - int(pulse) > _OUTAGE else int(since)
