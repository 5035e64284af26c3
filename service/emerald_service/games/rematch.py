"""Playing a finished game's table again, with a new deal."""

from typing import NamedTuple

from msgspec.structs import replace

from emerald_engine.model.events import RematchOffered
from emerald_engine.words.language import _
from emerald_service.games import creation, lobby
from emerald_service.games.invitations import check_invitations
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.store.models import FINISHED, AccountRef, GameMeta, StoredSeat
from emerald_service.store.tokens import hashed


class NewSeat(NamedTuple):
    game_id: str
    seat: int
    token: str


def rematch(tx: GameTransaction, address: str) -> NewSeat:
    """Whoever asks, and however often, there is one new game. It starts once every player has asked."""
    services, old, seat = tx.services, tx.meta, tx.caller.require_seat()
    if old.status != FINISHED:
        raise Problem("not-finished", _("Ask for a rematch once the game has ended."))
    if old.options.rated and not tx.caller.account:
        detail = _("This needs an account's key, since the game is rated.")
        raise Problem("forbidden", detail, field="Authorization", reason="needs-key")
    tokens = services.tokens.for_purpose("rematch", old.id, old.created_at)
    # Each key is given a token of its own, so that asking again cannot revive that of a revoked one.
    game_id, token = tokens.game_id(), tokens.token("seat", seat, *filter(None, [tx.caller.key]))
    player = StoredSeat(old.seat(seat).name, hashed(token), token_key=tx.caller.key, seat_before=seat)
    player.account = _open_account(tx, seat)
    if services.games.load(game_id) is None:
        services.creates.spend(address)
        new = _new_game(tx, game_id, replace(player))
        check_invitations(services, new, player.account, address)
        creation.store_new(services, new, address)
    new_seat = _accept(GameTransaction.open(services, game_id), player)

    def link(loaded: LoadedGame) -> None:
        if loaded.meta.rematch is None:
            loaded.meta.rematch, loaded.changed = game_id, True
            loaded.log(RematchOffered(tx.caller.require_seat()))

    tx.change(link)
    return NewSeat(game_id, new_seat, token)


def _new_game(tx: GameTransaction, game_id: str, asker: StoredSeat) -> GameMeta:
    """It only keeps the other players' seats, since nobody may be made to play."""
    old = tx.meta
    meta = creation.new_meta(tx.services, game_id, old.options, old.edition_hash)
    meta.host, meta.host_hash, meta.host_key = old.host, old.host_hash, old.host_key
    meta.invite_hash, meta.rematch_of = old.invite_hash, old.id
    for seat in range(old.options.players):
        was = old.seat(seat)
        if was.bot or seat == asker.seat_before:
            creation.seat_player(meta, seat, StoredSeat(was.name, bot=was.bot) if was.bot else asker)
        elif account := _open_account(tx, seat):
            meta.reserved += (account,)
        elif not old.options.rated:
            meta.kept_for_guests[seat] = was.name
    return meta


def _open_account(tx: GameTransaction, seat: int) -> AccountRef | None:
    """One that has been closed plays on as a guest."""
    account = tx.meta.seat(seat).account
    return account and tx.services.accounts.find(account.name)


def _accept(new: GameTransaction, player: StoredSeat) -> int:
    def sit_down(loaded: LoadedGame) -> int:
        seat = _seat_of(player, loaded.meta)
        if seat is None:
            return lobby.take_seat(new, replace(player))
        # They may have joined as any invited account does. The token that this call returns must work,
        # unless they have since replaced one: then the old game's token may be in other hands.
        occupant = loaded.meta.seat(seat)
        if not occupant.has_new_token and occupant.token_hash != player.token_hash:
            occupant.token_hash, occupant.token_key, loaded.touched = (
                player.token_hash,
                player.token_key,
                True,
            )
        return seat

    return new.change(sit_down)


def _seat_of(player: StoredSeat, meta: GameMeta) -> int | None:
    if player.account and (seat := meta.seat_of(player.account.id)) is not None:
        return seat
    for seat, one in enumerate(meta.seats):
        if one and (one.seat_before == player.seat_before or one.token_hash == player.token_hash):
            return seat
    return None
