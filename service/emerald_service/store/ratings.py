"""Ratings in Redis. Each edition and number of players is a pool, whose keys share a slot and never expire:

    players            a hash of each player's `StoredRating`, by account id
    all, person, bot   sorted sets of names that sort best first
    counted            a hash of the games that have been counted, with what each changed, and of other marks
    tallies:ID         a hash of what that player has had from each opponent
    history:ID         a list of that player's rating after each game

One script checks that a game is new and writes all of its ratings, so each game counts exactly once.
A player's tallies and marks change only with their `StoredRating`, so comparing that one covers them too.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec import Struct, json, msgpack

from emerald_protocol.ladder import RESULTS_TO_ESTABLISH, Tally
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.models import AccountRef

PLACE_DIGITS: Final = 12
_POOLS: Final = "emerald:rating-pools"
_PARTS: Final = ("players", "counted", "all", "person", "bot")

# KEYS: the parts, then each player's tallies and history. ARGV: a game or nothing and what it changed, then
# for each player: id, kind, old and new record, old and new place, entry of the history, mark, and the
# tallies as JSON. An empty record is none. It returns 0 if a record has changed since it was read.
_WRITE: Final = Script("""
if redis.call('HGET', KEYS[2], ARGV[1]) then return 1 end
for at = 3, #ARGV, 9 do
    if (redis.call('HGET', KEYS[1], ARGV[at]) or '') ~= ARGV[at + 2] then return 0 end
end
if ARGV[1] ~= '' then redis.call('HSET', KEYS[2], ARGV[1], ARGV[2]) end
for player = 0, (#ARGV - 2) / 9 - 1 do
    local id, kind, _, record, old_place, place, entry, mark, tallies = unpack(ARGV, 3 + 9 * player)
    local tallies_key, history_key = unpack(KEYS, 6 + 2 * player)
    if record == '' then
        redis.call('HDEL', KEYS[1], id)
        redis.call('DEL', tallies_key, history_key)
    else
        redis.call('HSET', KEYS[1], id, record)
    end
    for _, order in ipairs({KEYS[3], kind == 'person' and KEYS[4] or KEYS[5]}) do
        redis.call('ZREM', order, old_place)
        if record ~= '' then redis.call('ZADD', order, 0, place) end
    end
    if entry ~= '' then redis.call('RPUSH', history_key, entry) end
    if mark ~= '' then redis.call('HSET', KEYS[2], mark, '') end
    for other, tally in pairs(cjson.decode(tallies)) do redis.call('HSET', tallies_key, other, tally) end
end
return 1
""")


class Pool(NamedTuple):
    edition: str
    players: int

    def key(self, part: str) -> str:
        return f"emerald:{{ratings:{self.edition}:{self.players}}}:{part}"


class StoredRating(Struct, frozen=True, omit_defaults=True):
    player: AccountRef
    value: float
    mu: float
    sigma: float
    games: int
    wins: int
    results: int = 0  # against established opponents

    @property
    def is_provisional(self) -> bool:
        return self.results < RESULTS_TO_ESTABLISH

    @property
    def place(self) -> str:
        """Its name in the sorted sets, which is also the cursor of a page that ends with it."""
        zero = (5 if self.is_provisional else 2) * 10 ** (PLACE_DIGITS - 1)
        return f"{zero - round(self.value * 10**6):0{PLACE_DIGITS}}{self.player.id}"


class HistoryEntry(Struct, frozen=True, array_like=True):
    game: str  # empty if the id is a secret
    at: int
    value: float
    is_provisional: bool


class SeatChange(Struct, frozen=True, array_like=True):
    seat: int
    before: float
    after: float
    is_provisional: bool


class Update(NamedTuple):
    """What to write for one player. With no `after`, all that the pool holds of them is deleted."""

    before: StoredRating | None
    after: StoredRating | None
    tallies: Mapping[str, Tally] = {}
    entry: HistoryEntry | None = None
    mark: str = ""


class RatingStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def read(self, pool: Pool, ids: Sequence[str]) -> dict[str, StoredRating]:
        """Newcomers are left out."""
        records = self._redis.call("HMGET", pool.key("players"), *ids) if ids else ()
        return {id: _decode(record) for id, record in zip(ids, records, strict=True) if record}

    def tallies(self, pool: Pool, id: str, opponents: Sequence[str]) -> dict[str, Tally]:
        stored = self._redis.call("HMGET", pool.key(f"tallies:{id}"), *opponents)
        return {
            other: json.decode(one, type=Tally) for other, one in zip(opponents, stored, strict=True) if one
        }

    def has_mark(self, pool: Pool, mark: str) -> bool:
        return bool(self._redis.call("HEXISTS", pool.key("counted"), mark))

    def changes(self, pool: Pool, game: str) -> list[SeatChange]:
        stored = self._redis.call("HGET", pool.key("counted"), game)
        return msgpack.decode(stored, type=list[SeatChange]) if stored else []

    def history(self, pool: Pool, id: str, before: int | None, most: int) -> tuple[list[HistoryEntry], int]:
        """The latest of the first `before` entries, the latest first, and how many are older than those."""
        key = pool.key(f"history:{id}")
        length = self._redis.call("LLEN", key)
        end = length if before is None else min(before, length)
        start = max(0, end - most)
        stored = self._redis.call("LRANGE", key, start, end - 1) if end else []
        return [msgpack.decode(one, type=HistoryEntry) for one in reversed(stored)], start

    def of_player(self, id: str) -> dict[Pool, StoredRating]:
        names = (name.decode().rpartition(":") for name in self._redis.call("ZRANGE", _POOLS, 0, -1))
        pools = [Pool(edition, int(players)) for edition, _, players in names]
        records = self._redis.call_all([("HGET", pool.key("players"), id) for pool in pools])
        return {pool: _decode(record) for pool, record in zip(pools, records, strict=True) if record}

    def best(self, pool: Pool, kind: str | None, after: str | None, most: int) -> list[StoredRating]:
        start = f"({after}" if after else "-"
        places = self._redis.call("ZRANGEBYLEX", pool.key(kind or "all"), start, "+", "LIMIT", 0, most)
        return list(self.read(pool, [place[PLACE_DIGITS:].decode() for place in places]).values())

    def forget(self, id: str) -> None:
        while ratings := self.of_player(id):
            for pool, rating in ratings.items():
                self.count(pool, "", [Update(rating, None)])

    def count(
        self, pool: Pool, game: str, updates: Iterable[Update], changes: Sequence[SeatChange] = ()
    ) -> bool:
        """Write them, unless the game is counted. False if a rating is no longer its update's `before`."""
        keys = [*map(pool.key, _PARTS)]
        arguments: list[object] = [game, msgpack.encode(changes)]
        for before, after, tallies, entry, mark in updates:
            player = next(filter(None, (before, after))).player
            keys += pool.key(f"tallies:{player.id}"), pool.key(f"history:{player.id}")
            arguments += player.id, player.kind
            arguments += (_encode(one) if one else "" for one in (before, after))
            arguments += (one.place if one else "" for one in (before, after))
            arguments += msgpack.encode(entry) if entry else "", mark
            arguments.append(json.encode({id: json.encode(tally).decode() for id, tally in tallies.items()}))
        listed = "ZADD", _POOLS, 0, f"{pool.edition}:{pool.players}"
        return bool(self._redis.run(_WRITE, keys, *arguments, first=[listed]))


_decode = msgpack.Decoder(StoredRating).decode


def _encode(rating: StoredRating) -> bytes:
    """Records are compared as bytes, so a whole number must be stored as the float that it is read as."""
    return msgpack.encode(_decode(msgpack.encode(rating)))
