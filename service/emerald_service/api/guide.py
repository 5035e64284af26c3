"""Routes that put the caller's view into words, so that no front end needs its own."""

from typing import Final

from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST
from emerald_engine.words.notes import PrintedNotes
from emerald_engine.words.recap import Recap, recap
from emerald_engine.words.scores import score_table, you_score
from emerald_engine.words.tips import introduction, tips
from emerald_protocol.guide import Guide
from emerald_service.api.blueprint import Blueprint
from emerald_service.api.guards import in_game
from emerald_service.games import reading
from emerald_service.games.transaction import GameTransaction

blp = Blueprint("guide", __name__, description="Tips, recaps and the final count, in words for players.")

_RECENT_EVENTS: Final = 200  # more than a round of five turns makes


@blp.get("/v1/games/<id>/guide")
@in_game()
@blp.response(200, Guide)
def get_guide(tx: GameTransaction) -> Guide:
    """Get the game explained

    An introduction, a tip for each action, what each side scores for, each card, and the final count.
    """
    view, edition = reading.view(tx, moves=False), tx.loaded.edition
    notes = PrintedNotes(edition)
    return Guide(
        introduction(view, edition),
        tips(),
        {side: you_score(side, edition) for side in (RESTORATIONIST, LOYALIST)},
        {id: notes.meaning(id) for id in notes.cards},
        score_table(view.result, edition, reading.seated(tx.meta)) if view.result else None,
    )


@blp.get("/v1/games/<id>/recap")
@in_game()
@blp.response(200, Recap)
def get_recap(tx: GameTransaction) -> Recap:
    """Get what happened since you last acted

    Your losses in sentences, and the events that are worth telling.
    """
    view = reading.view(tx, max(0, tx.meta.last_seq - _RECENT_EVENTS), moves=False)
    return recap(view, tx.loaded.edition, view.events, reading.seated(tx.meta))
