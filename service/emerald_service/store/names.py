"""Which account has each look of a name, so that no other name can pass for it."""

from typing import Final

from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.looks import looks_of
from emerald_service.store.migrations.names import enter_old_accounts

_LOOKS: Final = "emerald:looks"  # a hash of accounts' ids. Its empty field says that it is complete.
# ARGV: the account's id, then its looks.
_RESERVE: Final = Script("""
for _, owner in ipairs(redis.call('HMGET', KEYS[1], unpack(ARGV, 2))) do
    if owner and owner ~= ARGV[1] then return 0 end
end
for at = 2, #ARGV do redis.call('HSET', KEYS[1], ARGV[at], ARGV[1]) end
return 1
""")


class NameStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def owners(self, name: str) -> set[str]:
        """The ids of the accounts, open or closed, whose names look like this one."""
        is_complete, *owners = self._redis.call("HMGET", _LOOKS, "", *looks_of(name))
        if not is_complete:
            enter_old_accounts(self._redis, _LOOKS)
            self._redis.call("HSET", _LOOKS, "", 1)
            return self.owners(name)
        return {owner.decode() for owner in owners if owner}

    def reserve(self, name: str, account_id: str) -> bool:
        """False if it looks like another account's."""
        return self.owners(name) <= {account_id} and bool(
            self._redis.run(_RESERVE, [_LOOKS], account_id, *looks_of(name))
        )
