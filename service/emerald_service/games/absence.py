"""What the table can do when a player, or their token, has gone."""

from math import ceil

from emerald_engine.model.events import TokenReplaced
from emerald_engine.words.language import _, sentences
from emerald_engine.words.times import span
from emerald_service.games import lobby
from emerald_service.games.access import note_departure
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.settings import DAY
from emerald_service.store.models import OPEN, PLAYING, SECOND
from emerald_service.store.tokens import hashed


def remove(tx: GameTransaction, seat: int, key: str | None) -> None:
    """Free the seat of an open game, or resign the absent player of a running one."""
    _require_seat_exists(tx, seat)

    def unseat(loaded: LoadedGame) -> int:
        if loaded.meta.status == OPEN:
            lobby.free_seat(tx, seat)
        elif tx.caller.seat == seat:
            loaded.require_playing()
            raise Problem("already-started", _("The game has begun. To leave it, resign."))
        elif not (tx.caller.is_host and loaded.meta.seat(seat).resigned):
            _require_absent(tx, seat)
            loaded.meta.seat(seat).removed = True
            loaded.resign(seat, "timeout")
        return seat

    tx.change_once(key, f"remove {seat}", None, unseat)


def replace_token(tx: GameTransaction, seat: int, token: str) -> None:
    """Give the seat this token. If the host does it, the seat changes hands, and everyone is told."""
    _require_seat_exists(tx, seat)

    def replace(loaded: LoadedGame) -> None:
        occupant, is_own = loaded.meta.seats[seat], tx.caller.seat == seat
        tx.caller.require_own_or_host(seat)
        if occupant and occupant.token_hash == hashed(token):
            return
        if not is_own:
            _require_absent(tx, seat)
            lobby.count_join(tx)
        note_departure(loaded.meta, seat, "replaced", with_account=not is_own)
        occupant = loaded.meta.seat(seat)
        occupant.token_hash, occupant.has_new_token, loaded.touched = hashed(token), True, True
        occupant.token_key = tx.caller.key if is_own else None
        if not is_own:
            if occupant.account:  # The newcomer must not pass for that account.
                occupant.name += " (replacement)"
            occupant.account, occupant.timeouts, loaded.changed = None, 0, True
            loaded.log(TokenReplaced(seat))

    tx.space_out(f"token:{tx.caller.seat}")
    tx.change(replace)


def abort(tx: GameTransaction) -> None:
    """For the host, until every seat has had a turn."""

    def stop(loaded: LoadedGame) -> None:
        if loaded.meta.result and loaded.meta.result.reason == "aborted":
            return
        loaded.require_playing()
        if loaded.meta.options.rated:
            raise Problem("forbidden", _("The host cannot abort a rated game."))
        if loaded.game.round > 1:
            raise Problem(
                "already-started", _("Every seat has had a turn, so it is too late. Resign instead.")
            )
        loaded.abort()

    tx.change(stop)


def _require_seat_exists(tx: GameTransaction, seat: int) -> None:
    if seat > (last := tx.meta.options.players - 1):
        raise Problem("not-found", _("The seats of this game are 0 to {last}.").format(last=last))


def _require_absent(tx: GameTransaction, seat: int) -> None:
    """Another player must wait a day longer than the host, and can only act while still playing."""
    loaded, meta, caller = tx.loaded, tx.meta, tx.caller
    if not caller.is_host and (meta.status != PLAYING or meta.seat(caller.require_seat()).resigned):
        caller.require_host()
    loaded.require_playing()
    if meta.options.rated:
        raise Problem(
            "forbidden",
            _("Nobody can be removed or replaced in a rated game. Its clock deals with an absence."),
        )
    if meta.deadline is not None and meta.deadline > loaded.now and seat in meta.waiting_for:
        detail = _("This player's clock has {time} left. When it runs out, the server moves for them.")
        raise Problem("forbidden", detail.format(time=span(ceil((meta.deadline - loaded.now) / SECOND))))
    patience = meta.options.idle_seconds + (0 if caller.is_host else DAY)
    if caller.is_host:
        rule = _("A player can be removed or replaced once the game has waited {time} for them.")
    else:
        rule = _("Without the host, a player can be removed once the game has waited {time} for them.")
    if seat not in meta.waiting_for or loaded.is_played_by_bot(seat):
        obstacle = _("It is not waiting for this one.")
    elif (left := patience - (loaded.now - meta.asked_at) / SECOND) >= 0:
        obstacle = _("This one has {time} left.").format(time=span(ceil(left)))
    else:
        return
    raise Problem("forbidden", sentences([rule.format(time=span(patience)), obstacle]))
