"""Routes for getting better at the game."""

from emerald_protocol.coaching import Hints, Practice, Reviews
from emerald_service.api import incoming
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import idempotent, in_game, require_operator_key
from emerald_service.games import coaching, practice
from emerald_service.games.summaries import page_url
from emerald_service.games.transaction import GameTransaction
from emerald_service.wire import NewPractice, ReviewQuery

blp = Blueprint("coach", __name__, description="Hints during a game; a review and practice after it.")


@blp.get("/v1/games/<id>/hint")
@in_game("seat")
@blp.response(200, Hints)
@refuses("not-started", "game-over", "not-your-turn", "rate-limited")
def get_hint(tx: GameTransaction) -> Hints:
    """Get a hint

    The best few answers to your prompt, each with your chance of winning after it and a reason. They come
    from your view alone. Only in a game whose summary has `hints`.
    """
    return coaching.hints(tx, incoming.client_network())


@blp.post("/v1/games/<id>/review")
@in_game()
@blp.response(202, Reviews)
@refuses("not-finished", "rate-limited")
def ask_for_review(tx: GameTransaction) -> Reviews:
    """Ask for a review

    The server reviews a finished game once, for everyone, and keeps the review with it.
    """
    return coaching.ask_for_review(tx, incoming.client_network())


@blp.get("/v1/games/<id>/review")
@in_game()
@blp.arguments(ReviewQuery, location="query")
@blp.response(200, Reviews)
@refuses("not-finished", "rate-limited")
def get_review(tx: GameTransaction, query: ReviewQuery) -> Reviews:
    """Get the review

    Each decision of each seat, judged on what that seat then knew. It is not found until someone has asked.
    """
    return coaching.review(tx, incoming.client_network(), query.wait)


@blp.post("/v1/games/<id>/practice")
@blp.doc(security=[{"operator": []}, {"token": [], "operator": []}, {"invite": [], "operator": []}])
@in_game()
@blp.arguments(NewPractice, example={"at": 0, "seat": 0})
@idempotent
@blp.response(201, Practice)
@refuses("not-finished", "rate-limited")
def create_practice(tx: GameTransaction, body: NewPractice, key: str | None) -> Practice:
    """Play on from a moment

    A private, unrated game with the same deal and the same first `at` moves. You take `seat`, and bots take
    the others. It has hints and take-backs, and no clock.
    """
    require_operator_key()
    address = incoming.client_network()
    tx.services.creates.spend(address)
    game_id, seat, token = practice.practice(tx, body, key, address)
    return Practice(game_id, page_url(incoming.site(), game_id), seat, token)
