"""Which games each account is in. What they hold is read from the games, so a move writes nothing here.

    games      the live ones, each with the time when it was entered
    finished   the others, under names that sort newest first
    hidden     those that the account has hidden, under the same names; only an export has them
    read       how many of the others' messages the account has fetched in each

A game is entered before the commit that seats or invites the account. So the list may hold too much but
never too little, and whoever reads it checks each game and tidies up.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from emerald_service.problems import Problem
from emerald_service.store.accounts import UNLESS_CLOSED, account_key
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.errors import StoreFull, StoreUnavailable
from emerald_service.store.games import GameStore
from emerald_service.store.models import (
    COMMIT_TAKES_AT_MOST,
    END_OF_TIME,
    FINISHED,
    TIME_DIGITS,
    AccountRef,
    GameMeta,
    newest_first,
)

_MOST_FINISHED: Final = 1000

_ANNOUNCE: Final = "redis.call('HINCRBY', KEYS[1], 'revision', 1) redis.call('PUBLISH', KEYS[1], '')"
# KEYS are always the account, then `games`, `finished` and `read`. ARGV: game, time, most live games.
_ENTER: Final = Script(f"""
{UNLESS_CLOSED}
local most = tonumber(ARGV[3])
if most > 0 and redis.call('ZCARD', KEYS[2]) >= most and not redis.call('ZSCORE', KEYS[2], ARGV[1]) then
    return 'full'
end
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
{_ANNOUNCE}
""")
_LIVE: Final = Script("""
return {redis.call('HGET', KEYS[1], 'revision') or 0, redis.call('ZRANGE', KEYS[2], 0, -1, 'WITHSCORES')}
""")
# ARGV: game, and its name in `finished`.
_FINISH: Final = Script(f"""
{UNLESS_CLOSED}
if not redis.call('ZSCORE', KEYS[2], ARGV[1]) then return end
redis.call('ZADD', KEYS[3], 0, ARGV[2])
redis.call('ZREM', KEYS[2], ARGV[1])
for _, oldest in ipairs(redis.call('ZRANGE', KEYS[3], {_MOST_FINISHED}, -1)) do
    redis.call('ZREM', KEYS[3], oldest)
    redis.call('HDEL', KEYS[4], string.sub(oldest, {TIME_DIGITS + 1}))
