"""A finished game's review. It is a field of the game's hash, so it is kept and deleted with the game."""

import zlib
from typing import Final

from msgspec import msgpack

from emerald_engine.model.advice import Review
from emerald_protocol.coaching import Reviews
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.keys import game_key

REVIEW_JOB: Final = "review"

# An empty value means that the review has been asked for. It never replaces a finished one.
_SET: Final = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 and (redis.call('HGET', KEYS[1], 'review') or '') == '' then
    redis.call('HSET', KEYS[1], 'review', ARGV[1])
end
""")


class ReviewStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def load(self, game_id: str) -> Reviews | None:
        """None if nobody has asked for it."""
        stored = self._redis.call("HGET", game_key(game_id), "review")
        if not stored:
            return None if stored is None else Reviews("waiting", [])
        return Reviews("ready", msgpack.decode(zlib.decompress(stored), type=list[Review]))

    def mark_asked(self, game_id: str) -> None:
        self._redis.run(_SET, [game_key(game_id)], b"")

    def save(self, game_id: str, seats: list[Review]) -> None:
        self._redis.run(_SET, [game_key(game_id)], zlib.compress(msgpack.encode(seats)))
