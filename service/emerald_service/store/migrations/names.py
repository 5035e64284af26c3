"""Release 1.1.0 kept no list of how its accounts' names look."""

from msgspec import msgpack

from emerald_service.store.connection import RedisConnection
from emerald_service.store.looks import looks_of
from emerald_service.store.models import AccountRef


def enter_old_accounts(redis: RedisConnection, looks_key: str) -> None:
    """Accounts that look alike all keep their names. It is safe to repeat."""
    for key in redis.scan("emerald:{account:*}:account"):
        if stored := redis.call("HGET", key, "ref"):
            account = msgpack.decode(stored, type=AccountRef)
            redis.call_all([("HSETNX", looks_key, look, account.id) for look in looks_of(account.name)])
