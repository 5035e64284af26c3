"""Taking and freeing the seats of a game that has not started, and deleting a game."""

from typing import Final

from msgspec.structs import replace

from emerald_engine.words.language import _
from emerald_protocol.games import Joined, Occupant
from emerald_service.games.access import note_departure
from emerald_service.games.creation import accounts_named, bot_seat, check_room_for_search, seat_player
from emerald_service.games.invitations import check_invitations
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.names import seat_name
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.store.models import OPEN, PLAYING, SEARCH, GameMeta, StoredSeat
from emerald_service.store.tokens import hashed

_MOST_REFUSALS: Final = 3


def join(tx: GameTransaction, name: str | None, key: str | None) -> Joined:
    account = tx.caller.account
    if tx.meta.options.rated and not account:
        raise tx.caller.refusal(_("This needs an account's key, since the game is rated."))
    if account and (name is None or tx.meta.options.rated):
        shown = account.name
    elif name is not None:
        shown = seat_name(tx.services, name, account)
    else:
        raise invalid("name", _("Missing data for required field. Only an account's key can do without."))
    token = tx.services.tokens.for_request(key).token("seat", tx.game_id, tx.caller.identity)

    def sit_down(loaded: LoadedGame) -> int:
        return take_seat(tx, StoredSeat(shown, hashed(token), account=account, token_key=tx.caller.key))

    return Joined(tx.change_once(key, "join", name.strip() if name else shown, sit_down), token)


def add_bot(tx: GameTransaction, bot: str, key: str | None) -> Occupant:
    def sit_down(loaded: LoadedGame) -> int:
        return take_seat(tx, bot_seat(bot, min(_free_seats(loaded.meta), default=0)))

    seat = tx.change_once(key, "bot", bot, sit_down)
    occupant = tx.meta.seats[seat]  # By the time that a request is sent again, it may have been removed.
    return Occupant(
        seat,
        (occupant if occupant and occupant.bot == bot else bot_seat(bot, seat)).name,
        bot,
        resigned=False,
        account=None,
    )


def take_seat(tx: GameTransaction, occupant: StoredSeat) -> int:
    """Part of a change: fill their seat of the game before or the lowest free one. The last deals."""
    meta, account = tx.meta, occupant.account
    if account and (seat := meta.seat_of(account.id)) is not None:
        raise Problem(
            "already-seated",
            _("Your account has seat {seat} in this game. Play it with your key.").format(seat=seat),
        )
    kept_for_others = tuple(one for one in meta.reserved if not (account and one.id == account.id))
    if occupant.seat_before is not None:
        meta.kept_for_guests.pop(occupant.seat_before, None)
    if len(free := _free_seats(meta)) <= len(kept_for_others):
        if kept_for_others or meta.kept_for_guests:
            raise Problem(
                "game-full", _("Every seat is taken or reserved. Join another game, or watch this one.")
            )
        raise Problem("game-full", _("Every seat is taken. Join another game, or watch this one."))
    count_join(tx)
    seat = next((one for one in free if one == occupant.seat_before), free[0])
    seat_player(meta, seat, occupant)
    if occupant.bot == SEARCH:
        check_room_for_search(tx.services, meta)
    meta.reserved, tx.loaded.changed = kept_for_others, True
    if account:
        tx.services.index.enter_for(account.id, meta)
        if meta.options.rated:
            tx.services.queue.stop_waiting(account.id)
    if all(meta.seats):
        tx.loaded.deal(tx.services.games.setup(tx.game_id))
    return seat


def _free_seats(meta: GameMeta) -> list[int]:
    return [seat for seat, one in enumerate(meta.seats) if one is None and seat not in meta.kept_for_guests]


def count_join(tx: GameTransaction) -> None:
    """Each change of player leaves something stored, so there can only be so many."""
    if 0 < (most := tx.services.settings.max_joins) <= tx.meta.joins:
        raise Problem(
            "forbidden", _("The limit is {most} joins of one game. Create another.").format(most=most)
        )
    tx.meta.joins += 1


def free_seat(tx: GameTransaction, seat: int) -> None:
    """Part of a change."""
    tx.caller.require_own_or_host(seat)
    if tx.meta.kept_for_guests.pop(seat, None):
        tx.loaded.changed = True
    if (occupant := tx.meta.seats[seat]) is not None:
        if tx.caller.seat != seat and not occupant.bot:
            note_departure(tx.meta, seat, "removed")
        tx.meta.seats[seat], tx.loaded.changed = None, True
        if tx.meta.options.interrupts == "orders":
            tx.loaded.changes.orders_dropped = seat


def invite(tx: GameTransaction, name: str, address: str) -> None:
    """Keep a free seat for an account. Nothing changes if it has a seat, or one is kept for it."""
    [account] = accounts_named(tx.services, [name])

    def keep_seat(loaded: LoadedGame) -> None:
        meta = loaded.meta
        if account in meta.accounts:
            return
        if len(_free_seats(meta)) <= len(meta.reserved):
            raise Problem("game-full", _("Every seat is taken, or kept for someone."))
        if meta.declined.count(account.name) >= _MOST_REFUSALS:
            detail = _("{name} has declined this game too often to be asked again.")
            raise Problem("forbidden", detail.format(name=account.name), field="reserved")
        count_join(tx)
        check_invitations(tx.services, replace(meta, reserved=(account,)), meta.host, address)
        meta.reserved, loaded.changed = (*meta.reserved, account), True

    tx.change(keep_seat)


def decline(tx: GameTransaction, account_id: str) -> None:
    """Give up the seat that is kept for the account, if there is one. Anyone may then take it."""

    def release(loaded: LoadedGame) -> None:
        meta = loaded.meta
        if declined := tuple(one.name for one in meta.reserved if one.id == account_id):
            meta.reserved = tuple(one for one in meta.reserved if one.id != account_id)
            meta.declined, loaded.changed = meta.declined + declined, True

    tx.change(release)


def delete(tx: GameTransaction, by_operator: bool = False) -> None:
    for loaded in tx.attempts():
        meta = loaded.meta
        if meta.status == PLAYING and not by_operator:
            raise Problem(
                "already-started", _("The game is being played. It can be deleted once it has ended.")
            )
        if meta.options.rated and meta.status != OPEN and not by_operator:
            raise Problem("forbidden", _("A rated game cannot be deleted once it has started."))
        if tx.services.games.delete(meta):
            tx.services.index.forget(meta)
            for account in meta.accounts:
                tx.services.inbox.remove(account.id, meta)
            return
