"""Playing a finished game's table again, with a new deal."""

from typing import NamedTuple

from msgspec.structs import replace

from emerald_engine.model.events import RematchOffered
from emerald_engine.words.language import _
from emerald_service.games import creation, lobby
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.store.models import FINISHED, AccountRef, GameMeta, StoredSeat
from emerald_service.store.tokens import RequestTokens, hashed


class NewSeat(NamedTuple):
    game_id: str
    seat: int
    token: str


def rematch(tx: GameTransaction, address: str) -> NewSeat:
    """Whoever asks, and however often, there is one new game, and each player has one token for it."""
    services, old, seat = tx.services, tx.meta, tx.caller.require_seat()
    if old.status != FINISHED:
        raise Problem("not-finished", _("Ask for a rematch once the game has ended."))
    if old.options.rated and services.accounts.find(_account_of(old.seat(seat)).name) is None:
        raise Problem("forbidden", _("A rated game needs an account, and yours has been closed."))
    tokens = services.tokens.for_purpose("rematch", old.id, old.created_at)
    game_id = tokens.game_id()
    if services.games.load(game_id) is None:
        services.creates.spend(address)
        creation.store_new(services, _new_game(tx, tokens), address)
    if old.options.rated:
        seat = _accept(GameTransaction.open(services, game_id), _same_player(old, seat, tokens))

    def link(loaded: LoadedGame) -> None:
        if loaded.meta.rematch is None:
            loaded.meta.rematch, loaded.changed = game_id, True
            loaded.log(RematchOffered(tx.caller.require_seat()))

    tx.change(link)
    return NewSeat(game_id, seat, tokens.token("seat", tx.caller.seat))


def _new_game(tx: GameTransaction, tokens: RequestTokens) -> GameMeta:
    """A rated game only keeps the players' seats, since nobody may be made to play for their rating."""
    old = tx.meta
    meta = creation.new_meta(tx.services, tokens.game_id(), old.options, old.edition_hash)
    meta.host, meta.host_hash, meta.invite_hash = old.host, old.host_hash, old.invite_hash
    for seat in range(old.options.players):
        occupant = _same_player(old, seat, tokens)
        if occupant.account and tx.services.accounts.find(occupant.account.name) is None:
            occupant.account = None  # It has been closed.
        if occupant.bot or not old.options.rated:
            creation.seat_player(meta, seat, occupant)
        elif occupant.account:
            meta.reserved += (occupant.account,)
    return meta


def _same_player(old: GameMeta, seat: int, tokens: RequestTokens) -> StoredSeat:
    was = old.seat(seat)
    token_hash = None if was.bot else hashed(tokens.token("seat", seat))
    return StoredSeat(was.name, token_hash, was.bot, account=was.account)


def _accept(new: GameTransaction, player: StoredSeat) -> int:
    def sit_down(loaded: LoadedGame) -> int:
        seat = loaded.meta.seat_of(_account_of(player).id)
        if seat is None:
            return lobby.take_seat(new, replace(player))
        # They may have joined as any invited account does. The token that this call returns must work,
        # unless they have since replaced one: then the old game's token may be in other hands.
        occupant = loaded.meta.seat(seat)
        if not occupant.has_new_token and occupant.token_hash != player.token_hash:
            occupant.token_hash, loaded.touched = player.token_hash, True
        return seat

    return new.change(sit_down)


def _account_of(rated_player: StoredSeat) -> AccountRef:
    assert rated_player.account is not None
    return rated_player.account
