"""Routes for games and their seats."""

from msgspec import UNSET

from emerald_protocol.games import CreatedGame, GamePage, Joined, Occupant, Summary
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import (
    Role,
    account_if_any,
    idempotent,
    in_game,
    is_admin,
    needs_operator_key,
    open_game,
    sent_key,
)
from emerald_service.api.incoming import current_services
from emerald_service.games import absence, creation, lobby
from emerald_service.games.access import Caller
from emerald_service.games.summaries import game_page, summary_fields, with_result
from emerald_service.games.transaction import GameTransaction
from emerald_service.store.tokens import hashed
from emerald_service.wire import GamesQuery, NewBot, NewGame, NewInvitation, NewPlayer

blp = Blueprint("lobby", __name__, description="Create a game, find one and take a seat.")


@blp.post("/v1/games")
@blp.doc(security=[{}, {"token": []}, {"operator": []}, {"token": [], "operator": []}])
@needs_operator_key
@blp.arguments(NewGame, example={"players": 2, "bots": ["heuristic"]})
@idempotent
@blp.response(201, CreatedGame)
@refuses("forbidden", "rate-limited")
def create_game(body: NewGame, key: str | None) -> CreatedGame:
    """Create a game

    This does not seat you: join it next. It starts when its last seat is taken. An account whose key comes
    with the request is the game's host.
    """
    services, address = current_services(), incoming.client_network()
    services.creates.spend(address)
    host = account_if_any()
    creator = Caller(account=host, key=hashed(sent_key()) if host else None)
    meta, host_token, invite = creation.create(services, body, key, creator, address)
    summary = summary_fields(meta, incoming.site(), is_host=True)
    summary["invite"] = invite or UNSET
    return CreatedGame(**summary, host_token=host_token)


@blp.get("/v1/games")
@blp.arguments(GamesQuery, location="query")
@blp.response(200, GamePage)
@blp.doc(security=[{}, {"token": []}])
@refuses("unauthorized")
def list_games(query: GamesQuery) -> GamePage:
    """List the public games

    Newest first. A page may be short, or even empty, and still have a `next_cursor`.
    """
    return game_page(current_services(), query, incoming.site(), account_if_any())


@blp.get("/v1/games/<id>")
@in_game()
@blp.response(200, Summary)
def get_game(tx: GameTransaction) -> Summary:
    """Get a game's summary

    Its options and who is seated. The seed and the setup are never shown.
    """
    return Summary(
        **summary_fields(
            with_result(tx.services, tx.meta), incoming.site(), tx.caller.seat, tx.caller.is_host
        )
    )


def _open_as_host_or_admin(id: str, role: Role) -> GameTransaction:
    if not is_admin():
        return open_game(id, role)
    tx = GameTransaction(current_services(), id, None)
    tx.load()  # Nothing is played, so that a damaged game, or one in a full Redis, can be deleted too.
    return tx


@blp.delete("/v1/games/<id>")
@blp.doc(security=[{"token": []}, {"admin": []}])
@in_game("host", _open_as_host_or_admin)
@blp.response(204)
@refuses("already-started")
def delete_game(tx: GameTransaction) -> None:
    """Delete a game

    The host may, before it starts or after it ends, but not a rated game that has started. With the admin
    key, any game can be deleted.
    """
    lobby.delete(tx, by_operator=is_admin())


@blp.post("/v1/games/<id>/seats")
@in_game()
@blp.arguments(NewPlayer, example={"name": "Ada"})
@idempotent
@blp.response(201, Joined)
@refuses("game-full", "already-seated", "forbidden", "rate-limited")
def join_game(tx: GameTransaction, body: NewPlayer, key: str | None) -> Joined:
    """Join a game

    You take the lowest free seat. Keep the token: the server stores only its hash. A name that another
    seat has is given a number, and one that looks like another's account or a built-in bot is marked.
    With an account's key, the key plays the seat too.
    """
    with tx.services.joins.spending(incoming.client_network()):
        return lobby.join(tx, body.name, key)


@blp.post("/v1/games/<id>/bots")
@in_game("host")
@blp.arguments(NewBot, example={"bot": "heuristic"})
@idempotent
@blp.response(201, Occupant)
@refuses("game-full", "rate-limited")
def add_bot(tx: GameTransaction, body: NewBot, key: str | None) -> Occupant:
    """Add a bot

    The host gives the lowest free seat to a built-in bot.
    """
    with tx.services.joins.spending(incoming.client_network()):
        return lobby.add_bot(tx, body.bot, key)


@blp.post("/v1/games/<id>/invitations")
@in_game("host")
@blp.arguments(NewInvitation, example={"reserved": "Ada"})
@blp.response(204)
@refuses("game-full", "rate-limited")
def invite_account(tx: GameTransaction, body: NewInvitation) -> None:
    """Invite an account

    The host keeps a free seat for it, as `reserved` does for a new game. Asking twice keeps one seat.
    """
    with tx.services.joins.spending(address := incoming.client_network()):
        lobby.invite(tx, body.reserved, address)


@blp.delete("/v1/games/<id>/seats/<int:seat>")
@in_game("seat or host")
@idempotent
@blp.response(204)
@refuses("already-started", "game-over")
def remove_seat(tx: GameTransaction, seat: int, key: str | None) -> None:
    """Free a seat, or remove an absent player

    Before the start, that seat or the host frees it, and its token dies. During play, the host resigns
    a seat that the game has awaited for longer than `idle_seconds`. A day later, any other player may.
    """
    absence.remove(tx, seat, key)
