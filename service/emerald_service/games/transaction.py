"""Loads a game, applies one change and commits it, retrying if another request wins the race."""

import contextlib
import random
import time
from collections.abc import Callable, Iterator
from typing import Final, Self, TypeVar

from emerald_engine import IllegalMove
from emerald_engine.words.language import _
from emerald_service import metrics
from emerald_service.games.access import Caller, Credentials, departed, identify, refused_key
from emerald_service.games.autoplay import let_bots_answer, time_out
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.rated import leave_the_queue
from emerald_service.problems import Problem, invalid
from emerald_service.services import Services
from emerald_service.store.connection import Command
from emerald_service.store.errors import StoreFull, StoreUnavailable
from emerald_service.store.games import StoredGame
from emerald_service.store.models import OPEN, SECOND, AccountRef, GameMeta, Receipt
from emerald_service.store.packing import pack_later
from emerald_service.store.tokens import GAME_ID, digest

T = TypeVar("T")

BOT_DECISIONS_A_REQUEST: Final = 50
_ATTEMPTS: Final = 40
_BACK_OFF_SECONDS: Final = 0.002


class GameTransaction:
    """One caller's work on one game. Start with `GameTransaction.open`."""

    loaded: LoadedGame
    meta: GameMeta
    caller: Caller
    prompt_on_arrival: int

    def __init__(self, services: Services, game_id: str, credentials: Credentials | None) -> None:
        self.services = services
        self.game_id = game_id
        self.credentials = credentials
        self._bot_decisions = BOT_DECISIONS_A_REQUEST
        self._is_recalled = False

    @classmethod
    def open(
        cls,
        services: Services,
        game_id: str,
        credentials: Credentials | None = None,
        answering: object = None,
    ) -> Self:
        """Load the game, refuse a caller who may not see it, and play whatever is overdue.

        With no `credentials` the caller is the service itself, which may open any game.

        A move may give its prompt's id as `answering`, and must then call `change` before it reads anything.
        That can save the read from Redis, since the commit fails if the game is not as this process recalls.
        """
        tx = cls(services, game_id, credentials)
        if answering is None or not tx._recall(answering):
            tx.load()
        tx.prompt_on_arrival = tx.meta.prompt_id
        tx.play_overdue()
        return tx

    def refresh(self) -> None:
        self.load()
        self.play_overdue()

    def space_out(self, line: str) -> None:
        """Before a commit that a seat may repeat at will, since a move could lose its race to each one."""
        if self.services.bursts.wait_in(f"{self.game_id}:{line}"):
            self.load()

    def attempts(self) -> Iterator[LoadedGame]:
        """The game as loaded, then, each time that the caller loses a race, as it has become."""
        for attempt in range(_ATTEMPTS):
            yield self.loaded
            metrics.LOST_RACES.inc()
            time.sleep(random.uniform(0, attempt * _BACK_OFF_SECONDS))
            self.load()
        raise Problem(
            "store-unavailable", _("Too many requests are changing this game. Send this one again.")
        )

    def change(self, act: Callable[[LoadedGame], T]) -> T:
        """Do `act`, let the bots answer, and commit it all. `act` may run again, on a newer game."""
        if self._is_recalled:
            with contextlib.suppress(Problem, IllegalMove):  # Only the game as stored may refuse a move.
                outcome = act(self.loaded)
                if self.loaded.changed and self._commit():
                    return outcome
            self.refresh()
        attempts = self.attempts()
        while True:
            outcome = act(next(attempts))
            if self._commit():
                return outcome

    def _commit(self) -> bool:
        loaded = self.loaded
        decisions = let_bots_answer(self.services, loaded, self._bot_decisions) if loaded.changed else 0
        if is_stored := commit(self.services, loaded):
            self._bot_decisions -= decisions
            self._is_recalled = False
        return is_stored

    def change_once(self, key: str | None, route: str, body: object, act: Callable[[LoadedGame], int]) -> int:
        """As `change`, but a request that comes again with its idempotency key gets the first outcome."""
        if key is None:
            return self.change(act)
        request, fingerprint = digest(key, route, self.caller.identity), digest(key, body)

        def unless_done(loaded: LoadedGame) -> int:
            if receipt := self.services.games.receipt(self.game_id, request):
                if receipt.fingerprint != fingerprint:
                    raise reused_key()
                return receipt.outcome
            outcome = act(loaded)
            loaded.changes.receipts[request] = Receipt(fingerprint, outcome)
            return outcome

        return self.change(unless_done)

    def load(self) -> None:
        stored, account = self._read()
        if stored is None:
            raise Problem(
                "not-found", _("There is no such game. Check the id; it may have expired or been deleted.")
            )
        self._take(stored, account, is_recalled=False)

    def _recall(self, prompt_id: object) -> bool:
        """A key must be checked in Redis, so only a seat's token will do."""
        stored = (
            None if self.credentials and self.credentials.key else self.services.games.recall(self.game_id)
        )
        if stored and stored.meta.prompt_id == prompt_id:
            with contextlib.suppress(Problem):
                self._take(stored, None, is_recalled=True)
                return self.caller.seat in self.meta.waiting_for and not self.loaded.is_due
        return False

    def _take(self, stored: StoredGame, account: AccountRef | None, is_recalled: bool) -> None:
        self.caller = caller = identify(stored.meta, self.credentials, account)
        if caller.token_of and not self.services.accounts.honours_token(caller.token_of.id, caller.key):
            raise departed("unauthorized", "revoked")
        self.services.uptime.forgive_outage(stored.meta, stored.now)
        self.loaded = LoadedGame(stored, self.services.editions.kept_as(stored.meta.edition_hash))
        self.meta, self._is_recalled = stored.meta, is_recalled

    def _read(self) -> tuple[StoredGame | None, AccountRef | None]:
        """A key is checked at every load, so that revoking it also ends a held poll."""
        if not GAME_ID.fullmatch(self.game_id):
            return None, None
        if not (key := self.credentials and self.credentials.key):
            return self.services.games.load(self.game_id), None
        if command := self.services.accounts.command_for(key):
            stored, reply = self.services.games.load_with(self.game_id, command)
            if account := self.services.accounts.check(reply):
                return stored, account
        raise refused_key()

    def play_overdue(self) -> None:
        """Make the moves of bots, and of players whose clock has run out."""
        self._bot_decisions = BOT_DECISIONS_A_REQUEST
        if not self.loaded.is_due:
            return
        version = self.meta.version

        def unless_overtaken(loaded: LoadedGame) -> None:
            if loaded.meta.version == version:
                loaded.changed = True
                time_out(loaded)

        try:
            self.change(unless_overtaken)
        except StoreFull:  # The game can still be read as it stands. A held poll tries again later.
            self.load()
            if self.loaded.is_due:
                self.meta.due_at = self.loaded.now + SECOND


