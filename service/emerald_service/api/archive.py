"""Routes for taking games away, bringing them in, and keeping a guest's."""

from collections.abc import Iterable
from typing import Annotated, Any, Final

from flask import Response, request
from msgspec import Struct, to_builtins

from emerald_engine import Game
from emerald_engine.model.vocabulary import about
from emerald_engine.record import Record, Recorder
from emerald_protocol.games import Imported, Summary
from emerald_service.accounts import results
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import account_if_any, idempotent, needs_key, needs_operator_key, sent_key
from emerald_service.api.incoming import current_services
from emerald_service.api.parser import raw_body
from emerald_service.api.validation import StructSchema
from emerald_service.competition import tournaments
from emerald_service.games import exports, guests, imports
from emerald_service.games.summaries import fields_for, games_in, page_url, with_result
from emerald_service.store import allowance
from emerald_service.store.models import AccountRef

blp = Blueprint("archive", __name__, description="Export games, import one, or keep a guest's.")

_JSON_LINES: Final = "application/x-ndjson"
_AN_EXPORT: Final[dict[str, Any]] = {
    "content_type": _JSON_LINES,
    "description": "JSON Lines: each line is a `Record`.",
}


class GuestSeat(Struct):
    """A seat that was taken with no account."""

    game: Annotated[str, about("The game's id.")]
    token: Annotated[str, about("The seat's token. With the host token, your account becomes the host.")]


def _example() -> object:
    game = Game.new(2, "example")
    game.abort()
    return to_builtins(Recorder(game).record(["Ada", "Bob"]))


@blp.get("/v1/me/export")
@needs_key
@blp.response(200, {"type": "string"}, **_AN_EXPORT)
@refuses("rate-limited")
def export_my_games(me: AccountRef) -> Response:
    """Export your games

    A record for each game that you have finished, the latest first, with its table talk as `talk`.
    """
    return _export(results.finished_ids(current_services(), me.id), me, "games")


@blp.get("/v1/tournaments/<id>/export")
@blp.doc(security=[{}, {"token": []}])
@blp.response(200, {"type": "string"}, **_AN_EXPORT)
@refuses("not-found", "unauthorized", "rate-limited")
def export_tournament(id: str) -> Response:
    """Export a tournament's games

    A record for each that has ended, round by round. With your key, your own games have their `talk`.
    """
    services = current_services()
    tournament = tournaments.load(services, id)
    return _export(games_in(services, tournament), account_if_any(), f"tournament-{tournament.id}")


def _export(game_ids: Iterable[str], reader: AccountRef | None, name: str) -> Response:
    services = current_services()
    services.exports.spend(incoming.client_network())
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(exports.export(services, game_ids, reader), headers=headers, content_type=_JSON_LINES)


@blp.post("/v1/imports")
@blp.doc(
    security=[{}, {"token": []}, {"operator": []}, {"token": [], "operator": []}],
    requestBody={
        "required": True,
        "content": {"application/json": {"schema": StructSchema(Record), "example": _example()}},
    },
)
@needs_operator_key
@idempotent
@blp.response(201, Imported)
@refuses("rate-limited")
def import_record(key: str | None) -> Imported:
    """Import a record

    It is verified, and kept as a private finished game that counts for nothing. Its talk is left out.
    An account whose key comes with the request is its host, and can delete it.
    """
    services, address = current_services(), incoming.client_network()
    services.imports.spend(address)
    body = raw_body(request.environ, services.settings.max_import_bytes)
    services.allowance.spend(address, allowance.GAME + len(body))
    id, invite = imports.import_record(services, body, key, account_if_any(), address)
    return Imported(id, page_url(incoming.site(), id), invite)


@blp.post("/v1/me/seats")
@needs_key
@blp.arguments(GuestSeat, example={"game": "im7iwja6c6lf", "token": "TOKEN"})
@blp.response(200, Summary)
@refuses("not-found", "forbidden", "already-seated", "rate-limited")
def claim_seat(me: AccountRef, body: GuestSeat) -> Summary:
    """Make a guest's seat your account's

    The game joins your inbox, your results and your export. The token works until this key is revoked.
    """
    services = current_services()
    meta = guests.claim(services, me, sent_key(), body.game, body.token)
    return Summary(**fields_for(me, with_result(services, meta), incoming.site()))