end
""")
# ARGV: game, its name in `finished`, and a time. A game that was entered again after that time stays.
_DROP: Final = Script(f"""
if tonumber(redis.call('ZSCORE', KEYS[2], ARGV[1]) or 0) > tonumber(ARGV[3]) then return end
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('ZREM', KEYS[3], ARGV[2])
redis.call('HDEL', KEYS[4], ARGV[1])
{UNLESS_CLOSED}
{_ANNOUNCE}
""")
# KEYS: the account and `hidden`. ARGV: a game's name.
_KEEP_HIDDEN: Final = Script(f"{UNLESS_CLOSED} redis.call('ZADD', KEYS[2], 0, ARGV[1])")
# ARGV: game, messages read.
_MARK_READ: Final = Script(f"""
{UNLESS_CLOSED}
if tonumber(redis.call('HGET', KEYS[4], ARGV[1]) or 0) >= tonumber(ARGV[2]) then return end
redis.call('HSET', KEYS[4], ARGV[1], ARGV[2])
{_ANNOUNCE}
""")


class LiveGames(NamedTuple):
    revision: int  # of the list itself
    entered: dict[str, GameMeta | None]  # with those whose commit may be on its way
    games: list[GameMeta]  # those that the account is truly in


def is_invited(account_id: str, meta: GameMeta) -> bool:
    return any(account.id == account_id for account in meta.reserved)


def finished_name(meta: GameMeta) -> str:
    return newest_first(meta.asked_at, meta.id)


def _others_messages(meta: GameMeta, seat: int) -> int:
    return meta.message_count - meta.seat(seat).messages


def _keys(account_id: str) -> list[str]:
    return [account_key(account_id, part) for part in ("account", "games", "finished", "read")]


class InboxStore:
    def __init__(self, redis: RedisConnection, games: GameStore, most_live: int) -> None:
        self._redis = redis
        self._games = games
        self._most_live = most_live

    def enter(self, account: AccountRef, meta: GameMeta, now: int) -> None:
        """Invitations may fill only half of the list, so strangers cannot keep its owner out of games."""
        most = (self._most_live + 1) // 2 if is_invited(account.id, meta) else self._most_live
        if self._redis.run(_ENTER, _keys(account.id), meta.id, now, most):
            self.live(account.id)  # Tidying may make room.
            if self._redis.run(_ENTER, _keys(account.id), meta.id, now, most):
                detail = f"{account.name} has reached the limit of {most} unfinished games. Let some end."
                raise Problem("rate-limited", detail, retry_after=30)

    def live(self, account_id: str, known: Mapping[str, GameMeta | None] | None = None) -> LiveGames:
        """The games in `known` are not read again."""
        revision, pairs = self._redis.run(_LIVE, _keys(account_id)[:2])
        times = {id.decode(): int(float(time)) for id, time in zip(pairs[::2], pairs[1::2], strict=True)}
        entered = {id: known[id] for id in times if id in known} if known else {}
        entered |= self._games.metas([id for id in times if id not in entered])
        games, too_old = [], self._redis.about_now() - COMMIT_TAKES_AT_MOST
        for id, meta in entered.items():
            with suppress(StoreFull):
                if meta is None or all(account.id != account_id for account in meta.accounts):
                    if times[id] < too_old:
                        self._redis.run(_DROP, _keys(account_id), id, "", too_old)
                elif meta.status == FINISHED:
                    self.finish(account_id, meta)
                else:
                    games.append(meta)
        return LiveGames(int(revision), entered, games)

    def finished(self, account_id: str, after: str, most: int, part: str = "finished") -> list[GameMeta]:
        """The newest whose `finished_name` sorts after `after`."""
        found: list[GameMeta] = []
        while wanted := most - len(found):
            key = account_key(account_id, part)
            reply = self._redis.call("ZRANGEBYLEX", key, f"({after}", "+", "LIMIT", 0, wanted)
            names = {name[TIME_DIGITS:]: name for name in map(bytes.decode, reply)}
            for id, meta in self._games.metas(list(names)).items():
                if meta and finished_name(meta) == names[id] and meta.seat_of(account_id) is not None:
                    found.append(meta)
                else:
                    with suppress(StoreFull):
                        self._redis.call_all([("ZREM", key, names[id]), ("HDEL", _keys(account_id)[3], id)])
            if len(reply) < wanted:
                break
            after = reply[-1].decode()
        return found

    def finish(self, account_id: str, meta: GameMeta) -> None:
        self._redis.run(_FINISH, _keys(account_id), meta.id, finished_name(meta))

    def keep_hidden(self, account_id: str, meta: GameMeta) -> None:
        keys = [account_key(account_id, part) for part in ("account", "hidden")]
        self._redis.run(_KEEP_HIDDEN, keys, finished_name(meta))

    def hide(self, account_id: str, meta: GameMeta) -> None:
        self.keep_hidden(account_id, meta)
        self._redis.run(_DROP, _keys(account_id), meta.id, finished_name(meta), END_OF_TIME)

    def is_full(self, account_id: str) -> bool:
        return 0 < self._most_live <= len(self.live(account_id).games)

    def forget(self, account_id: str) -> None:
        self._redis.call("DEL", account_key(account_id, "games"), account_key(account_id, "hidden"))

    def mark_read(self, meta: GameMeta, seat: int) -> None:
        """The seat has fetched all the talk so far. If Redis cannot note that, it stays unread."""
        if (account := meta.seat(seat).account) and (count := _others_messages(meta, seat)):
            with suppress(StoreUnavailable):
                self._redis.run(_MARK_READ, _keys(account.id), meta.id, count)

    def unread(self, account_id: str, games: Sequence[GameMeta]) -> dict[str, int]:
        """By game. Those with no talk are left out."""
        seats = [(meta, meta.seat_of(account_id)) for meta in games if meta.message_count]
        said = {meta.id: _others_messages(meta, seat) for meta, seat in seats if seat is not None}
        read = self._redis.call("HMGET", account_key(account_id, "read"), *said) if said else ()
        return {id: max(0, said[id] - int(count or 0)) for id, count in zip(said, read, strict=True)}
