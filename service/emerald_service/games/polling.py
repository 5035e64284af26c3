"""Holds a request until its game has news."""

import time
from collections.abc import Callable

from emerald_service.games.transaction import GameTransaction
from emerald_service.store.keys import game_key
from emerald_service.store.models import SECOND
from emerald_service.store.notifications import end_of_wait

# What is overdue may stay so for a while, as when Redis is full.
_SHORTEST_SLEEP_SECONDS = 0.02


def hold(tx: GameTransaction, seconds: float, until: Callable[[], bool]) -> None:
    """Keep `tx` up to date until the condition holds, the time is up, or the client or the server goes."""
    notifier, give_up = tx.services.notifier, end_of_wait(seconds)
    if not seconds or until():
        return
    with notifier.listener() as listener:
        while (left := give_up - time.monotonic()) > 0 and not listener.is_released:
            notifier.watch(listener, {game_key(tx.game_id): tx.meta.revision})
            if (due_at := tx.meta.due_at) is not None:
                left = min(left, max(_SHORTEST_SLEEP_SECONDS, (due_at - tx.loaded.now) / SECOND))
            # Revoking a key is not announced to its games, so that is found only by reading again.
            if listener.sleep(left) or due_at is not None or tx.caller.account or tx.caller.token_of:
                tx.refresh()
                if until():
                    return
