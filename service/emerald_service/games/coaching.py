"""Hints during a game, and asking for its review afterwards."""

import threading
import time
from typing import Final

from emerald_engine import Game, coach
from emerald_engine.words.language import ENGLISH, _, current_language
from emerald_protocol.coaching import Hints, Reviews
from emerald_service.games import reading, records
from emerald_service.games.pacing import give_way, giving_way
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.store import allowance
from emerald_service.store.reviews import REVIEW_JOB

_LOOK_AGAIN_SECONDS: Final = 0.25
# A process works out one hint at a time, so its other requests never wait for more than a step of one.
_thinking: Final = threading.Lock()


def warm_up() -> None:
    """Load the network now, so that no request stalls its process by being the first to need it."""
    game = Game.new(2, "warm-up")
    coach.hint(game.view(game.waiting_for[0]), game.edition)


def hints(tx: GameTransaction, address: str) -> Hints:
    if not tx.meta.has_hints:
        raise Problem("forbidden", _("This game is played without hints."))
    tx.loaded.require_playing()
    if tx.services.hints.wait_in(f"hints:{address}"):
        tx.refresh()
    view = reading.view(tx, moves=False)
    with _thinking:
        return Hints(tx.meta.prompt_id, coach.hint(view, tx.loaded.edition, give_way))


def ask_for_review(tx: GameTransaction, address: str) -> Reviews:
    """Whoever asks, and however often, the worker reviews the game once."""
    records.require_finished(tx)
    services, account = tx.services, tx.caller.account
    if services.reviews.load(tx.game_id) is None:
        owner = account.id if account else services.tokens.owner_at(address)
        if not services.jobs.has_room(REVIEW_JOB, owner, services.settings.max_review_backlog):
            detail = _("Too many games are waiting for their review. Try again in a minute.")
            raise Problem("rate-limited", detail, retry_after=30)
        services.allowance.spend(address, allowance.GAME)  # A review takes about as much room.
        # In this order, a crash between the two cannot leave a review waiting for ever.
        services.jobs.schedule(REVIEW_JOB, tx.game_id, owner=owner)
        services.reviews.mark_asked(tx.game_id)
    return review(tx, address, wait=0)


def review(tx: GameTransaction, address: str, wait: float) -> Reviews:
    records.require_finished(tx)
    kept = _awaited(tx, wait)
    if kept is None:
        raise Problem("not-found", _("Nobody has asked for a review of this game. POST here first."))
    if kept.seats and current_language() != ENGLISH:  # It is stored in English.
        tx.services.hints.wait_in(f"hints:{address}")
        record = records.record(tx)
        for seat, one in enumerate(kept.seats):
            with giving_way():
                kept.seats[seat] = coach.reword(record, one)
    return kept


def _awaited(tx: GameTransaction, seconds: float) -> Reviews | None:
    """Saving a review is not a commit, so nothing announces it."""
    give_up, kept = time.monotonic() + seconds, tx.services.reviews.load(tx.game_id)
    if seconds and kept and not kept.seats:
        with tx.services.notifier.listener() as listener:
            while kept and not kept.seats and time.monotonic() < give_up and not listener.is_released:
                listener.sleep(_LOOK_AGAIN_SECONDS)
                kept = tx.services.reviews.load(tx.game_id)
    return kept
