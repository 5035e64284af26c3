"""Routes that help a player to put a move together. They work from the caller's view, and change nothing."""

from emerald_engine import IllegalMove, Move, View
from emerald_engine.choices import choices, preview
from emerald_engine.model.choices import Choices, Preview
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import in_game
from emerald_service.games import play, reading
from emerald_service.games.pacing import giving_way
from emerald_service.games.transaction import GameTransaction
from emerald_service.wire import ChoicesQuery

blp = Blueprint("choices", __name__, description="Build a move step by step, and see what it would do.")


@blp.get("/v1/games/<id>/choices")
@in_game("seat")
@blp.arguments(ChoicesQuery, location="query")
@blp.response(200, Choices)
@refuses("not-started", "game-over", "not-your-turn", "illegal-move")
def get_choices(tx: GameTransaction, query: ChoicesQuery) -> Choices:
    """Get the next step of your move

    With no `picks`, the first step. Add an option's `pick` and ask again, until `move` is not null. Then post
    that move unchanged. Every legal move can be reached, also those that `prompt.moves` leaves out.
    """
    with giving_way():
        return choices(_view(tx), tx.loaded.edition, query.picks.split(",") if query.picks else ())


@blp.post("/v1/games/<id>/preview")
@in_game("seat")
@blp.arguments(Move, example={"action": "place-main-agent", "city": "london"})
@blp.response(200, Preview)
@refuses("not-started", "game-over", "stale-prompt", "not-your-turn", "illegal-move")
def preview_move(tx: GameTransaction, body: Move) -> Preview:
    """Preview a move

    Its payment, your score if it succeeds, whether it ends the game, and its risks. Nothing is applied. An
    illegal move is refused as it would be if you made it.
    """
    try:
        with giving_way():
            return preview(_view(tx), tx.loaded.edition, body)
    except IllegalMove as refusal:
        play.make_sendable(refusal, tx.meta.prompt_id)
        raise


def _view(tx: GameTransaction) -> View:
    tx.loaded.require_started()
    return reading.view(tx, moves=False)
