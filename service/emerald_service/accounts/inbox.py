"""An account's inbox, put together from its games each time that it is read."""

import time
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from emerald_engine.model.vocabulary import about
from emerald_engine.words.language import _
from emerald_protocol.accounts import Inbox, InboxGame
from emerald_service.games import lobby
from emerald_service.games.access import refused_key
from emerald_service.games.pacing import paced
from emerald_service.games.summaries import as_time, fields_for
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.services import Services
from emerald_service.store.accounts import account_key
from emerald_service.store.inbox import finished_name, is_invited
from emerald_service.store.keys import game_key
from emerald_service.store.models import (
    END_OF_TIME,
    FINISHED,
    TIME_DIGITS,
    AccountRef,
    GameMeta,
    newest_first,
)
from emerald_service.store.notifications import end_of_wait
from emerald_service.store.tokens import GAME_ID, digest
from emerald_service.wire import NEXT_PAGE, Limit, StatusFilter, Wait

# A game's place in the inbox is a string that sorts, and so serves as a cursor. These begin it.
_AWAITING, _INVITED, _LIVE, _ENDED = "0123"
# So that a look at the inbox costs the same however many games have ended.
_FINISHED_ON_A_MIXED_PAGE: Final = 5


class InboxQuery(Struct, frozen=True):
    status: StatusFilter = None
    limit: Limit = 50
    cursor: Annotated[Annotated[str, Meta(pattern=r"^[0-3][0-9a-z]{0,44}$")] | None, NEXT_PAGE] = None
    wait: Wait = 0
    since: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        about("Wait until `revision` differs from this. Default: the present one."),
    ] = None
    until: Annotated[Literal["prompt"] | None, about("Wait until a game awaits you instead.")] = None


def awaits(account_id: str, meta: GameMeta) -> bool:
    seat = meta.seat_of(account_id)
    return seat is not None and seat in meta.waiting_for and not meta.seat(seat).resigned


def read_inbox(services: Services, me: AccountRef, key: str, query: InboxQuery, site: str) -> Inbox:
    """With `until` and `since` together, it is held until either holds."""
    inbox, give_up = _Reading(services, me), end_of_wait(query.wait)
    inbox.refresh(set())
    since = inbox.revision if query.since is None and not query.until else query.since

    def is_news() -> bool:
        is_awaited = query.until and any(awaits(me.id, meta) for meta in inbox.live.games)
        return bool(is_awaited) or (since is not None and inbox.revision != since)

    if query.wait and not is_news():
        with services.notifier.listener() as listener:
            while (left := give_up - time.monotonic()) > 0 and not listener.is_released:
                services.notifier.watch(listener, inbox.revisions())
                changed = listener.sleep(left)
                if not services.accounts.authenticate(key):
                    raise refused_key()
                inbox.refresh(changed)
                if is_news():
                    break
    return inbox.page(query, site)


def dismiss(services: Services, account_id: str, game_id: str) -> None:
    """Decline an invitation, or hide a finished game."""
    meta = services.games.metas([game_id]).get(game_id) if GAME_ID.fullmatch(game_id) else None
    if meta is None or all(account.id != account_id for account in meta.accounts):
        raise Problem("not-found", _("You have no seat in that game, and no invitation to it."))
    if meta.status == FINISHED:
        services.inbox.hide(account_id, meta)
    elif is_invited(account_id, meta):
        lobby.decline(GameTransaction.open(services, game_id), account_id)
    else:
        raise Problem(
            "not-finished", _("You have a seat in that game. Leave it or play it out, then hide it.")
        )


class _Reading:
    """One request's picture of an inbox. Call `refresh` first."""

    def __init__(self, services: Services, account: AccountRef) -> None:
        self._store = services.inbox
        self._account = account
        self._known: dict[str, GameMeta | None] = {}

    def refresh(self, changed: set[str]) -> None:
        """Of the live games, only new ones and those whose keys are in `changed` are read."""
        id, store = self._account.id, self._store
        self.live = store.live(
            id, {one: meta for one, meta in self._known.items() if game_key(one) not in changed}
        )
        self._known = self.live.entered
        self._latest = store.finished(id, "", _FINISHED_ON_A_MIXED_PAGE + 1)
        games = [*self.live.games, *self._latest]
        self._unread = store.unread(id, games)
        # Not from the games' revisions, which count secret changes too.
        shown = sorted((meta.id, meta.version, meta.last_seq, meta.deadline, meta.rematch) for meta in games)
        self.revision = digest(shown, self._unread).hex()

    def revisions(self) -> dict[str, int]:
        """Of all that it was read from, with games that the account is about to enter."""
        games = self._known | {meta.id: meta for meta in self._latest}
        revisions = {game_key(id): meta.revision if meta else 0 for id, meta in games.items()}
        return revisions | {account_key(self._account.id): self.live.revision}

    def page(self, query: InboxQuery, site: str) -> Inbox:
        cursor, limit = query.cursor or "", query.limit
        live = [meta for meta in self.live.games if query.status in (None, meta.status)]
        games = sorted((meta for meta in live if self._place(meta) > cursor), key=self._place)
        if query.status == FINISHED or (query.status is None and cursor >= _ENDED):
            games += self._store.finished(self._account.id, cursor[1:] if cursor >= _ENDED else "", limit + 1)
            self._unread = self._store.unread(self._account.id, games)
        elif query.status is None:
            limit = min(limit, len(games) + _FINISHED_ON_A_MIXED_PAGE)
            games += self._latest
        next_cursor = self._place(games[limit - 1]) if len(games) > limit else None
        return Inbox([self._entry(meta, site) for meta in paced(games[:limit])], next_cursor, self.revision)

    def _place(self, meta: GameMeta) -> str:
        if meta.status == FINISHED:
            return _ENDED + finished_name(meta)
        if awaits(self._account.id, meta):
            deadline = meta.deadline or END_OF_TIME
            return f"{_AWAITING}{deadline:0{TIME_DIGITS}}{meta.asked_at:0{TIME_DIGITS}}{meta.id}"
        group = _INVITED if is_invited(self._account.id, meta) else _LIVE
        return group + newest_first(meta.created_at, meta.id)

    def _entry(self, meta: GameMeta, site: str) -> InboxGame:
        return InboxGame(
            **fields_for(self._account, meta, site),
            your_turn=awaits(self._account.id, meta),
            invited=is_invited(self._account.id, meta),
            deadline=as_time(meta.deadline),
            unread=self._unread.get(meta.id, 0),
            version=meta.version,
        )
