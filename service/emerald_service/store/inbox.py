"""Which games each account is in, kept in order, so that a page costs the same however many there are.

    games      the unfinished ones, each with the time of its last change
    changed    those still to be filed, each with the revision that the change makes
    places     the unfinished ones again, by status and place; `placed` is a hash of each one's name there
    finished   the others, under names that sort newest first; `hidden` has those that their owner hid
    read       how many of the others' messages the account has fetched in each

These lie outside any game's slot. So a game is marked as changed ahead of each commit, and the worker or the
next reader files it once that commit has landed. What a list shows of a game is read from the game itself.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Final, NamedTuple

from emerald_engine.words.language import _
from emerald_service.problems import Problem
from emerald_service.store.accounts import UNLESS_CLOSED, account_key
from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.errors import StoreFull, StoreUnavailable
from emerald_service.store.games import GameStore
from emerald_service.store.migrations.inbox import FILE_OLD_GAMES
from emerald_service.store.models import (
    ABANDONED_AFTER,
    COMMIT_TAKES_AT_MOST,
    END_OF_TIME,
    FINISHED,
    OPEN,
    PLAYING,
    TIME_DIGITS,
    AccountRef,
    GameMeta,
    newest_first,
)

# A game's place in the inbox is a string that sorts, and so serves as a cursor. These begin it.
AWAITING, INVITED, LIVE, ENDED = "0123"
_ID_LENGTH: Final = 12
_AT_ONCE: Final = 100

_PARTS: Final = "account", "games", "changed", "placed", "places", "finished", "hidden", "read"
_NAMES: Final = f"local {', '.join(_PARTS)} = unpack(KEYS)"
_ANNOUNCE: Final = "redis.call('HINCRBY', account, 'revision', 1) redis.call('PUBLISH', account, '')"
_UNPLACE: Final = """
redis.call('ZREM', changed, game)
redis.call('ZREM', places, redis.call('HGET', placed, game) or '')
redis.call('HDEL', placed, game)
"""

# ARGV: game, time, revision, the most games that may have changed since ARGV[5].
_ENTER: Final = Script(f"""
{_NAMES} {UNLESS_CLOSED} {FILE_OLD_GAMES}
local most, is_new = tonumber(ARGV[4]), not redis.call('ZSCORE', games, ARGV[1])
if most > 0 and is_new and redis.call('ZCOUNT', games, ARGV[5], '+inf') >= most then return 'full' end
redis.call('ZADD', games, ARGV[2], ARGV[1])
redis.call('ZADD', changed, 'GT', ARGV[3], ARGV[1])
""")
# ARGV: game, time, revision.
_MARK: Final = f"""
{_NAMES} {UNLESS_CLOSED} {FILE_OLD_GAMES}
redis.call('ZADD', games, 'XX', ARGV[2], ARGV[1])
redis.call('ZADD', changed, 'GT', ARGV[3], ARGV[1])
{_ANNOUNCE}
"""
_CHANGES: Final = Script(f"""
{_NAMES} {FILE_OLD_GAMES}
return {{redis.call('HGET', account, 'revision') or 0, redis.call('ZRANGE', changed, 0, -1, 'WITHSCORES')}}
""")
# ARGV: the time before which a commit will never come. Then for each game its id, the revision that was
# read, the list that it belongs in, if any, and its name there. A game with a later change is left for later.
_FILE: Final = Script(f"""
{_NAMES} {UNLESS_CLOSED}
for at = 2, #ARGV, 4 do
    local game, revision, list, name = unpack(ARGV, at, at + 3)
    local mark, time = redis.call('ZSCORE', changed, game), redis.call('ZSCORE', games, game)
    if mark and (tonumber(mark) <= tonumber(revision) or tonumber(time or 0) < tonumber(ARGV[1])) then
        {_UNPLACE}
        if time and list == 'places' then
            redis.call('HSET', placed, game, name)
            redis.call('ZADD', places, 0, name)
        elseif time then
            redis.call('ZREM', games, game)
            if list == 'finished' then redis.call('ZADD', finished, 0, name)
            else redis.call('HDEL', read, game) end
        end
    end
