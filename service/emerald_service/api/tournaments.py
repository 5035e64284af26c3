"""Routes for tournaments."""

from typing import Annotated

from flask import request
from msgspec import Struct

from emerald_engine.model.vocabulary import about
from emerald_protocol.competition import Tournament, TournamentPage, TournamentRounds
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import (
    account_if_any,
    idempotent,
    is_admin,
    needs_key,
    require_account,
    sent_key,
)
from emerald_service.api.incoming import current_services
from emerald_service.competition import tournaments
from emerald_service.competition.pairings import shown_rounds
from emerald_service.competition.tournaments import NewTournament
from emerald_service.store.models import AccountRef
from emerald_service.store.tournaments import StoredTournament
from emerald_service.wire import BotName, ListQuery

blp = Blueprint("tournaments", __name__, description="Open one, let the entrants enter, and start it.")

_EXAMPLE = {"name": "Club night", "format": "swiss", "players": 2, "turn_seconds": 30}


class NewEntrant(Struct):
    """Empty to enter yourself."""

    bot: Annotated[BotName | None, about("For the organiser: a built-in bot to enter instead.")] = None
    invite: Annotated[
        str | None, about("For a private tournament. `Emerald-Invite` may carry it instead.")
    ] = None


@blp.post("/v1/tournaments")
@needs_key
@blp.arguments(NewTournament, example=_EXAMPLE)
@idempotent
@blp.response(201, Tournament)
@refuses("rate-limited")
def create_tournament(me: AccountRef, body: NewTournament, key: str | None) -> Tournament:
    """Open a tournament

    You are its organiser. Any account can enter until you start it. A `private` one takes its invite.
    """
    services = current_services()
    with services.openings.spending(incoming.client_network()):
        return _shown(tournaments.create(services, me, body, key), me)


@blp.get("/v1/tournaments")
@blp.arguments(ListQuery, location="query")
@blp.response(200, TournamentPage)
def list_tournaments(query: ListQuery) -> TournamentPage:
    """List the public tournaments

    A page may be short although there are more, so go on until `next_cursor` is null.
    """
    return tournaments.page(current_services(), query, incoming.site())


@blp.get("/v1/tournaments/<id>")
@Blueprint.doc(security=[{}, {"token": []}])
@blp.response(200, Tournament)
@refuses("unauthorized", "not-found", "newer-format")
def get_tournament(id: str) -> Tournament:
    """Get a tournament

    Before the start, its `standings` list the entrants. A game counts there a moment after it ends.
    """
    return _shown(tournaments.load(current_services(), id), account_if_any())


@blp.get("/v1/tournaments/<id>/rounds")
@blp.response(200, TournamentRounds)
@refuses("not-found", "newer-format")
def get_rounds(id: str) -> TournamentRounds:
    """Get a tournament's rounds

    Each with its tables, their results, and the byes.
    """
    return shown_rounds(current_services(), tournaments.load(current_services(), id))


@blp.delete("/v1/tournaments/<id>")
@Blueprint.doc(security=[{"token": []}, {"admin": []}])
@blp.response(204)
@refuses("unauthorized", "forbidden", "not-found", "already-started", "newer-format")
def delete_tournament(id: str) -> None:
    """Delete a tournament

    For the organiser, unless it is being played, and for the operator at any time. Its games are left.
    """
    tournaments.delete(current_services(), id, None if is_admin() else require_account(sent_key()))


@blp.post("/v1/tournaments/<id>/entrants")
@needs_key
@blp.arguments(NewEntrant, example={"bot": "heuristic"})
@idempotent
@blp.response(201, Tournament)
@refuses("forbidden", "not-found", "already-started", "game-full")
def enter_tournament(me: AccountRef, body: NewEntrant, key: str | None, id: str) -> Tournament:
    """Enter a tournament

    Entering again changes nothing. Your games appear in your inbox, one round at a time, with you seated.
    """
    invite = body.invite or request.headers.get("Emerald-Invite")
    return _shown(tournaments.enter(current_services(), id, me, body.bot, invite, key), me)


@blp.delete("/v1/tournaments/<id>/entrants/<name>")
@needs_key
@blp.response(204)
@refuses("forbidden", "not-found", "game-over")
def withdraw_entrant(me: AccountRef, id: str, name: str) -> None:
    """Withdraw an entrant

    For that entrant or the organiser. During play they keep their results and are paired no more.
    A game that they are playing goes on.
    """
    tournaments.withdraw(current_services(), id, me, name)


@blp.post("/v1/tournaments/<id>/start")
@needs_key
@blp.response(200, Tournament)
@refuses("forbidden", "not-found", "invalid")
def start_tournament(me: AccountRef, id: str) -> Tournament:
    """Start a tournament

    For the organiser. With fewer entrants than a table has seats, the table is that much smaller.
    """
    return _shown(tournaments.start(current_services(), id, me, incoming.client_network()), me)


@blp.post("/v1/tournaments/<id>/stop")
@needs_key
@blp.response(200, Tournament)
@refuses("forbidden", "not-found", "not-started")
def stop_tournament(me: AccountRef, id: str) -> Tournament:
    """Stop a tournament

    For the organiser. It ends with the standings as they are, and its games in play are called off.
    Only a rated game that an account is playing goes on, and counts for ratings alone.
    """
    return _shown(tournaments.stop(current_services(), id, me), me)


def _shown(tournament: StoredTournament, reader: AccountRef | None) -> Tournament:
    return tournaments.shown(current_services(), tournament, incoming.site(), reader)
