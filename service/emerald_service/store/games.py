"""A game in Redis: three keys that expire together, and one compare-and-set that writes them.

Only the `GameMeta` and the snapshot are read for a move, so it costs the same however long the game has run.
A game that has been packed reads the same, and its next commit unpacks it.
"""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import chain
from typing import Any, Final, NamedTuple

from msgspec import msgpack

from emerald_engine.model.events import Event
from emerald_engine.model.setup import Setup
from emerald_engine.record import Resign, TakeBack
from emerald_protocol.games import Orders
from emerald_service.store.connection import IF_UNCHANGED, Command, RedisConnection, Script
from emerald_service.store.keys import events_key, game_key, game_keys, moves_key
from emerald_service.store.migrations.games import read_event
from emerald_service.store.models import FORMAT, PLAYING, Changes, GameMeta, Receipt, StoredMove, check_format
from emerald_service.store.packing import (
    PACKED,
    is_bulky,
    is_packed,
    pack,
    pack_later,
    unpack_fields,
    unpack_head,
    unpack_list,
)

# ARGV: the head that was read, the expiry, whether the values hold all that is packed, and the lengths of
# three runs of values: fields, events, moves.
# A full Redis refuses a script only at its first write, so the game is never left half written.
_COMMIT: Final = Script(f"""
if (redis.call('HGET', KEYS[1], 'head') or '') ~= ARGV[1] then return 0 end
local from = 7
for key, command in ipairs({{'HSET', 'RPUSH', 'RPUSH'}}) do
    local to = from + ARGV[3 + key]
    for at = from, to - 1, 1000 do
        redis.call(command, KEYS[key], unpack(ARGV, at, math.min(at + 1000, to) - 1))
    end
    from = to
    if ARGV[2] == '' then redis.call('PERSIST', KEYS[key])
    else redis.call('PEXPIREAT', KEYS[key], ARGV[2]) end
end
if ARGV[3] == '1' then redis.call('HDEL', KEYS[1], '{PACKED[0]}', '{PACKED[1]}', '{PACKED[2]}') end
redis.pcall('PUBLISH', KEYS[1], '')
return 1
""")

# ARGV: the head that was read, four packed fields with their values, and the fields that they replace.
# The revision stays as it is, so no ETag changes and no poll wakes.
_PACK: Final = Script("""
if redis.call('HGET', KEYS[1], 'head') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 2, 9))
for at = 10, #ARGV do redis.call('HDEL', KEYS[1], ARGV[at]) end
redis.call('DEL', KEYS[2], KEYS[3])
return 1
""")

# A stretch of a list, or the whole of it in packed form. KEYS: the game, the list. ARGV: field, start, end.
_RANGE: Final = Script(
    "return redis.call('HGET', KEYS[1], ARGV[1]) or redis.call('LRANGE', KEYS[2], ARGV[2], ARGV[3])"
)

_DELETE: Final = Script(f"""
{IF_UNCHANGED}
redis.call('DEL', unpack(KEYS))
redis.pcall('PUBLISH', KEYS[1], '')
return 1
""")

_SET_ORDERS: Final = Script(f"""
{IF_UNCHANGED}
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
return 1
""")

_encode = msgpack.Encoder().encode
_decode_head = msgpack.Decoder(GameMeta).decode
_decode_move = msgpack.Decoder(StoredMove).decode
_MOVES_AT_ONCE: Final = 64
_TO_LOAD: Final = "format", "head", "snapshot", PACKED[0]
_EVENTS_AT_ONCE: Final = 500
_METAS_AT_ONCE: Final = 50
_RECALLED: Final = 1024


class StoredGame(NamedTuple):
    meta: GameMeta
    snapshot: bytes | None  # None while the game is open
    now: int
    head: bytes = b""  # `meta` as it is stored, which is what a commit compares


def _decode_meta(head: bytes) -> GameMeta:
    return _decode_head(unpack_head(head))


