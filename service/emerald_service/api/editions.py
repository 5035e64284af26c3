"""Routes for the boards and cards that games are played with."""

from emerald_engine import Edition
from emerald_engine.words.editions import translated
from emerald_engine.words.language import _, commas
from emerald_protocol.games import EditionList, EditionTitle
from emerald_service.api.blueprint import Blueprint, refuses
from emerald_service.api.guards import in_game
from emerald_service.api.incoming import current_services
from emerald_service.games.transaction import GameTransaction
from emerald_service.problems import Problem

blp = Blueprint("editions", __name__, description="The names and numbers behind the ids in a view.")


@blp.get("/v1/editions")
@blp.response(200, EditionList)
@refuses(uses_store=False)
def list_editions() -> EditionList:
    """List the editions

    Those that a new game can be created with. The built-in ones come first.
    """
    return EditionList(
        [
            EditionTitle(one.id, one.name, one.description)
            for one in map(translated, current_services().editions.offered.values())
        ]
    )


@blp.get("/v1/editions/<id>")
@blp.response(200, Edition)
@refuses("not-found", uses_store=False)
def get_edition(id: str) -> Edition:
    """Get an edition

    Its cities, routes, agents, cards and numbers.
    """
    offered = current_services().editions.offered
    if id not in offered:
        raise Problem(
            "not-found",
            _("There is no such edition here. Choose from: {choices}.").format(choices=commas(offered)),
        )
    return translated(offered[id])


@blp.get("/v1/games/<id>/edition")
@in_game()
@blp.response(200, Edition)
def get_game_edition(tx: GameTransaction) -> Edition:
    """Get a game's edition

    The one that it was created with, even if the server's has changed or gone since.
    """
    return translated(tx.loaded.edition)
