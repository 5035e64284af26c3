"""Releases 1.0.0 and 1.1.0 let games and tournaments expire. This gives each the lifetime that it has today.

It visits every key once, while the server is already answering. Each step is safe to repeat, so any number of
processes may run it, and after a crash it starts again. The keys' names are spelled as those releases did.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final, NamedTuple

from msgspec import DecodeError, msgpack

from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.errors import StoreUnavailable
from emerald_service.store.keys import game_key, game_keys
from emerald_service.store.models import (
    FINISHED,
    FORMAT,
    OPEN,
    PLAYING,
    SECOND,
    TIME_DIGITS,
    GameMeta,
    newest_first,
)

_DONE: Final = "emerald:expiries-lifted"
_LAST_OLD_FORMAT: Final = 2
_RETRY_SECONDS: Final = 1
_A_YEAR: Final = 365 * 86_400

# ARGV: the head that was read, the new one, its revision, the format, the expiry.
_RENEW: Final = Script("""
if redis.call('HGET', KEYS[1], 'head') ~= ARGV[1] then return end
redis.call('HSET', KEYS[1], 'head', ARGV[2], 'revision', ARGV[3], 'format', ARGV[4])
for _, key in ipairs(KEYS) do
    if ARGV[5] == '' then redis.call('PERSIST', key) else redis.call('PEXPIREAT', key, ARGV[5]) end
end
""")
# 1.1.0 cut the list at 1,000, so a game that is missing was either past its end or hidden by its owner.
# KEYS: the account, `games`, `finished`, `hidden`, `results`. ARGV: the game, and its name in `finished`.
_LIST_AGAIN: Final = Script("""
if not redis.call('HGET', KEYS[1], 'ref') then return 0 end
local function has(key, name) return redis.call('ZSCORE', KEYS[key], name) end
if not (has(2, ARGV[1]) or has(3, ARGV[2]) or has(4, ARGV[2])) then
    local last = redis.call('ZRANGE', KEYS[3], 999, 999)[1]
    redis.call('ZADD', KEYS[last and ARGV[2] > last and 3 or 4], 0, ARGV[2])
    redis.call('ZREM', KEYS[5], 'complete') -- They may have been counted without this game.
end
return 1
""")


class ExpiryUpgrade(NamedTuple):
    """`expiry` takes a status and a time. `jobs_for` gives the commands that have the worker watch a game."""

    redis: RedisConnection
    expiry: Callable[[str, int], int | None]
    jobs_for: Callable[[GameMeta, int], list[Command]]

    def run(self) -> None:
        """Returns once it is done, however long Redis is away."""
        while True:
            with suppress(StoreUnavailable):
                # An empty Redis is not marked as done, in case old data is yet to be loaded into it.
                if not self.redis.call("EXISTS", _DONE) and sum(
                    map(self._upgrade, self.redis.scan("emerald:*"))
                ):
                    self.redis.call("SET", _DONE, 1)
                return
            time.sleep(_RETRY_SECONDS)

    def _upgrade(self, key: str) -> bool:
        """False for a key that never had to expire."""
        tag, _, part = key.removeprefix("emerald:{").partition("}:")
        with suppress(DecodeError):  # One damaged game must not cost the others their lives.
            if part == "game":
                self._upgrade_game(tag)
            elif part == "tournament":
                self._upgrade_tournament(key)
            elif part.startswith("told:"):  # Or a webhook would tell of the game again.
                self.redis.call("EXPIRE", key, _A_YEAR)
            else:
                return False
        return True

    def _upgrade_game(self, id: str) -> None:
        format, head, packed = self.redis.call("HMGET", game_key(id), "format", "head", "packed")
        if not head or packed or int(format) > FORMAT:
            return
        meta = msgpack.decode(head, type=GameMeta)
        if int(format) <= _LAST_OLD_FORMAT:
            meta.revision += 1
            # Counted from now, so that the upgrade itself deletes nothing.
            meta.expires_at = self.expiry(meta.status, max(self.redis.about_now(), meta.deadline or 0))
            expiry = "" if meta.expires_at is None else meta.expires_at // 1000
            self.redis.run(_RENEW, game_keys(id), head, msgpack.encode(meta), meta.revision, FORMAT, expiry)
        if meta.status != OPEN:
            self.redis.call_all(self.jobs_for(meta, self.redis.about_now()))
        if meta.status == FINISHED:
            for account in meta.accounts:
                self._list_again(account.id, meta)

    def _list_again(self, account_id: str, meta: GameMeta) -> None:
        parts = "account", "games", "finished", "hidden", "results"
        keys = [f"emerald:{{account:{account_id}}}:{part}" for part in parts]
        is_open = self.redis.run(_LIST_AGAIN, keys, meta.id, newest_first(meta.asked_at, meta.id))
        if is_open and not meta.options.private:
            entry = f"{meta.created_at:0{TIME_DIGITS}}{meta.id}"
            self.redis.call("ZADD", f"emerald:{{index}}:account:{account_id}", 0, entry)

    def _upgrade_tournament(self, key: str) -> None:
        if listing := self.redis.call("HGET", key, "listing"):
            kept_as = FINISHED if msgpack.decode(listing)["status"] == FINISHED else PLAYING
            if self.expiry(kept_as, SECOND) is None:
                self.redis.call_all(
                    [("PERSIST", key), ("PERSIST", key.removesuffix("tournament") + "rounds")]
                )
