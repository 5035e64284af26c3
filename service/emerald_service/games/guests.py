"""A guest who has registered keeps their games."""

from emerald_engine.words.language import _
from emerald_service.games.access import Credentials
from emerald_service.games.loaded_game import LoadedGame
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem, invalid
from emerald_service.services import Services
from emerald_service.store.models import AccountRef, GameMeta
from emerald_service.store.tokens import hashed


def claim(services: Services, account: AccountRef, key: str, game_id: str, token: str) -> GameMeta:
    """Give the account the seat, or the host's rights, that the token opens. It now ends with this key."""
    credentials = Credentials(token)
    not_a_token = invalid("token", _("Give the token of a seat in that game, or its host token."))
    if credentials.key:
        raise not_a_token

    def take(loaded: LoadedGame) -> None:
        meta, seat = loaded.meta, tx.caller.seat
        owner = meta.host if seat is None else meta.seat(seat).account
        if owner and owner.id == account.id:
            return
        if owner:
            raise Problem("forbidden", _("That token belongs to another account."), field="token")
        if seat is None:
            meta.host, meta.host_key = account, hashed(key)
        else:
            _seat(meta, seat, account)
            meta.seat(seat).token_key = hashed(key)
            services.index.enter_for(account.id, meta)
        loaded.changed = True

    try:
        tx = GameTransaction.open(services, game_id, credentials)
        tx.change(take)
    except Problem as problem:
        # A 401 would tell the caller that their key has stopped working.
        raise not_a_token if problem.code == "unauthorized" else problem from None
    return tx.meta


def _seat(meta: GameMeta, seat: int, account: AccountRef) -> None:
    if meta.seat_of(account.id) is not None:
        raise Problem("already-seated", _("Your account has another seat in that game."))
    meta.seat(seat).account = account
    meta.reserved = tuple(one for one in meta.reserved if one.id != account.id)