def _receipt_field(request: bytes) -> str:
    return f"key:{request.hex()}"


class GameStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis
        self._last_seen: OrderedDict[str, tuple[bytes, bytes]] = OrderedDict()

    def load(self, game_id: str) -> StoredGame | None:
        return self._stored(*self._redis.call("HMGET", game_key(game_id), *_TO_LOAD))

    def load_with(self, game_id: str, command: Command) -> tuple[StoredGame | None, Any]:
        """The game, and the reply to another command that shares its round trip."""
        fields, reply = self._redis.call_all([("HMGET", game_key(game_id), *_TO_LOAD), command])
        return self._stored(*fields), reply

    def recall(self, game_id: str) -> StoredGame | None:
        """The game as this process last saw it. It may be stale, so it is fit only to attempt a commit on."""
        head, snapshot = self._last_seen.pop(game_id, (None, None))
        return StoredGame(_decode_meta(head), snapshot, self._redis.about_now(), head) if head else None

    def _remember(self, meta: GameMeta, head: bytes, snapshot: bytes | None) -> None:
        if snapshot and meta.status == PLAYING:
            self._last_seen[meta.id] = head, snapshot
            if len(self._last_seen) > _RECALLED:
                self._last_seen.popitem(last=False)

    def _stored(
        self, format: bytes, head: bytes | None, snapshot: bytes | None, packed: bytes | None
    ) -> StoredGame | None:
        check_format("game", format, FORMAT)
        if head is None:
            return None
        snapshot = unpack_fields(packed)["snapshot"] if packed else snapshot
        self._remember(meta := _decode_meta(head), head, snapshot)
        return StoredGame(meta, snapshot, self._redis.about_now(), head)

    def commit(self, meta: GameMeta, read: bytes, changes: Changes, first: Sequence[Command] = ()) -> bytes:
        """Store and announce all of it and return the new head, or, if the head is not `read`, nothing."""
        meta.revision += 1
        head, events, moves = _encode(meta), [*map(_encode, changes.events)], [*map(_encode, changes.moves)]
        pairs = ["format", FORMAT, "revision", meta.revision, "head", head]
        if changes.snapshot:
            pairs += "snapshot", changes.snapshot
        if changes.earlier_snapshot:
            pairs += "earlier", changes.earlier_snapshot
        if changes.setup is not None:
            pairs += "setup", _encode(changes.setup)
        if changes.orders_dropped is not None:
            pairs += f"orders:{changes.orders_dropped}", b""
        for request, receipt in changes.receipts.items():
            pairs += _receipt_field(request), _encode(receipt)
        runs: list[Sequence[object]] = [pairs, events, moves]
        if wakes := is_packed(read):  # All that was packed is written back, in the same step as the changes.
            fields, *lists = self._redis.call("HMGET", game_key(meta.id), *PACKED)
            if fields is None:
                return b""
            earlier = chain(*unpack_fields(fields).items()), *map(unpack_list, lists)
            runs = [[*old, *new] for old, new in zip(earlier, runs, strict=True)]
            first = [*first, pack_later(meta.id, meta.updated_at)]
        expiry = "" if meta.expires_at is None else meta.expires_at // 1000
        arguments = read, expiry, int(wakes), *map(len, runs), *chain(*runs)
        if not self._redis.run(_COMMIT, game_keys(meta.id), *arguments, first=first):
            return b""
        self._remember(meta, head, changes.snapshot)
        return head

    def pack(self, stored: StoredGame) -> bool:
        """False if the game has changed since it was loaded."""
        if stored.snapshot is None or is_packed(stored.head):
            return True
        keys = game_keys(stored.meta.id)
        bulky = {name: value for name, value in self._redis.read_hash(keys[0]).items() if is_bulky(name)}
        packed = pack(stored.head, bulky, *self._redis.call_all([("LRANGE", key, 0, -1) for key in keys[1:]]))
        return bool(self._redis.run(_PACK, keys, stored.head, *chain(*packed.items()), *bulky))

    def delete(self, meta: GameMeta) -> bool:
        """False if a commit came first."""
        return bool(self._redis.run(_DELETE, game_keys(meta.id), meta.revision))

    def setup(self, game_id: str) -> Setup | None:
        stored = self._field(game_id, "setup")
        return msgpack.decode(stored, type=Setup) if stored else None

    def earlier_snapshot(self, game_id: str) -> bytes | None:
        return self._field(game_id, "earlier")

    def _field(self, game_id: str, name: str) -> bytes | None:
        value, packed = self._redis.call("HMGET", game_key(game_id), name, PACKED[0])
        return unpack_fields(packed).get(name) if packed else value

    def _range(self, game_id: str, of_events: bool, start: int, end: int) -> Sequence[bytes]:
        """As Redis counts: `end` is included, and -1 is the last."""
        key, field = (events_key(game_id), PACKED[1]) if of_events else (moves_key(game_id), PACKED[2])
        reply = self._redis.run(_RANGE, [game_key(game_id), key], field, start, end)
        return unpack_list(reply)[start : end + 1 or None] if isinstance(reply, bytes) else reply

    def orders(self, meta: GameMeta) -> list[Orders]:
        """By seat."""
        fields = [f"orders:{seat}" for seat in range(len(meta.seats))]
        stored = self._redis.call("HMGET", game_key(meta.id), *fields)
        return [msgpack.decode(one, type=Orders) if one else Orders() for one in stored]

    def set_orders(self, meta: GameMeta, seat: int, orders: Orders) -> bool:
        """False if a commit came first. This is no commit itself: an ETag or a woken poll would betray it."""
        return bool(
            self._redis.run(
                _SET_ORDERS, [game_key(meta.id)], meta.revision, f"orders:{seat}", _encode(orders)
            )
        )

    def receipt(self, game_id: str, request: bytes) -> Receipt | None:
        stored = self._field(game_id, _receipt_field(request))
        return msgpack.decode(stored, type=Receipt) if stored else None

    def events(self, game_id: str, after: int, until: int) -> list[Event]:
        """In stretches, so that other requests are served while a long log is read."""
        events: list[Event] = []
        for start in range(after, until, _EVENTS_AT_ONCE):
            end = min(until, start + _EVENTS_AT_ONCE)
            events += map(read_event, self._range(game_id, True, start, end - 1))
        return events

    def moves(self, game_id: str) -> list[StoredMove]:
        return list(map(_decode_move, self._range(game_id, False, 0, -1)))

    def latest_moves(self, game_id: str, most: int) -> list[StoredMove]:
        """Newest first."""
        return list(map(_decode_move, reversed(self._range(game_id, False, -most, -1))))

    def answer(self, game_id: str, seat: int, prompt_id: int) -> StoredMove | None:
        """What the player answered to that prompt. A resent move is recent, so the search runs backwards."""
        for most in (_MOVES_AT_ONCE, 0):  # Then all of them.
            for stored in map(_decode_move, reversed(self._range(game_id, False, -most, -1))):
                if stored.prompt_id < prompt_id:
                    return None
                is_an_answer = stored.by == "player" and not isinstance(stored.move, Resign | TakeBack)
                if is_an_answer and (stored.prompt_id, stored.seat) == (prompt_id, seat):
                    return stored
        return None

    def metas(self, game_ids: Sequence[str]) -> dict[str, GameMeta | None]:
        """None for a game that is gone. One in a newer format is left out."""
        metas: dict[str, GameMeta | None] = {}
        for start in range(0, len(game_ids), _METAS_AT_ONCE):  # Other requests are served in between.
            ids = game_ids[start : start + _METAS_AT_ONCE]
            rows = self._redis.call_all([("HMGET", game_key(id), "format", "head") for id in ids])
            for id, (format, meta) in zip(ids, rows, strict=True):
                if int(format or FORMAT) <= FORMAT:
                    metas[id] = meta and _decode_meta(meta)
        return metas
