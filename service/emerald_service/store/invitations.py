"""Whom each account has blocked, and who has invited it to what."""

from collections.abc import Collection
from typing import Final

from emerald_service.store.accounts import UNLESS_CLOSED, account_key
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.models import SECOND, AccountRef

_REMEMBER_SECONDS: Final = 60 * 86_400

# Adds a member to a sorted set unless it is full. KEYS: the account, the set. ARGV: score, member, the most.
_ADD: Final = Script(f"""
{UNLESS_CLOSED}
if not redis.call('ZSCORE', KEYS[2], ARGV[2]) and redis.call('ZCARD', KEYS[2]) >= tonumber(ARGV[3]) then
    return 'full'
end
redis.call('ZADD', KEYS[2], ARGV[1], ARGV[2])
if ARGV[4] then redis.call('EXPIRE', KEYS[2], ARGV[4]) end
""")


class InvitationStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def block(self, account_id: str, name: str, most: int) -> bool:
        """False if the account has blocked too many."""
        return not self._redis.run(_ADD, [account_key(account_id), _blocks(account_id)], 0, name, most)

    def unblock(self, account_id: str, name: str) -> None:
        self._redis.call("ZREM", _blocks(account_id), name)

    def blocked(self, account_id: str, after: str, most: int) -> list[str]:
        names = self._redis.call("ZRANGEBYLEX", _blocks(account_id), f"({after}", "+", "LIMIT", 0, most)
        return [name.decode() for name in names]

    def has_blocked(self, account: AccountRef, other: AccountRef) -> bool:
        return self._redis.call("ZSCORE", _blocks(account.id), other.name) is not None

    def either_has_blocked(self, one: AccountRef, other: AccountRef) -> bool:
        return self.has_blocked(one, other) or self.has_blocked(other, one)

    def note(self, account_id: str, sender: str, game_id: str, most: int) -> bool:
        """False if the account has so many from that sender already."""
        keys, now = [account_key(account_id), _sent(account_id, sender)], self._redis.about_now()
        return not self._redis.run(_ADD, keys, now // SECOND, game_id, most, _REMEMBER_SECONDS)

    def sent(self, account_id: str, sender: str) -> dict[str, int]:
        """The time of each invitation, by game."""
        pairs = self._redis.call("ZRANGE", _sent(account_id, sender), 0, -1, "WITHSCORES")
        return {id.decode(): int(at) * SECOND for id, at in zip(pairs[::2], pairs[1::2], strict=True)}

    def forget(self, account_id: str, sender: str, game_ids: Collection[str]) -> None:
        if game_ids:
            self._redis.call("ZREM", _sent(account_id, sender), *game_ids)


def _blocks(account_id: str) -> str:
    return account_key(account_id, "blocks")


def _sent(account_id: str, sender: str) -> str:
    return account_key(account_id, f"invited-by:{sender}")
