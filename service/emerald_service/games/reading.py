"""Views and events: the engine's, with what only the service knows filled in."""

from collections.abc import Sequence

from emerald_engine import Event, View
from emerald_engine.game import event_for, open_view, share_board
from emerald_engine.model.events import Message
from emerald_protocol.games import EventPage
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.pacing import paced
from emerald_service.games.play import why_no_take_back
from emerald_service.games.polling import hold
from emerald_service.games.summaries import as_time, commitment
from emerald_service.games.transaction import GameTransaction
from emerald_service.store.models import FINISHED, OPEN, GameMeta
from emerald_service.wire import EventsQuery, MoveQuery


def view(tx: GameTransaction, events_after: int | None = None, moves: bool = True) -> View:
    loaded, meta = tx.loaded, tx.meta
    if meta.status == OPEN:
        seen = open_view(loaded.edition, meta.names, meta.options.max_rounds, commitment(meta))
    else:
        if not loaded.latest_events:  # Someone else moved, so the other seats are about to look too.
            share_board(loaded.game)
        seen = loaded.game.view(tx.caller.seat, names=seated(meta), moves=moves)
        if not _has_prompt(tx):
            seen.prompt = None
        seen.can_take_back = why_no_take_back(tx) is None
    label(seen, meta)
    seen.version, seen.last_seq, seen.deadline = meta.version, meta.last_seq, as_time(meta.deadline)
    if events_after is not None:
        seen.events = _events(tx, events_after, meta.last_seq)
    return seen


def label(seen: View, meta: GameMeta) -> None:
    seen.id, seen.expires_at = meta.id, as_time(meta.expires_at)
    for player, occupant in zip(seen.seats, meta.seats, strict=True):
        if occupant:
            player.bot, player.account = occupant.bot, occupant.account.name if occupant.account else None


def state_tag(meta: GameMeta) -> str:
    """Names what is stored. The revision alone would come round again after a restore from a backup."""
    return f"{meta.revision}.{meta.updated_at:x}"


def view_tag(tx: GameTransaction, events_after: int | None, moves: bool) -> str:
    """Differs whenever the caller's view would, and is known without building it."""
    viewer = "spectator" if tx.caller.seat is None else f"seat{tx.caller.seat}"
    events = f"-{events_after}" if events_after is not None and events_after < tx.meta.last_seq else ""
    clock = f"-{tx.meta.deadline:x}" if tx.meta.deadline else ""  # An outage moves it without a commit.
    return f"{state_tag(tx.meta)}{clock}-{viewer}{events}{'' if moves else '-bare'}"


def await_view(tx: GameTransaction, query: MoveQuery, since: int | None = None) -> None:
    known = tx.meta.version if since is None else since

    def is_news() -> bool:
        return tx.meta.status == FINISHED or (_has_prompt(tx) if query.until else tx.meta.version != known)

    hold(tx, query.wait, is_news)


def event_page(tx: GameTransaction, query: EventsQuery) -> EventPage:
    def is_news() -> bool:
        meta = tx.meta
        return (
            meta.status == FINISHED or meta.last_seq > query.after or query.since not in (None, meta.version)
        )

    hold(tx, query.wait, is_news)
    meta = tx.meta
    events = _events(tx, query.after, min(meta.last_seq, query.after + query.limit))
    return EventPage(events, meta.last_seq, meta.status, meta.version)


def _events(tx: GameTransaction, after: int, until: int) -> list[Event]:
    meta, seat, latest = tx.meta, tx.caller.seat, tx.loaded.latest_events
    before_latest = meta.last_seq - len(latest)
    if after >= before_latest:
        stored = latest[after - before_latest : until - before_latest]
    else:
        stored = tx.services.games.events(tx.game_id, after, until)
    is_account_up_to_date = seat is not None and meta.seat(seat).account and until == meta.last_seq
    if is_account_up_to_date and any(isinstance(event, Message) for event in stored):
        tx.services.inbox.mark_read(meta, tx.caller.require_seat())
    return as_seen_by(seat, stored, after, tx.loaded)


def as_seen_by(seat: int | None, stored: Sequence[Event], after: int, loaded: LoadedGame) -> list[Event]:
    names = seated(loaded.meta)
    return [
        event_for(event, seq, seat, loaded.edition, names)
        for seq, event in enumerate(paced(stored), after + 1)
    ]


def seated(meta: GameMeta) -> list[str]:
    return [name or "" for name in meta.names]


def _has_prompt(tx: GameTransaction) -> bool:
    meta, seat = tx.meta, tx.caller.seat
    return seat is not None and seat in meta.waiting_for and not meta.seat(seat).resigned
