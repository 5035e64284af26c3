"""How each account's games ended: a sorted set of their ids, scored by privacy, table size, side and outcome.

Entering a game twice changes nothing, and a count costs the same however many games there are.
"""

from itertools import product
from typing import Final

from emerald_engine.model.vocabulary import LOYALIST, MAX_PLAYERS, MIN_PLAYERS, RESTORATIONIST, Side
from emerald_protocol.accounts import SideResults
from emerald_service.store.accounts import UNLESS_CLOSED, account_key
from emerald_service.store.connection import RedisConnection, Script
from emerald_service.store.models import GameMeta

_SIDES: Final[tuple[Side, Side]] = RESTORATIONIST, LOYALIST
# A score is a place in this list, and for a private game the list's length more. Scores are stored, so the
# order must not change.
_OUTCOMES: Final = list(product(range(MIN_PLAYERS, MAX_PLAYERS + 1), _SIDES, (False, True)))
_COMPLETE: Final = "complete"  # an entry that says that the games of earlier releases have been entered

_ENTER: Final = Script(f"{UNLESS_CLOSED} redis.call('ZADD', KEYS[2], unpack(ARGV))")
_COUNT: Final = Script("""
if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return false end
local counts = {}
for score = 0, ARGV[2] - 1 do counts[score + 1] = redis.call('ZCOUNT', KEYS[1], score, score) end
return counts
""")


class ResultStore:
    def __init__(self, redis: RedisConnection) -> None:
        self._redis = redis

    def enter(self, account_id: str, meta: GameMeta) -> None:
        """An aborted game is left out."""
        seat, result = meta.seat_of(account_id), meta.result
        if seat is not None and result and result.reason != "aborted":
            outcome = len(meta.seats), result.scores[seat].identity, seat in result.winners
            score = _OUTCOMES.index(outcome) + (len(_OUTCOMES) if meta.options.private else 0)
            self._add(account_id, score, meta.id)

    def mark_complete(self, account_id: str) -> None:
        self._add(account_id, -1, _COMPLETE)

    def count(self, account_id: str, with_private: bool) -> list[SideResults] | None:
        """None until `mark_complete`."""
        size = len(_OUTCOMES)
        found = self._redis.run(_COUNT, [account_key(account_id, "results")], _COMPLETE, 2 * size)
        if not found:
            return None
        counts = [found[at] + (found[size + at] if with_private else 0) for at in range(size)]
        rows = zip(_OUTCOMES[::2], counts[::2], counts[1::2], strict=True)
        return [
            SideResults(players=players, side=side, games=lost + won, wins=won)
            for (players, side, _won), lost, won in rows
            if lost + won
        ]

    def forget(self, account_id: str) -> None:
        self._redis.call("DEL", account_key(account_id, "results"))

    def _add(self, account_id: str, *entries: object) -> None:
        self._redis.run(_ENTER, [account_key(account_id, part) for part in ("account", "results")], *entries)
