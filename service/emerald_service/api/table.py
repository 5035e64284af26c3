"""Routes for what happens around play: lost tokens, slips, standing orders, an abort and a rematch."""

import contextlib

from flask import request

from emerald_engine import View
from emerald_protocol.games import Joined, Orders, Rematch
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import (
    Role,
    idempotency_key,
    idempotent,
    in_game,
    open_game,
    require_operator_key,
)
from emerald_service.api.incoming import current_services
from emerald_service.api.replies import Reply
from emerald_service.api.views import view_reply
from emerald_service.games import absence, play, rematch
from emerald_service.games.access import Credentials
from emerald_service.games.summaries import page_url
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem
from emerald_service.wire import TakeBackRequest, ViewOptions

blp = Blueprint(
    "table", __name__, description="Lost tokens, take-backs, standing orders, aborts and rematches."
)


def _token_for(key: str | None) -> str:
    """The same request, sent again with its idempotency key, is given the same token."""
    sent = incoming.credentials(request.environ).token
    return current_services().tokens.for_request(key).token("new token", request.path, sent)


def _open_even_if_resent(id: str, role: Role) -> GameTransaction:
    """If the reply was lost, the request comes again with the very token that it has killed."""
    try:
        return open_game(id, role)
    except Problem as refusal:
        if refusal.extra.get("reason") == "replaced" and (key := idempotency_key()):
            with contextlib.suppress(Problem):
                return GameTransaction.open(current_services(), id, Credentials(_token_for(key)))
        raise


@blp.post("/v1/games/<id>/seats/<int:seat>/token")
@in_game("seat or host", _open_even_if_resent)
@idempotent
@blp.response(201, Joined)
@refuses("not-started", "game-over", "rate-limited")
def replace_token(tx: GameTransaction, seat: int, key: str | None) -> Joined:
    """Get a new token for a seat

    The old one dies. The seat itself may ask at any time. The host may once the game has awaited the seat for
    `idle_seconds`, to hand it to a replacement: then everyone is told, and its account loses the seat.
    Send an `Idempotency-Key`, or a lost reply loses the seat.
    """
    token = _token_for(key)
    with tx.services.joins.spending(incoming.client_network()):
        absence.replace_token(tx, seat, token)
    return Joined(seat, token)


@blp.post("/v1/games/<id>/takeback")
@in_game("seat")
@blp.arguments(ViewOptions, location="query")
@blp.arguments(TakeBackRequest, example={"version": 7})
@blp.response(200, View)
@refuses("not-started", "cannot-take-back")
def take_back(tx: GameTransaction, query: ViewOptions, body: TakeBackRequest) -> Reply:
    """Take back your last move

    In a game with `takebacks`, if the move showed nothing hidden and nobody has moved since. Your view's
    `can_take_back` says whether you may. Sending it again changes nothing.
    """
    play.take_back(tx, body.version)
    return view_reply(tx, query)


@blp.get("/v1/games/<id>/orders")
@in_game("seat")
@blp.response(200, Orders)
def get_orders(tx: GameTransaction) -> Orders:
    """Get your standing orders

    A seat that has given none never interrupts.
    """
    return play.orders(tx)


@blp.put("/v1/games/<id>/orders")
@in_game("seat")
@blp.arguments(Orders, example={"interrupt_with": ["ravachol"], "against": "me"})
@blp.response(200, Orders)
@refuses("game-over")
def set_orders(tx: GameTransaction, body: Orders) -> Orders:
    """Give standing orders

    In a game with `interrupts: "orders"`, they answer for you at once whenever a rival makes an attempt.
    """
    play.set_orders(tx, body)
    return body


@blp.post("/v1/games/<id>/abort")
@in_game("host")
@blp.arguments(ViewOptions, location="query")
@blp.response(200, View)
@refuses("not-started", "already-started", "game-over")
def abort_game(tx: GameTransaction, query: ViewOptions) -> Reply:
    """Abort a game

    The host may, until every seat has had a turn, unless the game is rated. It ends with the reason `aborted`
    and no winners. Sending it again changes nothing.
    """
    absence.abort(tx)
    return view_reply(tx, query)


@blp.post("/v1/games/<id>/rematch")
@blp.doc(security=[{"token": []}, {"token": [], "operator": []}])
@in_game("seat")
@blp.response(201, Rematch)
@refuses("not-finished", "game-full", "rate-limited")
def ask_for_rematch(tx: GameTransaction) -> Rematch:
    """Play again

    The same options and players, with a new deal. Whoever asks, there is one new game, and each player gets
    their token for it here. It starts when every player has asked or joined. A rated one needs your key.
    """
    if tx.meta.rematch is None and tx.meta.seat(tx.caller.require_seat()).account is None:
        require_operator_key()
    game_id, seat, token = rematch.rematch(tx, incoming.client_network())
    return Rematch(game_id, page_url(incoming.site(), game_id), seat, token)
