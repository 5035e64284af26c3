"""Lists of games: the public ones by status and by account, and the live ones.

The lists lie outside any game's slot, so they cannot change in one step with it. A game is therefore entered
in a list before the commit that puts it there, and taken out after the one that ends its stay. A list may
hold too much but never too little, and whoever reads it checks each game and prunes what is out of date.
"""

import contextlib
from collections.abc import Callable, Sequence
from typing import Final

from emerald_engine.words.language import _
from emerald_service.problems import Problem
from emerald_service.store.check import is_nearly_full
from emerald_service.store.connection import Command, RedisConnection, Script
from emerald_service.store.errors import StoreFull
from emerald_service.store.games import GameStore
from emerald_service.store.keys import game_key
from emerald_service.store.models import (
    ABANDONED_AFTER,
    COMMIT_TAKES_AT_MOST,
    FINISHED,
    STATUSES,
    TIME_DIGITS,
    GameMeta,
)

_LIVE: Final = "emerald:{index}:live"
_PUBLIC: Final = "emerald:{index}:public"
_REVIEWS: Final = "emerald:{index}:reviews"  # games that are live or will expire, by when to look again
_CREATORS: Final = "emerald:{index}:creators"  # a hash: the address that created each live game
_SHARES: Final = "emerald:{index}:shares"  # a hash: how many live games each address has
_ALL_LISTS: Final = frozenset({_LIVE, _PUBLIC, _REVIEWS, *(f"{_PUBLIC}:{status}" for status in STATUSES)})

_REVIEWS_AT_ONCE: Final = 20
_BATCHES_FOR_A_PAGE: Final = 5
_FILTERED_AT_ONCE: Final = 100

# KEYS: creators, shares, reviews, live games, then any further lists.
# ARGV: the entry, its review time, its creator's address, the most live games, the most for an address.
_ADMIT: Final = Script("""
if ARGV[4] ~= '0' and redis.call('ZCARD', KEYS[4]) >= tonumber(ARGV[4]) then return 'server' end
if ARGV[3] ~= '' and ARGV[5] ~= '0' then
    if tonumber(redis.call('HGET', KEYS[2], ARGV[3]) or 0) >= tonumber(ARGV[5]) then return 'address' end
    redis.call('HINCRBY', KEYS[2], ARGV[3], redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[3]))
end
for at = 3, #KEYS do redis.call('ZADD', KEYS[at], at == 3 and ARGV[2] or 0, ARGV[1]) end
""")

# KEYS: creators, shares. ARGV: entries that are no longer live.
_RELEASE: Final = Script("""
for _, entry in ipairs(ARGV) do
    local address = redis.call('HGET', KEYS[1], entry)
    if address then
        redis.call('HDEL', KEYS[1], entry)
        if redis.call('HINCRBY', KEYS[2], address, -1) <= 0 then redis.call('HDEL', KEYS[2], address) end
    end
end
""")


def _games_of(account_id: str) -> str:
    return f"emerald:{{index}}:account:{account_id}"


def _entry(meta: GameMeta) -> str:
    """Sorts by age, and so serves as a cursor."""
    return f"{meta.created_at:0{TIME_DIGITS}}{meta.id}"


def _lists(meta: GameMeta, status: str) -> set[str]:
    public = set() if meta.options.private else {_PUBLIC, f"{_PUBLIC}:{status}"}
    return public if status == FINISHED else public | {_LIVE}


def _lists_left(meta: GameMeta) -> set[str]:
    earlier = STATUSES[: STATUSES.index(meta.status)]
    return {name for status in earlier for name in _lists(meta, status)} - _lists(meta, meta.status)


def _abandoned_at(meta: GameMeta) -> int:
    return max(meta.created_at, meta.updated_at) + ABANDONED_AFTER


def _is_live(meta: GameMeta, now: int) -> bool:
    """Whether it counts against the limits. One that is taken up again after being abandoned does not."""
    return meta.status != FINISHED and now < _abandoned_at(meta)


def _review_time(meta: GameMeta, now: int) -> int | None:
    return min(filter(None, (meta.expires_at, _is_live(meta, now) and _abandoned_at(meta))), default=None)


