"""The packed form of a game that has ended or lies idle: the very bytes that were stored, compressed.

Nothing is worked out again when it is read, so a later change to the code cannot alter an old game.
"""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Final

from msgspec import Raw, msgpack

from emerald_service.store.connection import Command
from emerald_service.store.jobs import scheduling
from emerald_service.store.models import FINISHED, SECOND, GameMeta

PACK_JOB: Final = "pack"
# Fields of the game's hash. They stand in for its bulky fields, its list of events and its list of moves.
# The head is compressed where it is, so that a list of games can read it alone.
PACKED: Final = "packed", "packed:events", "packed:moves"

_AFTER_THE_END: Final = 60 * SECOND
_AFTER_A_MOVE: Final = 3600 * SECOND
# Stretches of a typical game, which save a third of the size. Never change it: packed games need it to open.
_DICTIONARY: Final = files(__package__).joinpath("packing.zdict").read_bytes()


def pack_at(meta: GameMeta) -> int:
    return meta.updated_at + (_AFTER_THE_END if meta.status == FINISHED else _AFTER_A_MOVE)


def pack_later(game_id: str, now: int) -> Command:
    """To send ahead of a commit. The job puts itself off for as long as the game is in use."""
    return scheduling(PACK_JOB, game_id, now + _AFTER_THE_END)


def is_bulky(field: str) -> bool:
    """Only fields that nothing but a commit writes can be packed, since packing compares only the head."""
    return field in ("snapshot", "earlier", "setup") or field.startswith("key:")


def pack(
    head: bytes, fields: Mapping[str, bytes], events: Sequence[bytes], moves: Sequence[bytes]
) -> dict[str, bytes]:
    """The fields to store. Raises if they would not unpack to the same."""
    whole = head, fields, events, moves
    parts = Raw(head), fields, list(map(Raw, events)), list(map(Raw, moves))
    packed = list(map(_deflate, parts))
    if (unpack_head(packed[0]), unpack_fields(packed[1]), *map(unpack_list, packed[2:])) != whole:
        raise ValueError("The game is damaged, and stays as it is.")
    return dict(zip(("head", *PACKED), packed, strict=True))


def is_packed(head: bytes) -> bool:
    return head.startswith(b"x")  # as zlib's output does, and no map in MessagePack


def unpack_head(head: bytes) -> bytes:
    return _inflate(head) if is_packed(head) else head


@lru_cache(256)
def unpack_fields(packed: bytes) -> Mapping[str, bytes]:
    return msgpack.decode(_inflate(packed), type=dict[str, bytes])


@lru_cache(16)
def unpack_list(packed: bytes) -> Sequence[bytes]:
    return list(map(bytes, msgpack.decode(_inflate(packed), type=list[Raw])))


def _deflate(part: object) -> bytes:
    compressor = zlib.compressobj(9, zdict=_DICTIONARY)
    return compressor.compress(msgpack.encode(part)) + compressor.flush()


def _inflate(packed: bytes) -> bytes:
    return zlib.decompressobj(zdict=_DICTIONARY).decompress(packed)
