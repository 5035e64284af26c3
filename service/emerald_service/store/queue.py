"""The queue for rated games. Its keys share a slot:

    tickets   a hash of each account's `Ticket`
    asked     a sorted set of those accounts, by when each last asked
    matches   a hash of the tables that have been paired, but whose game is not yet stored

One script marks a table's tickets as used and notes the match, so no ticket leads to two games.
"""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct, msgpack
from msgspec.structs import replace

from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.jobs import scheduling
from emerald_service.store.models import AccountRef

QUEUE_JOB: Final = "queue"
_KEYS: Final = tuple(f"emerald:{{queue}}:{part}" for part in ("tickets", "asked", "matches"))

# ARGV: the account, the time, the ticket as it was read, and the new one.
_ENTER: Final = Script("""
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[3] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
return 1
""")
_LEAVE: Final = Script("redis.call('HDEL', KEYS[1], ARGV[1]) redis.call('ZREM', KEYS[2], ARGV[1])")
# ARGV: the account, and its ticket as it was read.
_GIVE_UP: Final = Script("""
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[1])
return 1
""")
# ARGV: the time before which a ticket has lapsed.
_SWEEP: Final = Script("""
for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', ARGV[1])) do
    redis.call('HDEL', KEYS[1], id)
    redis.call('ZREM', KEYS[2], id)
end
""")
# ARGV: the match's key and its table, then for each ticket: the account, as it was read, and as used.
_MATCH: Final = Script("""
for at = 3, #ARGV, 3 do
    if redis.call('HGET', KEYS[1], ARGV[at]) ~= ARGV[at + 1] then return 0 end
end
redis.call('HSET', KEYS[3], ARGV[1], ARGV[2])
for at = 3, #ARGV, 3 do redis.call('HSET', KEYS[1], ARGV[at], ARGV[at + 2]) end
return 1
""")


class Wish(Struct, frozen=True):
    """Only those who wish for the same game are paired."""

    players: int
    edition: str
    turn_seconds: int | float


class Ticket(Struct, frozen=True):
    account: AccountRef
    wish: Wish
    strength: float
    since: int
    request: bytes | None  # a digest of its idempotency key
    match: str | None = None  # the key of the game for which it was used


class QueueStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def ticket(self, account_id: str) -> tuple[Ticket, int] | None:
        """With when its holder last asked."""
        stored, asked = self._redis.call_all(
            [("HGET", _KEYS[0], account_id), ("ZSCORE", _KEYS[1], account_id)]
        )
        return (msgpack.decode(stored, type=Ticket), int(float(asked))) if stored and asked else None

    def put(self, ticket: Ticket, in_place_of: Ticket | None, now: int) -> bool:
        """Note that its holder has asked now. False if the stored ticket is no longer `in_place_of`."""
        was = msgpack.encode(in_place_of) if in_place_of else ""
        job = [] if ticket.match else [scheduling(QUEUE_JOB, "all", now)]
        return bool(
            self._redis.run(_ENTER, _KEYS, ticket.account.id, now, was, msgpack.encode(ticket), first=job)
        )

    def leave(self, account_id: str) -> None:
        self._redis.run(_LEAVE, _KEYS, account_id)

    def stop_waiting(self, account_id: str) -> None:
        """As `leave`, but a ticket that has been used stays, so that its holder still learns of the game."""
        while (held := self.ticket(account_id)) and not held[0].match:
            if self._redis.run(_GIVE_UP, _KEYS, account_id, msgpack.encode(held[0])):
                return

    def tickets(self, asked_since: int) -> list[Ticket]:
        """Those whose holders have not asked since then are dropped."""
        self._redis.run(_SWEEP, _KEYS, asked_since)
        return [msgpack.decode(one, type=Ticket) for one in self._redis.read_hash(_KEYS[0]).values()]

    def match(self, key: str, table: Sequence[Ticket]) -> None:
        """Does nothing if one of them has left or changed their wish."""
        arguments: list[object] = [key, msgpack.encode(table)]
        for ticket in table:
            arguments += ticket.account.id, msgpack.encode(ticket), msgpack.encode(replace(ticket, match=key))
        self._redis.run(_MATCH, _KEYS, *arguments)

    def matches(self) -> dict[str, list[Ticket]]:
        tables = self._redis.read_hash(_KEYS[2])
        return {key: msgpack.decode(table, type=list[Ticket]) for key, table in tables.items()}

    def is_pending(self, key: str) -> bool:
        return bool(self._redis.call("HGET", _KEYS[2], key))

    def settle(self, key: str) -> None:
        self._redis.call("HDEL", _KEYS[2], key)
