"""Routes for the leaderboard and the queue."""

from emerald_protocol.competition import BotList, BuiltInBot, Leaderboard, QueuePlace
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import idempotent, needs_key
from emerald_service.api.incoming import current_services
from emerald_service.competition import queue, ratings
from emerald_service.competition.queue import QueueRequest
from emerald_service.competition.ratings import LeaderboardQuery
from emerald_service.store.models import AccountRef

blp = Blueprint("ratings", __name__, description="Who is best, and finding a rated game.")

_BOTS = BotList(
    [
        BuiltInBot("random", "Plays any listed move."),
        BuiltInBot("heuristic", "Follows rules of thumb, and answers at once."),
        BuiltInBot("search", "The strongest. It tries its moves out first, so it takes a moment."),
    ]
)


@blp.get("/v1/leaderboard")
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, Leaderboard)
def get_leaderboard(query: LeaderboardQuery) -> Leaderboard:
    """Get a leaderboard

    Each edition and number of players has its own ratings. A game counts a moment after it ends.
    """
    return ratings.leaderboard(current_services(), query)


@blp.get("/v1/bots")
@blp.response(200, BotList)
@refuses(uses_store=False)
def list_bots() -> BotList:
    """List the built-in bots

    Name them in a new game's `bots`, or enter them in a tournament.
    """
    return _BOTS


@blp.post("/v1/queue")
@needs_key
@blp.arguments(QueueRequest, example={"players": 2})
@idempotent
@blp.response(200, QueuePlace)
@refuses("rate-limited")
def join_queue(me: AccountRef, body: QueueRequest, key: str | None) -> QueuePlace:
    """Wait for a rated game

    The game appears in your inbox, with you seated. Until then, keep your place with `GET /v1/queue`.
    An account has one place, so asking for another kind of game replaces it.
    """
    return queue.enter(current_services(), me, body, key)


@blp.get("/v1/queue")
@needs_key
@blp.response(200, QueuePlace)
def get_queue(me: AccountRef) -> QueuePlace:
    """Get your place in the queue, and keep it

    Ask again before `expires_at`, or you lose the place.
    """
    return queue.ask(current_services(), me)


@blp.delete("/v1/queue")
@needs_key
@blp.response(204)
def leave_queue(me: AccountRef) -> None:
    """Leave the queue

    A game that has just been found for you stands. It is aborted, and not rated, if you never move in it.
    """
    current_services().queue.leave(me.id)
