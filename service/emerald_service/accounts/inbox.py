"""Reading an account's inbox, and waiting on it."""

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
from emerald_service.store.inbox import ENDED, awaits, is_invited, place_of
from emerald_service.store.keys import game_key
from emerald_service.store.models import (
    FINISHED,
    PLAYING,
    AccountRef,
    GameMeta,
)
from emerald_service.store.notifications import end_of_wait
from emerald_service.store.tokens import GAME_ID, digest
from emerald_service.wire import NEXT_PAGE, Limit, StatusFilter, Wait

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


def read_inbox(services: Services, me: AccountRef, key: str, query: InboxQuery, site: str) -> Inbox:
    """With `until` and `since` together, it is held until either holds."""
    inbox, give_up = _Reading(services, me), end_of_wait(query.wait)
    since = inbox.revision if query.since is None and not query.until else query.since

    def is_news() -> bool:
        return (since is not None and inbox.revision != since) or bool(query.until and inbox.awaits_me())

    if query.wait and not is_news():
        with services.notifier.listener() as listener:
            while (left := give_up - time.monotonic()) > 0 and not listener.is_released:
                services.notifier.watch(listener, inbox.revisions())
                listener.sleep(left)
                if not services.accounts.authenticate(key):
                    raise refused_key()
                inbox.refresh()
                if is_news():
                    break
    return inbox.page(query, site)


def dismiss(services: Services, account_id: str, game_id: str) -> None:
    """Decline an invitation, or hide a finished game."""
    meta = services.games.metas([game_id]).get(game_id) if GAME_ID.fullmatch(game_id) else None
    if meta is None or all(account.id != account_id for account in meta.accounts):
        raise Problem("not-found", _("You have no seat in that game, and no invitation to it."))
    if meta.status == FINISHED:
        services.inbox.remove(account_id, meta, hide=True)
    elif is_invited(account_id, meta):
        lobby.decline(GameTransaction.open(services, game_id), account_id)
    else:
        raise Problem(
            "not-finished", _("You have a seat in that game. Leave it or play it out, then hide it.")
        )


def decline_all_from(services: Services, account_id: str, sender_id: str) -> None:
    for id, meta in services.games.metas(list(services.invitations.sent(account_id, sender_id))).items():
        if meta and is_invited(account_id, meta):
            lobby.decline(GameTransaction.open(services, id), account_id)


def _inviter(meta: GameMeta) -> str | None:
    """A rematch keeps the old game's host, who need not be the one who asked for it."""
    if meta.host and not meta.rematch_of:
        return meta.host.name
    return next((one.name for one in meta.seats if one and not one.bot), None)


class _Reading:
    """One request's picture of an inbox."""

    def __init__(self, services: Services, account: AccountRef) -> None:
        self._services = services
        self._store = services.inbox
        self._account = account
        self.refresh()

    def refresh(self) -> None:
        self._changes = self._store.catch_up(self._account.id)
        # On a Cluster a change is announced just before its commit, so the commit's landing is news too.
        self.revision = digest(self._changes.revision, sorted(self._changes.on_their_way)).hex()

    def revisions(self) -> dict[str, int]:
        """Of the keys on which a change would be announced."""
        games = {game_key(id): revision for id, revision in self._changes.on_their_way.items()}
        return games | {account_key(self._account.id): self._changes.revision}

    def awaits_me(self) -> bool:
        first = self._store.unfinished(self._account.id, self._changes, PLAYING, "", 1)
        return any(awaits(self._account.id, meta) for _place, meta in first)

    def page(self, query: InboxQuery, site: str) -> Inbox:
        id, cursor, limit = self._account.id, query.cursor or "", query.limit
        games: list[tuple[str, GameMeta]] = []
        if query.status != FINISHED and cursor < ENDED:
            games = self._store.unfinished(id, self._changes, query.status, cursor, limit + 1)
            if query.status is None:
                limit = min(limit, len(games) + _FINISHED_ON_A_MIXED_PAGE)
        if query.status in (None, FINISHED):
            ended = self._store.finished(id, cursor[1:] if cursor >= ENDED else "", limit + 1 - len(games))
            games += [(place_of(id, meta), meta) for meta in ended]
        shown = [meta for _place, meta in games[:limit]]
        unread = self._store.unread(id, shown)
        entries = [self._entry(meta, site, unread.get(meta.id, 0)) for meta in paced(shown)]
        return Inbox(entries, games[limit - 1][0] if len(games) > limit else None, self.revision)

    def _entry(self, meta: GameMeta, site: str, unread: int) -> InboxGame:
        self._services.uptime.forgive_outage(meta, self._services.redis.about_now())
        invited = is_invited(self._account.id, meta)
        return InboxGame(
            **fields_for(self._account, meta, site),
            your_turn=awaits(self._account.id, meta),
            invited=invited,
            invited_by=_inviter(meta) if invited else None,
            deadline=as_time(meta.deadline),
            unread=unread,
            version=meta.version,
        )