def commit(services: Services, loaded: LoadedGame) -> bool:
    """Write what has changed in one compare-and-set. False if another request wrote first."""
    meta = loaded.meta
    if not (loaded.changed or loaded.touched):
        return True
    loaded.seal()
    kept_from = max(loaded.now, meta.deadline or 0)  # A game outlasts its clock.
    meta.expires_at = services.expiry(meta.status, kept_from)
    has_moved_on = meta.status != loaded.stored_status
    first = _notes(services, loaded)
    if has_moved_on:
        leave_the_queue(services, meta)
        services.index.enter(meta)
    if not (head := services.games.commit(meta, loaded.head, loaded.changes, first)):
        return False
    for recorded in loaded.changes.moves:
        metrics.moves_by(recorded.by).inc()
    if has_moved_on:
        metrics.GAMES.labels(meta.status).inc()
        with contextlib.suppress(StoreUnavailable):  # Its next reader will tidy the index.
            services.index.leave(meta, loaded.now)
    loaded.committed(head)
    return True


def _notes(services: Services, loaded: LoadedGame) -> list[Command]:
    """What must be stored ahead of a commit, so that nothing which follows from it is lost in a crash."""
    meta, now = loaded.meta, loaded.now
    if loaded.stored_accounts or meta.needs_worker:
        notes = services.outbox.before_commit(meta, loaded.stored_accounts, loaded.stored_status, now)
        if loaded.changed or loaded.changes.events:  # Any other commit is a secret, such as a new token.
            notes += services.inbox.marks({*loaded.stored_accounts, *meta.accounts}, meta, now)
    else:
        notes = services.outbox.for_clock(meta, now)
    if meta.status != OPEN and (meta.status != loaded.stored_status or not loaded.head):
        notes.append(pack_later(meta.id, now))
    return notes


def reused_key() -> Problem:
    return invalid("Idempotency-Key", _("It came before with another body. Use a new key for a new request."))