class GameIndex:
    def __init__(self, redis: RedisConnection, games: GameStore, memory_mb: int | None) -> None:
        self._redis = redis
        self._games = games
        self._memory_mb = memory_mb

    def admit(self, meta: GameMeta, address: str | None, most_live: int, share: int) -> None:
        """Enter a game that is about to be created, unless the server or the address has its fill of them."""
        if is_nearly_full(self._redis, game_key(meta.id), self._memory_mb):
            detail = _("The server is nearly full, so it takes no new games. Those in play go on.")
            raise Problem("store-unavailable", detail, retry_after=60)
        self._review(meta.created_at)
        keys = [_CREATORS, _SHARES, _REVIEWS, _LIVE, *_lists(meta, meta.status) - {_LIVE}]
        review_at = _review_time(meta, meta.created_at) or meta.created_at + COMMIT_TAKES_AT_MOST
        match self._redis.run(_ADMIT, keys, _entry(meta), review_at, address or "", most_live, share):
            case b"server":
                raise Problem(
                    "rate-limited", _("The server has all the games it can hold. Try later."), retry_after=30
                )
            case b"address":
                raise Problem(
                    "rate-limited",
                    _(
                        "The limit is {share} unfinished games from one address. Finish or delete some."
                    ).format(share=share),
                    retry_after=30,
                )

    def enter_for(self, account_id: str, meta: GameMeta) -> None:
        """Before the commit that seats the account."""
        if not meta.options.private:
            self._redis.call("ZADD", _games_of(account_id), 0, _entry(meta))

    def forget_account(self, account_id: str) -> None:
        self._redis.call("DEL", _games_of(account_id))

    def enter(self, meta: GameMeta) -> None:
        """Before the commit that changes a game's status."""
        if not meta.options.private:
            self._redis.call("ZADD", f"{_PUBLIC}:{meta.status}", 0, _entry(meta))

    def leave(self, meta: GameMeta, now: int) -> None:
        """After that commit."""
        self._prune({_entry(meta): meta}, now)

    def forget(self, meta: GameMeta) -> None:
        self._prune({_entry(meta): None}, meta.created_at, expired=True)

    def page(
        self,
        status: str | None,
        limit: int,
        cursor: str | None,
        account_id: str | None = None,
        matches: Callable[[GameMeta], bool] | None = None,
    ) -> tuple[list[GameMeta], str | None]:
        """Public games older than the cursor, newest first, and the next cursor if there may be more."""
        name = _games_of(account_id) if account_id else f"{_PUBLIC}:{status}" if status else _PUBLIC
        batch = max(limit + 1, _FILTERED_AT_ONCE if matches else 0)
        found: list[GameMeta] = []
        for _batch in range(_BATCHES_FOR_A_PAGE):
            entries = self._redis.call("ZREVRANGEBYLEX", name, f"({cursor or '~'}", "-", "LIMIT", 0, batch)
            games = self._look_up(entries)
            right = {entry: meta for entry, meta in games.items() if meta and status in (None, meta.status)}
            if suspects := {entry: meta for entry, meta in games.items() if entry not in right}:
                with contextlib.suppress(StoreFull):
                    self._prune(suspects, self._redis.now(), also_from=name)
            found += filter(matches, right.values())
            if len(found) > limit:
                return found[:limit], _entry(found[limit - 1])
            if len(entries) < batch:
                return found, None
            cursor = entries[-1].decode()
        return found, cursor

    def _look_up(self, entries: Sequence[bytes]) -> dict[str, GameMeta | None]:
        ids = {entry: entry[TIME_DIGITS:] for entry in map(bytes.decode, entries)}
        metas = self._games.metas(list(ids.values()))
        # A create that is sent again makes the same id, but another entry.
        return {
            entry: meta if (meta := metas[id]) and _entry(meta) == entry else None
            for entry, id in ids.items()
            if id in metas
        }

    def _review(self, now: int) -> None:
        """Each create clears away more than it adds, so the lists shrink even if nobody reads them."""
        if due := self._redis.call("ZRANGEBYSCORE", _REVIEWS, 0, now, "LIMIT", 0, _REVIEWS_AT_ONCE):
            self._prune(self._look_up(due), now, expired=True)

    def _prune(
        self, games: dict[str, GameMeta | None], now: int, expired: bool = False, also_from: str = _PUBLIC
    ) -> None:
        commands: list[Command] = []
        ended = [entry for entry, meta in games.items() if meta and not _is_live(meta, now)]
        for entry, meta in games.items():
            if meta:
                commands += self._tidying(meta, now)
            elif expired or int(entry[:TIME_DIGITS]) < now - COMMIT_TAKES_AT_MOST:
                commands += [("ZREM", name, entry) for name in _ALL_LISTS | {also_from}]
                ended.append(entry)
        if ended:  # First, since nothing leads back to an entry once it has left the reviews.
            self._redis.run(_RELEASE, [_CREATORS, _SHARES], *ended)
        self._redis.call_all(commands)

    def _tidying(self, meta: GameMeta, now: int) -> list[Command]:
        entry, review_at = _entry(meta), _review_time(meta, now)
        left = _lists_left(meta) | (set() if _is_live(meta, now) else {_LIVE})
        removals: list[Command] = [("ZREM", name, entry) for name in left]
        return [*removals, ("ZADD", _REVIEWS, review_at, entry) if review_at else ("ZREM", _REVIEWS, entry)]
