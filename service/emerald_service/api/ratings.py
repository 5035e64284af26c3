"""Routes for ratings and the queue."""

from emerald_engine.bots import BUILT_IN
from emerald_engine.words.language import N_, _
from emerald_protocol.competition import (
    BotList,
    BuiltInBot,
    Leaderboard,
    QueuePlace,
    RatingChanges,
    RatingHistory,
)
from emerald_protocol.ladder import ANCHORS
from emerald_service.accounts import lifecycle
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import idempotent, in_game, needs_key
from emerald_service.api.incoming import client_network, current_services
from emerald_service.competition import queue, ratings
from emerald_service.competition.queue import QueueRequest
from emerald_service.competition.ratings import HistoryQuery, LeaderboardQuery
from emerald_service.games.transaction import GameTransaction
from emerald_service.store import allowance
from emerald_service.store.models import AccountRef

blp = Blueprint("ratings", __name__, description="Who is best, and finding a rated game.")

_DESCRIPTIONS = {
    "random": N_("Plays any listed move."),
    "beginner": N_("Plays sensibly, and makes a newcomer's mistakes."),
    "heuristic": N_("Follows rules of thumb, and answers at once."),
    "expert": N_("Has learnt the game by playing itself, and answers at once."),
    "search": N_("The strongest. It tries its moves out first, so it takes a moment."),
}


@blp.get("/v1/leaderboard")
@blp.arguments(LeaderboardQuery, location="query")
@blp.response(200, Leaderboard)
def get_leaderboard(query: LeaderboardQuery) -> Leaderboard:
    """Get a leaderboard

    Each edition and number of players has its own ratings. A game counts a moment after it ends.
    """
    return ratings.leaderboard(current_services(), query)


@blp.get("/v1/accounts/<name>/history")
@blp.arguments(HistoryQuery, location="query")
@blp.response(200, RatingHistory)
@refuses("not-found")
def get_rating_history(query: HistoryQuery, name: str) -> RatingHistory:
    """Get an account's rating after each game

    For one edition and number of players, the latest first.
    """
    services = current_services()
    return ratings.history(services, lifecycle.named(services, name).ref, query)


@blp.get("/v1/games/<id>/ratings")
@in_game()
@blp.response(200, RatingChanges)
def get_rating_changes(tx: GameTransaction) -> RatingChanges:
    """Get what a game did to its players' ratings

    A game counts a moment after it ends, so ask again while `pending` is true.
    """
    return ratings.changes_by(tx.services, tx.meta)


@blp.get("/v1/bots")
@blp.response(200, BotList)
@refuses(uses_store=False)
def list_bots() -> BotList:
    """List the built-in bots

    Name them in a new game's `bots`, or enter them in a tournament.
    """
    return BotList(
        [BuiltInBot(bot, _(text), ANCHORS[bot]) for bot, text in _DESCRIPTIONS.items() if bot in BUILT_IN]
    )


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
    You lose the place when you sit down at another rated game, or one starts.
    """
    current_services().allowance.spend(client_network(), allowance.QUEUE_PLACE)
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