end
""")
# ARGV: game, its name in `finished`, a time, and whether to keep it in `hidden`.
# A game that has changed after that time stays.
_DROP: Final = Script(f"""
{_NAMES} {UNLESS_CLOSED} {FILE_OLD_GAMES}
local game = ARGV[1]
if tonumber(redis.call('ZSCORE', games, game) or 0) > tonumber(ARGV[3]) then return end
{_UNPLACE}
redis.call('ZREM', games, game)
redis.call('ZREM', finished, ARGV[2])
redis.call('HDEL', read, game)
if ARGV[4] == '1' then redis.call('ZADD', hidden, 0, ARGV[2]) else redis.call('ZREM', hidden, ARGV[2]) end
{_ANNOUNCE}
""")
# ARGV: game, messages read.
_MARK_READ: Final = Script(f"""
{_NAMES} {UNLESS_CLOSED}
if tonumber(redis.call('HGET', read, ARGV[1]) or 0) >= tonumber(ARGV[2]) then return end
redis.call('HSET', read, ARGV[1], ARGV[2])
{_ANNOUNCE}
""")


class Changes(NamedTuple):
    revision: int  # of the inbox itself
    games: dict[str, GameMeta | None]  # those that were not yet filed
    on_their_way: dict[str, int]  # those of them whose commit has not landed, with the revision that was read


def is_invited(account_id: str, meta: GameMeta) -> bool:
    return any(account.id == account_id for account in meta.reserved)


def awaits(account_id: str, meta: GameMeta) -> bool:
    seat = meta.seat_of(account_id)
    return seat is not None and seat in meta.waiting_for and not meta.seat(seat).resigned


def finished_name(meta: GameMeta) -> str:
    return newest_first(meta.asked_at, meta.id)


def place_of(account_id: str, meta: GameMeta) -> str:
    if meta.status == FINISHED:
        return ENDED + finished_name(meta)
    if awaits(account_id, meta):
        deadline = meta.deadline or END_OF_TIME
        return f"{AWAITING}{deadline:0{TIME_DIGITS}}{meta.asked_at:0{TIME_DIGITS}}{meta.id}"
    return (INVITED if is_invited(account_id, meta) else LIVE) + newest_first(meta.created_at, meta.id)


def _is_in(account_id: str, meta: GameMeta) -> bool:
    return any(account.id == account_id for account in meta.accounts)


def _filing(account_id: str, meta: GameMeta | None) -> tuple[int, str, str]:
    if meta is None or not _is_in(account_id, meta):
        return meta.revision if meta else 0, "", ""
    if meta.status == FINISHED:  # No later change can move it.
        return END_OF_TIME, "finished", finished_name(meta)
    return meta.revision, "places", f"{meta.status}:{place_of(account_id, meta)}"


def _others_messages(meta: GameMeta, seat: int) -> int:
    return meta.message_count - meta.seat(seat).messages


def _keys(account_id: str) -> list[str]:
    return [account_key(account_id, part) for part in _PARTS]


class InboxStore:
    def __init__(self, redis: RedisConnection, games: GameStore, most_live: int) -> None:
        self._redis = redis
        self._games = games
        self._most_live = most_live

    def enter(self, account: AccountRef, meta: GameMeta, now: int) -> None:
        """Invitations may fill only half of the list, so strangers cannot keep its owner out of games."""
        most = (self._most_live + 1) // 2 if is_invited(account.id, meta) else self._most_live
        limit = 0 if meta.status == FINISHED else most
        arguments = meta.id, now, meta.revision + 1, limit, now - ABANDONED_AFTER
        if self._redis.run(_ENTER, _keys(account.id), *arguments):
            self._tidy(account.id)  # This may make room.
            if self._redis.run(_ENTER, _keys(account.id), *arguments):
                detail = _("{name} has reached the limit of {most} unfinished games. Let some end.")
                raise Problem("rate-limited", detail.format(name=account.name, most=most), retry_after=30)

    def marks(self, accounts: Collection[AccountRef], meta: GameMeta, now: int) -> list[Command]:
        """To send ahead of a commit that these accounts can see."""
        arguments = meta.id, now, meta.revision + 1
        return [("EVAL", _MARK, 4, *_keys(account.id)[:4], *arguments) for account in accounts]

    def catch_up(self, account_id: str) -> Changes:
        """File the games that have changed. Call it before reading a list."""
        revision, pairs = self._redis.run(_CHANGES, _keys(account_id))
        marks = {id.decode(): float(mark) for id, mark in zip(pairs[::2], pairs[1::2], strict=True)}
        games = self._games.metas(list(marks))
        with suppress(StoreFull):
            self.file(account_id, games)
        read = {id: meta.revision if meta else 0 for id, meta in games.items()}
        return Changes(int(revision), games, {id: read[id] for id in read if read[id] < marks[id]})

    def file(self, account_id: str, games: Mapping[str, GameMeta | None]) -> None:
        if games:
            filings = [part for id, meta in games.items() for part in (id, *_filing(account_id, meta))]
            too_old = self._redis.about_now() - COMMIT_TAKES_AT_MOST
            self._redis.run(_FILE, _keys(account_id), too_old, *filings)

    def unfinished(
        self, account_id: str, changes: Changes, status: str | None, after: str, most: int
    ) -> list[tuple[str, GameMeta]]:
        """The first whose places sort after `after`, each with its place."""
        statuses = (status,) if status else (OPEN, PLAYING)
        key, began = account_key(account_id, "places"), self._redis.about_now()

        def fits(meta: GameMeta) -> bool:
            return meta.status in statuses and _is_in(account_id, meta)

        changed = [(place_of(account_id, one), one) for one in changes.games.values() if one and fits(one)]
        found = [(place, meta) for place, meta in changed if place > after]
        enough = len(found) + most
        while len(found) < enough:
            wanted = enough - len(found) + len(changes.games)
            reads = [
                ("ZRANGEBYLEX", key, f"({one}:{after}", f"({one}:~", "LIMIT", 0, wanted) for one in statuses
            ]
            names = (name.decode() for reply in self._redis.call_all(reads) for name in reply)
            read = sorted(name.partition(":")[2] for name in names)[:wanted]
            places = {place[-_ID_LENGTH:]: place for place in read}
            metas = self._games.metas([id for id in places if id not in changes.games])
            self._drop_missing(account_id, metas, began)
            found += [(places[id], meta) for id, meta in metas.items() if meta and fits(meta)]
            if len(read) < wanted:
                break
            after = read[-1]
        return sorted(found, key=itemgetter(0))[:most]

    def _drop_missing(self, account_id: str, metas: Mapping[str, GameMeta | None], as_of: int) -> None:
        """Nothing marks a game that expires."""
        with suppress(StoreFull):
            for id in [id for id, meta in metas.items() if meta is None]:
                self._redis.run(_DROP, _keys(account_id), id, "", as_of, 0)

    def finished(self, account_id: str, after: str, most: int, hidden: bool = False) -> list[GameMeta]:
        """The newest whose `finished_name` sorts after `after`. With `hidden`, those that are hidden too."""
        keys = [account_key(account_id, part) for part in ("finished", "hidden")[: 1 + hidden]]
        found: list[GameMeta] = []
        while wanted := most - len(found):
            reads = [("ZRANGEBYLEX", key, f"({after}", "+", "LIMIT", 0, wanted) for key in keys]
            read = sorted(name.decode() for reply in self._redis.call_all(reads) for name in reply)[:wanted]
            names = {name[TIME_DIGITS:]: name for name in read}
            for id, meta in self._games.metas(list(names)).items():
                if meta and finished_name(meta) == names[id] and meta.seat_of(account_id) is not None:
                    found.append(meta)
                else:
                    with suppress(StoreFull):
                        self._redis.run(_DROP, _keys(account_id), id, names[id], 0, 0)
            if len(read) < wanted:
                break
            after = read[-1]
        return found

    def all_finished(self, account_id: str) -> Iterator[GameMeta]:
        """Newest first, with those that are hidden."""
        self.catch_up(account_id)
        after = ""
        while batch := self.finished(account_id, after, _AT_ONCE, hidden=True):
            yield from batch
            after = finished_name(batch[-1])

    def all_unfinished(self, account_id: str) -> list[GameMeta]:
        """It reads every one, so it is not for a request that comes often."""
        metas = self._metas(self._redis.call("ZRANGE", account_key(account_id, "games"), 0, -1)).values()
        return [meta for meta in metas if meta and meta.status != FINISHED and _is_in(account_id, meta)]

    def remove(self, account_id: str, meta: GameMeta, hide: bool = False) -> None:
        """For a game that has been deleted, or a finished one that its owner does not want to see."""
        self._redis.run(_DROP, _keys(account_id), meta.id, finished_name(meta), END_OF_TIME, int(hide))

    def is_full(self, account_id: str) -> bool:
        def is_at_the_limit() -> bool:
            since = self._redis.about_now() - ABANDONED_AFTER
            count: int = self._redis.call("ZCOUNT", account_key(account_id, "games"), since, "+inf")
            return 0 < self._most_live <= count

        if is_at_the_limit():
            self._tidy(account_id)
        return is_at_the_limit()

    def _tidy(self, account_id: str) -> None:
        """Of the games that count against the limit, take out those that have ended or expired."""
        changes, now = self.catch_up(account_id), self._redis.about_now()
        ids = self._redis.call("ZRANGEBYSCORE", account_key(account_id, "games"), now - ABANDONED_AFTER, now)
        self._drop_missing(account_id, self._metas(id for id in ids if id.decode() not in changes.games), now)

    def _metas(self, ids: Iterable[bytes]) -> dict[str, GameMeta | None]:
        return self._games.metas([id.decode() for id in ids])

    def forget(self, account_id: str) -> None:
        self._redis.call("DEL", *_keys(account_id)[1:])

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
